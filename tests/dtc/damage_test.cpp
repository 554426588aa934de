#include <numbers>

#include "tests/support/checks.hpp"
#include "tests/support/landmarks.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

constexpr RammingHull truck{.length = 8, .width = 2.5, .height = 3, .clearance = 0.4, .mass = 14'000};

struct Range {
  explicit Range(std::vector<Feature> features) {
    must(core.set_command(must(features_from(std::move(features)))));
  }
  FeatureState state(FeatureId id) const {
    const std::vector<Feature> all = must(core.features({{-500, -500}, {500, 500}}));
    const auto found = std::ranges::find(all, id, &Feature::id);
    REQUIRE(found != all.end());
    return found->state;
  }
  void blast(const Explosion& explosion) {
    must(core.detonate(explosion));
    must(core.update(0.01));
  }
  /// Eastwards along a line, until something stops it. Returns that.
  FeatureId drive(RammingHull hull, double y, double step = 0.25) {
    FeatureId obstacle = 0;
    for (hull.at = {-20, y}; hull.at.x < 60 && obstacle == 0; hull.at.x += step)
      must(core.ram({&hull, 1}, {&obstacle, 1}));
    return obstacle;
  }

  Core core = must(create_core());
};

// Jarrett's relation gives 1.77 m for 10 kg, and 37.4 m for 1,000 kg.

TEST_CASE("a shell breaches the wall that it lands by, and a bomb razes the house") {
  Range range({house_in(1, {{0, 0}, {10, 8}}), house_in(2, {{100, 0}, {110, 8}})});
  range.blast({{5, -1.85}, 10});
  CHECK(range.state(1) == FeatureState{});
  range.blast({{5, -1}, 10});
  REQUIRE(range.state(1).breaches.size() == 1);
  CHECK(range.state(1).breaches[0].width == near(2 * 1.77, 0.02));
  range.blast({{5, -1}, 10});
  CHECK(range.state(1).breaches.size() == 1);
  range.blast({{5, -1}, 1000, 40});
  CHECK_FALSE(range.state(1).destroyed);
  range.blast({{5, -28}, 1000});
  CHECK(range.state(1).destroyed);
  CHECK(range.state(2) == FeatureState{});
}

TEST_CASE("a charge part way up a wall breaches it, unless the hole would be out of reach") {
  Feature tower = house_in(1, {{0, 0}, {10, 8}});
  tower.height = 20;
  Range range({tower});
  range.blast({{5, -0.1}, 10, 3});
  CHECK(range.state(1) == FeatureState{});
  range.blast({{5, -0.1}, 10, 2.5});
  REQUIRE(range.state(1).breaches.size() == 1);
  CHECK(range.state(1).breaches[0].width == near(2 * 1.77, 0.02));
  CHECK(range.state(1).breaches[0].height == near(2.5 + 1.77, 0.02));
}

TEST_CASE("a blast fells trees away from itself, unless it is too small to cut them") {
  Range range({tree_at(1, {0, 1}, 0.3), tree_at(2, {-1, 0}, 0.3), tree_at(3, {3, 0}, 0.3),
               tree_at(4, {50, 0}, 0.3), area_of(5, FeatureKind::wood, {{0, 100}, {50, 150}}, 15)});
  range.blast({{0, 0}, 10});
  CHECK(range.state(1).destroyed);
  CHECK(range.state(1).fall_direction == near(std::numbers::pi / 2, 1e-9));
  CHECK(std::abs(range.state(2).fall_direction) == near(std::numbers::pi, 1e-9));
  CHECK_FALSE(range.state(3).destroyed);
  range.blast({{49.85, 0}, 1.5});  // 30 cm take 900 / 560 kg.
  CHECK_FALSE(range.state(4).destroyed);
  range.blast({{49.85, 0}, 1.7});
  CHECK(range.state(4).destroyed);
  range.blast({{25, 125}, 10});
  CHECK(range.state(5).breaches.size() == 1);
}

TEST_CASE("a crater of a given size has that size, and without a charge it harms nothing") {
  Range range({tree_at(1, {0, 1})});
  range.blast({.crater = {2, 0.5}});
  settle(range.core);
  CHECK(must(range.core.height({0, 0})) == near(-0.5, 0.01));
  CHECK(must(range.core.height({1, 0})) == near(-0.375, 0.01));
  CHECK_FALSE(range.state(1).destroyed);
  check_error(range.core.detonate({.crater = {-1, 1}}), ErrorCode::invalid_argument, "crater.radius");
}

TEST_CASE("a tank goes through what stops a truck") {
  Feature kerb = wall_along(6, {{0, 70}, {0, 90}}, 2);
  kerb.height = 0.3;
  Range range({tree_at(1, {0, 1}), tree_at(2, {0, 2}), house_in(3, {{0, 15}, {10, 25}}),
               wall_along(4, {{0, 30}, {3, 50}}), wall_along(5, {{0, 55}, {0, 65}}, 1.5), kerb});
  for (const auto& [y, id] : {std::pair(0.0, 1U), {20, 3}, {40, 4}, {60, 5}, {80, 0}}) {
    CHECK(range.drive(truck, y) == id);
    if (id != 0) CHECK(range.state(id) == FeatureState{});
  }
  for (const double y : {0, 20, 40}) {
    CHECK(range.drive({}, y) == 0);
    CHECK(range.drive(truck, y) == 0);
  }
  CHECK(range.drive({}, 60) == 5);
  CHECK(range.state(1) == FeatureState{true, 0});
  CHECK_FALSE(range.state(2).destroyed);
  CHECK(range.state(3).breaches.size() == 2);
  CHECK(range.state(4).breaches.size() <= 3);
  CHECK(range.drive(truck, 24) == 3);
}

TEST_CASE("a vehicle fits through a gate that is wide and high enough") {
  Feature wall = wall_along(1, {{0, -50}, {0, 50}});
  wall.entrances = {{{0, 0}, 3, 2}, {{0, 10}, 2, 2}, {{0, 20}, 3, 1}};
  Range range({wall});
  CHECK(range.drive(truck, 0) == 0);
  CHECK(range.drive(truck, 10) == 1);
  CHECK(range.drive(truck, 20) == 1);
}

TEST_CASE("a tank clears a lane through a dense wood, however seldom it is asked") {
  for (const double step : {0.1, 6.5}) {
    Feature wood = area_of(1, FeatureKind::wood, {{0, -20}, {40, 20}}, 12);
    wood.trunk_spacing = 2;
    Range range({wood});
    CHECK(range.drive(truck, 0) == 1);
    CHECK(range.drive({}, 0, step) == 0);
    CHECK(range.state(1).breaches.size() < 30);
    CHECK(range.drive(truck, 0) == 0);
    CHECK(range.drive(truck, 8) == 1);
  }
}

TEST_CASE("the host's command has the last word, and its failure costs one feature") {
  Feature bridge = wall_along(3, {{-10, 5}, {10, 5}}, 6);
  bridge.kind = FeatureKind::road;
  Range range({tree_at(1, {0, 1}), tree_at(2, {1, 0}), bridge, tree_at(4, {0, -1}), tree_at(5, {30, 0})});
  std::vector<FeatureId> struck;
  must(range.core.set_command(
      DamageFeature([&](const Impact& impact, const Feature& feature, FeatureState& state) {
        struck.push_back(feature.id);
        CHECK(impact.explosion.tnt == 10);
        CHECK(state.destroyed == (feature.kind == FeatureKind::tree));
        state.destroyed = feature.id > 1;
        if (feature.id == 2) state.fall_direction = no_height;
        check_error(range.core.ram({&truck, 1}), ErrorCode::busy, "ram");
      })));
  must(range.core.detonate({{0, 0}, 10}));
  check_error(range.core.update(0.01), ErrorCode::command_failed, "damage feature");
  CHECK(struck == std::vector<FeatureId>{1, 2, 3, 4});
  for (const FeatureId id : struck) CHECK(range.state(id).destroyed == (id > 2));
}

TEST_CASE("what the host's command does to another feature holds, though the same blast strikes that") {
  Range range({tree_at(1, {0, -2}), house_in(2, {{-5, 0}, {5, 8}}), tree_at(3, {1, -1})});
  std::vector<FeatureId> struck;
  must(range.core.set_command(
      DamageFeature([&](const Impact& /*impact*/, const Feature& feature, FeatureState& /*state*/) {
        struck.push_back(feature.id);
        if (feature.id != 1) return;
        must(range.core.set_feature_states(std::array{FeatureId{2}}, std::array{FeatureState{true}}));
        must(range.core.remove_features(std::array{FeatureId{3}}));
      })));
  range.blast({{0, -1}, 10});
  CHECK(range.state(2) == FeatureState{true});
  CHECK(struck == std::vector<FeatureId>{1});
}

TEST_CASE("a core's first features are struck, though no update has run since they were loaded or put") {
  const std::array trees{tree_at(1, {0, 1})};
  Core core = must(create_core());
  Core earlier = must(create_core());
  must(earlier.set_command(Save([&](const SaveBatch& batch) {
    for (const Entry& entry : batch.entries) must(core.load(entry.data));
  })));
  must(earlier.put_features(trees));
  SUBCASE("a blast after a resume") {
    must(first_failure({earlier.save(), core.detonate({{0, 0}, 10})}));
  }
  SUBCASE("a hull after a resume") {
    must(first_failure({earlier.save(), core.ram(std::array{RammingHull{}})}));
  }
  SUBCASE("a blast in the frame of a put") {
    must(first_failure({core.detonate({{0, 0}, 10}), core.put_features(trees)}));
  }
  must(core.update(0.01));
  CHECK(must(core.features(everywhere)).at(0).state.destroyed);
}

TEST_CASE("a blast waits for features that are pending, and a hull says so") {
  Range range({});
  bool loaded = false;
  must(range.core.set_command(SupplyFeatures([&](const Box2& /*area*/, std::vector<Feature>& features) {
    features.push_back(tree_at(1, {0, 1}));
    return loaded ? Status{} : pending();
  })));
  range.blast({{0, 0}, 10});
  for (int i = 0; i < 100; ++i) must(range.core.update(0.01));
  CHECK(range.core.statistics().pending_work == 1);
  CHECK(range.core.ram({&truck, 1}).is(ErrorCode::pending));
  loaded = true;
  settle(range.core);
  CHECK(range.state(1).destroyed);
}

TEST_CASE("a senseless hull is refused by name") {
  Range range({});
  const std::array hulls{RammingHull{.travel = {}}, RammingHull{.mass = no_height}};
  std::array<FeatureId, 1> room{};
  check_error(range.core.ram(hulls), ErrorCode::invalid_argument, "travel");
  check_error(range.core.ram({&hulls[1], 1}), ErrorCode::invalid_argument, "mass");
  check_error(range.core.ram(hulls, room), ErrorCode::invalid_argument, "room for 1");
}

}  // namespace
}  // namespace dtc::test
