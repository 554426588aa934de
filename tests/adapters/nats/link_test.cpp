#include <set>

#include "tests/adapters/nats/lanes.hpp"
#include "tests/adapters/nats/server.hpp"
#include "tests/support/landmarks.hpp"

namespace dtc::test {
namespace {

/// The first and last column of changed posts.
std::pair<int, int> columns(const Node& node) {
  std::set<int> ends;
  for (const PostBox& box : must(node.core.changed_posts())) ends.insert({box.min.x, box.max.x});
  REQUIRE(!ends.empty());
  return {*ends.begin(), *ends.rbegin()};
}

TEST_CASE("messages alone carry a rut, and repair a late joiner, with no JetStream") {
  const Server server(std::vector<std::string>{});
  nats::LinkSettings options = options_for(server.url());
  options.store = false;
  Node driver(options);
  Node early(options);
  driver.drive(1, 20, 3);
  const std::string expected = digest_of_lanes({3}, 20);
  CHECK(reaches(early, expected, &driver));
  early.link.reset();
  Node late(options);
  CHECK(reaches(late, expected, &driver));
}

TEST_CASE("a joiner with no live peer gets the ground, a few entries in each poll") {
  const Server server;
  nats::LinkSettings options = options_for(server.url());
  {
    Node driver(options);
    driver.drive(1, 30, -3);
    driver.sync();
  }
  options.loads_per_poll = 2;
  options.max_queue = 2000;
  Node joiner(options);
  CHECK(joiner.link->progress().loading);
  CHECK(eventually([&] {
    const std::uint64_t before = joiner.link->progress().loaded;
    joiner.frame();
    CHECK(joiner.link->progress().loaded <= before + 2);
    return !joiner.link->progress().loading;
  }));
  CHECK(joiner.digest() == digest_of_lanes({-3}, 30));
}

TEST_CASE("two writers that never hear of each other keep both ruts in one row of tiles") {
  const Server server;
  // Their regions are far off, so neither the bucket nor a message tells one of the other's rut.
  const nats::LinkSettings deaf = options_for(server.url(), {{500, 500}, {501, 501}});
  Node first(deaf);
  Node second(deaf);
  Node both;
  for (auto [node, lane] : {std::pair(&first, 0.3), std::pair(&second, 1.2)}) {
    mute(*node);
    node->drive(1, 30, lane);
    both.drive(1, 30, lane);
  }
  must(first.core.save());
  must(second.core.save());
  first.sync();
  second.sync();
  REQUIRE(first.change({9, 1.2}) == 0);
  REQUIRE(second.change({9, 0.3}) == 0);

  Node joiner(options_for(server.url()));
  joiner.sync();
  for (int x = 2; x < 30; ++x) {
    for (const double lane : {0.3, 1.2}) {
      CHECK(joiner.change({1.0 * x, lane}) == near(both.change({1.0 * x, lane}), 0.002));
      CHECK(joiner.change({1.0 * x, lane}) < -0.02);
    }
  }
}

TEST_CASE("a joiner anywhere gets the later of two writers' features from the bucket") {
  const Server server;
  const nats::LinkSettings elsewhere = options_for(server.url(), {{500, 500}, {501, 501}});
  const std::vector earlier{tree_at(1, {0, 0}), long_fence(~FeatureId{0}, {0, 0}, 1500)};
  const Feature later = tree_at(1, {9, 9});
  {
    Node first(elsewhere);
    Node second(elsewhere);
    for (Node* node : {&first, &second}) mute(*node);
    must(first.core.put_features(earlier));
    must(second.core.put_features({&later, 1}));
    for (Node* node : {&second, &first}) {
      must(node->core.save());
      node->sync();
    }
  }
  Node joiner(elsewhere);
  joiner.sync();
  CHECK(must(joiner.core.features(everywhere)) == std::vector{later, earlier[1]});
}

TEST_CASE("a node holds only the zones of its region, and catches up when that moves") {
  const Server server;
  Node driver(options_for(server.url()));
  Node small(options_for(server.url(), {{14, 1}, {15, 2}}));
  driver.drive(-20, 60, 3, [&] { small.frame(); });
  driver.sync();
  const auto same_at = [&](double x) {
    REQUIRE(driver.change({x, 3}) < -0.02);
    return eventually([&] {
      small.frame();
      return small.change({x, 3}) == driver.change({x, 3});
    });
  };
  driver.link.reset();
  CHECK(same_at(13));
  CHECK(same_at(25));
  CHECK(columns(small) == std::pair(128, 255));

  must(small.link->set_interest({.region = {{-5, 1}, {-4, 2}}}));
  small.sync();
  CHECK(small.change({-12, 3}) == driver.change({-12, 3}));
  CHECK(columns(small).first == -128);
  CHECK(small.change({5, 3}) == 0);
}

TEST_CASE("a region is in the host's own axes and units") {
  const Server server;
  Node driver(options_for(server.url()));
  driver.drive(-20, 40, 3);
  driver.sync();
  driver.link.reset();
  Settings settings = zoned();
  settings.axes = {.east = Axis::minus_y, .north = Axis::x, .length_unit = 0.01};
  Node small(options_for(server.url(), {{100, -1500}, {200, -1400}}), settings);
  small.sync();
  CHECK(columns(small) == std::pair(128, 255));
}

TEST_CASE("what a peer saved and never sent reaches a node that is running") {
  const Server server;
  Node watcher(options_for(server.url()));
  watcher.sync();
  const std::uint64_t written = watcher.link->progress().written;
  {
    Node driver(options_for(server.url()));
    mute(driver);
    driver.drive(1, 8, 3);
    driver.sync();
  }
  CHECK(reaches(watcher, digest_of_lanes({3}, 8)));
  watcher.sync();
  CHECK(watcher.link->progress().written == written);
}

TEST_CASE("after a reset a joiner gets only the new ground, even where no tile was written since") {
  const Server server;
  Node far(options_for(server.url(), {{20, 1}, {21, 2}}));
  {
    Node driver(options_for(server.url()));
    mute(driver);
    driver.drive(1, 30, 3);
    driver.sync();
    REQUIRE(eventually([&] { return far.frame(), far.change({20, 3}) < -0.02; }));
    must(driver.core.reset());
    driver.drive(1, 8, 3.8);
    driver.sync();
  }
  CHECK(eventually([&] { return far.frame(), far.change({20, 3}) == 0; }));
  far.link.reset();
  Node joiner(options_for(server.url()));
  joiner.sync();
  CHECK(joiner.digest() == digest_of_lanes({3.8}, 8));
}

TEST_CASE("a second store gets the ground from the bucket, which is not written again") {
  const Server server;
  nats::LinkSettings options = options_for(server.url());
  {
    Node driver(options);
    driver.drive(1, 20, 3);
    driver.sync();
  }
  std::vector<std::vector<std::byte>> local;
  options.also_save = Save([&](const SaveBatch& batch) {
    for (const Entry& entry : batch.entries) local.emplace_back(entry.data.begin(), entry.data.end());
  });
  Node joiner(options);
  joiner.sync();
  joiner.sync();
  CHECK(joiner.link->progress().written == 0);
  Node offline;
  for (const auto& entry : local) must(offline.core.load(entry));
  offline.frame();
  CHECK(offline.digest() == digest_of_lanes({3}, 20));
}

TEST_CASE("an authority's client loads from the bucket, and never writes to it") {
  const Server server;
  const nats::LinkSettings options = options_for(server.url());
  Settings settings = zoned();
  settings.network.role = NetworkRole::authority;
  {
    Node authority(options, settings);
    authority.drive(1, 8, 3);
    authority.sync();
  }
  settings.network.role = NetworkRole::client;
  {
    Node client(options, settings);
    client.sync();
    CHECK(client.digest() == digest_of_lanes({3}, 8));
    client.drive(1, 8, 6);
    REQUIRE(client.change({4, 6}) < -0.02);
    client.sync();
  }
  Node joiner(options);
  joiner.sync();
  CHECK(joiner.digest() == digest_of_lanes({3}, 8));
}

}  // namespace
}  // namespace dtc::test
