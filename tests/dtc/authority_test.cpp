// A client's blades and buckets, whose soil the authority moves.

#include "tests/dtc/authority_scene.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/dice.hpp"

namespace dtc::test {
namespace {

using enum NetworkRole;

/// From the west and from the south, into one pile at the origin.
void push_one_pile(Range& range, Core& first, Core& second) {
  std::array dozers{Dozer(first, {-6, 0}, 0), Dozer(second, {0, -6}, radians(90))};
  range.run(6, [&](double time) {
    for (Dozer& dozer : dozers) dozer.place(time);
  });
  for (Dozer& dozer : dozers) dozer.remove();
}

/// Scoops a bucketful between x = 0 and 2, and lifts it.
ModifierId scoop(Range& range, Core& core) {
  const ModifierId bucket = must(core.add_modifier(Bucket{1, 0.3}));
  range.run(3, [&](double time) {
    must(core.set_pose(bucket, {{std::min(time, 2.0), 0, std::max(time - 2, 0.0) - 0.2}, {}, {1, 0, 0}}));
  });
  range.run(2);
  return bucket;
}

constexpr double bucketful = 300'000;  // g in 0.3 m3

TEST_CASE("with an authority, two dozers on one pile keep the soil's mass exactly") {
  for (const unsigned seed : chosen_seeds(2)) {
    CAPTURE(seed);
    SimulatedLinkSettings link = bad_link;
    link.seed = seed + 1;
    Range range(link);
    auto& server = range.join(authority);
    auto& first = range.join(client);
    auto& second = range.join(client);
    range.run(4);
    push_one_pile(range, first.core, second.core);
    REQUIRE(range.settle());
    const Mass mass = mass_of(server.core);
    MESSAGE("with an authority: ", mass.gained, " g gained, of ", mass.dug, " g dug");
    CHECK(mass.gained == 0);
    // Two cuts of 6 by 3 by 0.15 m, which share 1.5 by 1.5 m.
    CHECK(static_cast<double>(mass.dug) == within_percent((36 - 2.25) * 0.15 * 1200e3, 5));
    CHECK(must(first->height({0.4, 0.4})) > 0.4);
    CHECK(must(second->sample({-4, 1})).compaction > 0.005);
  }
}

TEST_CASE("peer to peer, the same dozers agree on ground whose mass has changed") {
  for (SimulatedLinkSettings link : {SimulatedLinkSettings{}, bad_link}) {
    for (const unsigned seed : chosen_seeds(1)) {
      link.seed = seed + 1;
      Range range(link);
      auto& first = range.join(peer);
      auto& second = range.join(peer);
      range.run(4);
      push_one_pile(range, first.core, second.core);
      REQUIRE(range.settle());
      const Mass mass = mass_of(first.core);
      MESSAGE("peer to peer, loss ", link.loss, ": ", mass.gained, " g gained, of ", mass.dug, " g dug");
      CHECK(mass.gained != 0);
    }
  }
}

TEST_CASE(
    "through a bad link, a client's blade cuts as a lone core's does, and feels nearly the same force") {
  Range alone;
  auto& lone = alone.join(peer);
  Range range(bad_link);
  auto& server = range.join(authority);
  auto& driver = range.join(client);
  range.run(4);
  const auto draughts = [](Range& on, Core& core) {
    std::vector<double> forces;
    const ModifierId blade = must(core.add_modifier(Blade{3, 1}));
    on.run(10, [&](double time) {
      forces.push_back(-must(core.reaction(blade)).force.x);
      must(core.set_pose(blade, {{time, 0, -0.15 + 0.05 * std::sin(time)}, {}, {1, 0, 0}}));
    });
    must(core.remove_modifier(blade));
    REQUIRE(on.settle());
    return forces;
  };
  const std::vector<double> expected = draughts(alone, lone.core);
  const std::vector<double> felt = draughts(range, driver.core);
  double error = 0;
  double total = 0;
  for (std::size_t i = 0; i < felt.size(); ++i) {
    error += std::abs(felt[i] - expected[i]);
    total += expected[i];
  }
  MESSAGE("mean error of the draught: ", 100 * error / total, " %; bytes sent: ", driver.end.bytes_sent());
  CHECK(error / total < 0.15);
  for (int x = 1; x < 9; ++x) {
    // Where the edge is lowest, soil spills over the blade onto the cut.
    const GroundSample floor = must(server->sample({x * 1.0, 0}));
    CHECK(floor.change - floor.loose == near(-0.15 + 0.05 * std::sin(x), 1e-3));
  }
  CHECK(static_cast<double>(mass_of(server.core).dug) ==
        within_percent(static_cast<double>(mass_of(lone.core).dug), 2));
}

TEST_CASE("a client's bucket weighs what the authority has put in it, and pours that where it is tipped") {
  Range range(bad_link);
  auto& server = range.join(authority);
  auto& driver = range.join(client);
  int calls = 0;
  must(server->set_command(ReadPoses([&](std::span<ModifierPose> /*poses*/) { ++calls; })));
  must(server->set_command(ApplyForces([&](std::span<const Reaction> /*reactions*/) { ++calls; })));
  range.run(4);
  const ModifierId bucket = scoop(range, driver.core);
  CHECK(must(driver->reaction(bucket)).force.z == within_percent(-bucketful / 1000 * 9.80665, 1));

  // Put there at a stroke, and a quarter turn nose down.
  must(driver->set_pose(bucket, {{20, 0, 1}, {1, 0, 1, 0}}));
  range.run(5);
  REQUIRE(range.settle());
  CHECK(must(driver->reaction(bucket)).carried == 0);
  CHECK(must(driver->height({20, 0})) > 0.3);
  CHECK(must(driver->height({10, 0})) == 0);
  CHECK(mass_of(server.core).gained == 0);
  CHECK(calls == 0);
}

TEST_CASE("the authority's host is asked for the poses of its own modifiers alone") {
  Range range;
  auto& server = range.join(authority);
  auto& driver = range.join(client);
  std::size_t most = 0;
  must(server->add_modifier(Wheel{}));
  must(server->set_command(
      ReadPoses([&](std::span<ModifierPose> all) { most = std::max(most, all.size()); })));
  must(server->set_command(
      ApplyForces([&](std::span<const Reaction> all) { most = std::max(most, all.size()); })));
  scoop(range, driver.core);
  CHECK(mass_of(server.core).dug > 0);
  CHECK(most == 1);
}

TEST_CASE("no soil is lost with a client's full bucket") {
  Range range(bad_link);
  auto& server = range.join(authority);
  auto& driver = range.join(client);
  range.run(4);
  const ModifierId bucket = scoop(range, driver.core);
  REQUIRE(static_cast<double>(mass_of(server.core).gained) == within_percent(-bucketful, 1));
  SUBCASE("when it is removed") {
    must(driver->remove_modifier(bucket));
  }
  SUBCASE("when the client falls silent") {
    range.kill(driver);
    range.run(6);
  }
  SUBCASE("when the authority restores a snapshot") {
    must(server->restore_snapshot(must(server->take_snapshot())));
  }
  SUBCASE("and none is left after a reset") {
    must(server->reset());
    range.run(4);
    must(driver->remove_modifier(bucket));
    REQUIRE(range.settle());
    CHECK(mass_of(server.core).dug == 0);
  }
  REQUIRE(range.settle());
  CHECK(mass_of(server.core).gained == 0);
}

TEST_CASE("a blade cuts nothing where it went unheard, and cuts again when the link is back") {
  Range range;
  auto& server = range.join(authority);
  auto& driver = range.join(client);
  range.run(2);
  const ModifierId blade = must(driver->add_modifier(Blade{1, 0.5}));
  range.run(20, [&](double time) {
    range.link().set_group(driver.end, time > 2 && time < 14 ? 1 : 0);
    must(driver->set_pose(blade, {{time, 0, -0.05}, {}, {1, 0, 0}}));
  });
  must(driver->remove_modifier(blade));
  REQUIRE(range.settle());
  CHECK(must(server->height({1, 0})) == near(-0.05, 1e-3));
  CHECK(must(server->height({7, 0})) == 0);
  CHECK(must(server->height({18, 0})) == near(-0.05, 1e-3));
  CHECK(mass_of(server.core).gained == 0);
}

TEST_CASE("a client refuses what it cannot hand to an authority") {
  Core core = must(create_core(Range::settings(client)));
  const Modify dig([](const Pose& /*pose*/, double /*step*/, const Patch& patch, Reaction& /*reaction*/) {
    patch.dig[0] = 0.1;
  });
  check_error(core.add_modifier(OwnShape{1, dig, 100}), ErrorCode::invalid_argument,
              "add it on the authority");
  must(core.set_pose(must(core.add_modifier(OwnShape{1, dig})), {}));
  check_error(core.update(0.01), ErrorCode::command_failed, "may only press");
  CHECK(must(core.changed_posts()).empty());

  for (int i = 0; i < 16; ++i) must(core.add_modifier(Blade{}));
  check_error(core.add_modifier(Bucket{}), ErrorCode::limit_exceeded, "at most 16");
  check_error(core.detonate({{}, -1}), ErrorCode::invalid_argument, "tnt");
}

}  // namespace
}  // namespace dtc::test
