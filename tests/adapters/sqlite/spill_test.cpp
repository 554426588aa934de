#include "tests/adapters/sqlite/stores.hpp"

using namespace dtc;
using namespace dtc::test;

TEST_CASE("ground past the memory limit comes back from the store, whether it is written or still queued") {
  const TemporaryFolder folder;
  Host host({.storage = {.save_interval = 0.1, .pack_time = 0.1, .memory_limit = 0}});
  Host plain;
  sqlite::Store store = keep(host.core, folder / "a.dtc");
  must(store.set_note("name", "exercise"));
  const auto dig_and_compare = [&](double y) {
    for (Host* each : {&host, &plain}) {
      for (int i = 0; i < 5; ++i) each->blast({6.0 * i, y});
      for (int frame = 0; frame < 20; ++frame) must(each->core.update(0.5));
    }
    CHECK(host.core.statistics().spilled_tiles >= 5);
    CHECK(must(host.core.height({6, y})) == must(plain.core.height({6, y})));
    CHECK(host.digest() == plain.digest());
  };
  {
    const Obstacle obstacle(folder / "a.dtc");
    dig_and_compare(0);
    dig_and_compare(0.5);
    CHECK(store.acknowledged().batches == 0);
  }
  must(store.sync());
  dig_and_compare(1);
  must(store.sync());
  CHECK(digest_in(folder / "a.dtc") == plain.digest());
}
