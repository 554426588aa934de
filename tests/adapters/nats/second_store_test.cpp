#include <dtc/sqlite/store.hpp>

#include "tests/adapters/nats/lanes.hpp"
#include "tests/support/files.hpp"

namespace dtc::test {
namespace {

/// The manual's example.
Result<nats::Link> join(Core& core, const Settings& settings, nats::LinkSettings options,
                        sqlite::Store& store) {
  Status status = store.attach(core);
  if (status) status = store.resume(core);
  if (!status) return status.error();
  options.also_save = store.save_command();
  return nats::Link::open(core, settings, options);
}

TEST_CASE("a node's file and the bucket each gain the other's ground, and tiles spill to the file") {
  const Server server;
  const nats::LinkSettings options = options_for(server.url());
  const TemporaryFolder folder;
  sqlite::Store store = must(sqlite::Store::open(folder / "a.dtc"));
  check_error(store.save_command()({}), ErrorCode::invalid_argument, "call attach");
  {
    Node offline;
    must(store.attach(offline.core));
    offline.drive(1, 8, 3);
    must(offline.core.save());
    Node online(options);
    online.drive(1, 8, 7);
    online.sync();
  }
  const std::string all = digest_of_lanes({3, 7, 11}, 8);
  Settings settings = zoned();
  settings.storage.memory_limit = 0;
  Node node(settings);
  node.link.emplace(must(join(node.core, settings, options, store)));
  node.drive(1, 8, 11);
  node.sync();
  node.sync();
  CHECK(node.core.statistics().spilled_tiles > 0);
  CHECK(node.digest() == all);

  Node from_bucket(options);
  from_bucket.sync();
  CHECK(from_bucket.digest() == all);
  Node from_file;
  must(store.resume(from_file.core));
  from_file.frame();
  CHECK(from_file.digest() == all);
}

}  // namespace
}  // namespace dtc::test
