#include "tests/adapters/sqlite/stores.hpp"

using namespace dtc;
using namespace dtc::test;
using sqlite::Access;
using sqlite::Store;

namespace {

/// The manual's example.
Status run_with_store(Core& core, const std::filesystem::path& path) {
  Result<sqlite::Store> store = sqlite::Store::open(path, {.journal = true});
  if (!store) return store.status();
  Status status = store->attach(core);
  if (status) status = store->resume(core);
  for (int frame = 0; status && frame < 600; ++frame) status = core.update(1.0 / 60);
  if (status) status = core.save();
  return status ? store->sync() : status;
}

}  // namespace

TEST_CASE("a resumed core has the ground that was saved, and the store is then one file") {
  const TemporaryFolder folder;
  std::string digest;
  {
    Host host;
    must(host.core.detonate({{3, 4}, 2}));
    must(run_with_store(host.core, folder / "a.dtc"));
    digest = host.digest();
  }
  CHECK(digest != Host().digest());
  CHECK(digest_in(folder / "a.dtc") == digest);
  CHECK(std::distance(std::filesystem::directory_iterator(folder / ""), {}) == 1);
}

TEST_CASE("a query sees resumed ground before any update") {
  const TemporaryFolder folder;
  double depth = 0;
  {
    Host host;
    must(host.core.detonate({{3, 4}, 2}));
    must(run_with_store(host.core, folder / "a.dtc"));
    depth = must(host.core.height({3, 4}));
  }
  REQUIRE(depth < 0);
  Host host;
  must(must(Store::open(folder / "a.dtc")).resume(host.core));
  CHECK(must(host.core.height({3, 4})) == depth);
}

TEST_CASE("updates save without being asked, and a reader sees that beside the writer") {
  const TemporaryFolder folder;
  Host host;
  Store store = keep(host.core, folder / "a.dtc");
  CHECK(store.acknowledged().batches == 0);
  *host.time = 7;
  host.blast({0, 0});
  for (int frame = 0; frame < 30; ++frame) must(host.core.update(0.1));
  must(store.sync());
  CHECK(store.acknowledged().time == 7);
  CHECK(digest_in(folder / "a.dtc") == host.digest());
}

TEST_CASE("resumed posts keep their stamps, so a peer's later crater wins over them") {
  const TemporaryFolder folder;
  {
    Host before;
    keep(before.core, folder / "a.dtc");
    *before.time = 10;
    before.blast({0, 0}, 0.2);
    before.blast({20, 0}, 0.2);
    before.save_at(10);
  }
  Host peer;
  Host resumed;
  *peer.time = 20;
  peer.blast({0, 0}, 3);
  const double deep = must(peer.core.height({0, 0}));
  must(peer.core.set_command(Send([](auto, const Address&) {})));
  must(peer.core.flush());
  *peer.time = *resumed.time = 30;
  keep(resumed.core, folder / "a.dtc");
  resumed.digest();
  const double shallow = must(resumed.core.height({20, 0}));
  REQUIRE(deep < shallow);
  REQUIRE(shallow < 0);

  must(peer.core.set_command(
      Send([&](auto message, const Address&) { return resumed.core.receive(message); })));
  must(resumed.core.set_command(
      Send([&](auto message, const Address&) { return peer.core.receive(message); })));
  for (int frame = 0; frame < 200; ++frame) {
    *peer.time = *resumed.time += 0.1;
    must(peer.core.update(0.1));
    must(resumed.core.update(0.1));
  }
  CHECK(resumed.digest() == peer.digest());
  CHECK(must(resumed.core.height({0, 0})) == deep);
  CHECK(must(peer.core.height({20, 0})) == shallow);
}

TEST_CASE("a reset voids the entries from before it") {
  const TemporaryFolder folder;
  make_store(folder / "a.dtc");
  Host host;
  *host.time = 10;
  Store store = keep(host.core, folder / "a.dtc");
  must(host.core.reset());
  host.blast({0, 9});
  host.save_at(11);
  must(store.sync());
  Host expected;
  expected.blast({0, 9});
  CHECK(digest_in(folder / "a.dtc") == expected.digest());
  CHECK(store.acknowledged().epoch == host.core.statistics().epoch);
}

