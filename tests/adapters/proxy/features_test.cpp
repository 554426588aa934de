#include <dtc/simulated_link.hpp>

#include "tests/adapters/proxy/served.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"
#include "tests/support/landmarks.hpp"

namespace dtc::test {
namespace {

using proxy::Mode;

std::vector<Feature> all_of(const Core& core) {
  return must(core.features(everywhere));
}

TEST_CASE("hosts share their features, and a restarted server gets them back with what was done meanwhile") {
  for (const Mode mode : {Mode::blocking, Mode::pipelined}) {
    Served server;
    Core core = server.connect({}, mode);
    std::vector<Feature> features{tree_at(1, {0, 1}), tree_at(2, {20, 0})};
    for (FeatureId id = 3; id < 40; ++id) features.push_back(long_fence(id, {0, 100}, 1500));
    must(core.put_features(features));
    must(core.detonate({{0, 0}, 10}));
    settled(core);
    CHECK(all_of(core)[0].state.destroyed);
    CHECK(all_of(server.connect()) == all_of(core));

    server.kill();
    REQUIRE(eventually([&] { return !core.update(0.01); }));
    const RammingHull tank{{20, 0}};
    must(core.ram({&tank, 1}));
    CHECK(all_of(core)[1].state.destroyed);
    server.start();
    REQUIRE(eventually([&] { return static_cast<bool>(core.flush()); }));
    Core other = server.connect();
    CHECK(all_of(other) == all_of(core));

    must(other.reset());
    must(other.put_features({&features[1], 1}));
    must(other.flush());
    settled(core);
    CHECK(all_of(core) == std::vector{features[1]});
  }
}

TEST_CASE("a host keeps the puts and blasts that it makes after another's reset, and none before its own") {
  for (const Mode mode : {Mode::blocking, Mode::pipelined}) {
    const Served server;
    Core core = server.connect({}, mode);
    Core other = server.connect();
    must(other.reset());
    FeatureId count = 0;
    REQUIRE(eventually([&] {
      const Vec2 at{10.0 * static_cast<double>(++count), 0};
      must(core.put_features(std::array{tree_at(count, {at.x, 1})}));
      must(core.detonate({at, 10, 0, {0.2, 0.1}}));
      must(core.update(0.01));
      return core.statistics().epoch == other.statistics().epoch;
    }));
    CHECK(all_of(core).size() == count);
    const std::string digest = settled(core);
    CHECK(settled(other) == digest);
    CHECK(all_of(other).size() == count);
    for (const Feature& tree : all_of(other)) CHECK(tree.state.destroyed);

    const std::vector supplied{tree_at(1, {0, 1})};
    must(core.set_command(must(features_from(supplied))));
    must(first_failure({core.detonate({{0, 0}, 10}), core.reset()}));
    settled(core);
    CHECK(must(core.features({{-100, -100}, {100, 100}})) == supplied);
  }
}

TEST_CASE("the server of an authority's client leaves damage to its host") {
  const Served server;
  Core authority = must(create_core({.network = {.role = NetworkRole::authority}}));
  Core client = server.connect({.network = {.role = NetworkRole::client}});
  SimulatedLink link = must(SimulatedLink::create());
  for (Core* core : {&authority, &client}) {
    const SimulatedLink::End end = link.join();
    must(first_failure({core->set_command(end.send()), core->set_command(end.receive())}));
  }
  const auto step = [&] {
    link.advance(0.1);
    must(first_failure({authority.update(0.1), client.update(0.1)}));
  };
  const std::vector trees{tree_at(1, {0, 1})};
  must(authority.put_features(trees));
  REQUIRE(eventually([&] { return step(), all_of(client) == trees; }));
  must(client.set_command(DamageFeature(
      [](const Impact& /*impact*/, const Feature& feature, FeatureState& state) { state = feature.state; })));
  must(client.detonate({{0, 0}, 10}));
  REQUIRE(eventually([&] { return step(), must(client.height({0, 0})) < -0.1; }));
  CHECK(all_of(client) == trees);
}

TEST_CASE("a server that is given a scenario starts from its end, and takes no other terrain") {
  const TemporaryFolder folder;
  const auto scenario = folder.write(
      "a.toml", "duration = 1\n[terrain]\nbuiltin = 'flat'\n[[explosion]]\ntime = 0\nat = [3, 4]\ntnt = 5\n");
  const Served server({scenario.string()});
  check_error(proxy::connect({.terrain_name = "elsewhere"}, server.client()), ErrorCode::foreign_message,
              "a.toml, with the terrain_name 'flat at 0,0'");
  CHECK(must(server.connect({.terrain_name = "flat at 0,0"}).height({3, 4})) < -0.2);
}

TEST_CASE("features outlive their hosts in the server's store") {
  const TemporaryFolder folder;
  Served server({"--store", (folder / "a.dtc").string()});
  const std::vector features{tree_at(1, {0, 1})};
  {
    Core core = server.connect();
    must(core.put_features(features));
    must(core.save());
  }
  server.kill();
  server.start();
  CHECK(all_of(server.connect()) == features);
}

}  // namespace
}  // namespace dtc::test