TEST_CASE("a core may not save over ground that it has not resumed, and loses nothing by trying") {
  const TemporaryFolder folder;
  make_store(folder / "a.dtc");
  const std::string before = read_file(folder / "a.dtc");
  Host host;
  Store store = must(Store::open(folder / "a.dtc"));
  must(store.attach(host.core));
  host.blast({0, 30});
  check_error(host.core.save(), ErrorCode::invalid_argument, "has not resumed");
  must(store.sync());
  CHECK(read_file(folder / "a.dtc") == before);

  must(store.resume(host.core));
  host.digest();
  host.save_at(9);
  must(store.sync());
  CHECK(must(host.core.height({5, 0})) < 0);
  CHECK(must(host.core.height({0, 30})) < 0);
  CHECK(digest_in(folder / "a.dtc") == host.digest());

  Host other;
  must(store.attach(other.core));
  for (Host* each : {&host, &other}) each->blast({0, 40});
  check_error(host.core.save(), ErrorCode::invalid_argument, "another core has been attached");
  check_error(other.core.save(), ErrorCode::invalid_argument, "has not resumed");

  Host third;
  must(store.resume(third.core));
  must(store.attach(third.core));
  CHECK(third.core.save());
}

TEST_CASE("saving returns while the file cannot yet be written") {
  const TemporaryFolder folder;
  Host host;
  Store store = keep(host.core, folder / "a.dtc");
  must(store.set_note("name", "exercise"));
  {
    const Obstacle obstacle(folder / "a.dtc");
    for (int i = 1; i <= 3; ++i) {
      host.blast({5.0 * i, 0});
      host.save_at(i);
    }
    CHECK(store.acknowledged().batches == 0);
  }
  must(store.sync());
  CHECK(digest_in(folder / "a.dtc") == host.digest());
  CHECK(must(store.note("name")) == "exercise");
}

TEST_CASE("a save that is larger than the queue is written all the same") {
  const TemporaryFolder folder;
  Host host;
  Store store = keep(host.core, folder / "a.dtc", {.max_queue = 1});
  for (int i = 0; i < 8; ++i) host.blast({20.0 * i, 0}, 30);
  host.save_at(2);
  must(store.sync());
  CHECK(digest_in(folder / "a.dtc") == host.digest());
}

TEST_CASE("a note past the limit is refused, and the earlier one stays") {
  const TemporaryFolder folder;
  sqlite::Store store = must(sqlite::Store::open(folder / "a.dtc"));
  must(store.set_note("name", "short"));
  check_error(store.set_note("name", std::string(16U << 20U, 'x')), ErrorCode::limit_exceeded, "16 MiB");
  CHECK(must(store.note("name")) == "short");
}

TEST_CASE("a path is only a file's name") {
  const TemporaryFolder folder;
  const std::filesystem::path here = std::filesystem::current_path();
  std::filesystem::current_path(folder / "");
  for (const char* name : {":memory:", "file:a.dtc?mode=memory", "it's 100% \xff"}) {
    const std::string digest = make_store(name);
    CHECK(digest_in(folder / name) == digest);
  }
  std::filesystem::current_path(here);
  check_error(Store::open(""), ErrorCode::invalid_argument, "empty");
  check_error(Store::open(folder / std::string("a\0b", 3)), ErrorCode::invalid_argument, "null character");
  check_error(Store::open(folder / ""), ErrorCode::bad_file, "not a file");
  check_error(Store::open(folder / "no/a.dtc"), ErrorCode::bad_file, "No such file or directory");
  check_error(Store::open(folder / "b.dtc", {Access::must_exist}), ErrorCode::bad_file, "no such file");
  CHECK_FALSE(std::filesystem::exists(folder / "b.dtc"));
}
