#include <map>
#include <numbers>

#include "services/base/vector_math.hpp"
#include "tests/behaviour/pair.hpp"
#include "tests/behaviour/shelf.hpp"

namespace dtc::test {
namespace {

using Ids = std::vector<FeatureId>;

constexpr Box2 district{{-100, -100}, {100, 100}};
constexpr FeatureId tree_id = 1, wall_id = 2, house_id = 0xfedcba9876543210, road_id = 4;

Feature tree(FeatureId id = tree_id, Vec2 at = {10, 0}) {
  return {.id = id,
          .kind = FeatureKind::tree,
          .points = {at},
          .width = 5,
          .height = 11,
          .trunk = 0.25,
          .crown_base = 3,
          .extinction = 0.5};
}

Feature wall() {
  return {
      .id = wall_id, .form = FeatureForm::line, .points = {{40, -20}, {40, 20}}, .width = 0.3, .height = 2};
}

Feature house() {
  return {.id = house_id,
          .kind = FeatureKind::building,
          .form = FeatureForm::area,
          .points = {{-70, 50}, {-50, 50}, {-50, 70}, {-70, 70}},
          .holes = {{{-62, 58}, {-58, 58}, {-60, 62}}},
          .height = 8,
          .entrances = {{{-60, 50}, 1.25, 2.5}}};
}

Feature road() {
  return {.id = road_id,
          .kind = FeatureKind::road,
          .form = FeatureForm::line,
          .points = {{-90, -60}, {90, -60}},
          .width = 5,
          .speed_limit = 14,
          .paved = false,
          .bridge = true};
}

void supply(Core& core) {
  must(core.set_command(must(features_from({tree(), wall(), house()}))));
}

/// Notes them too, where a pipelined core must agree as well.
std::map<FeatureId, Feature> features_of(Stage& stage, const Core& core, const Box2& area = district) {
  std::map<FeatureId, Feature> by_id;
  const std::vector<Feature> found = must(core.features(area));
  CHECK(std::ranges::is_sorted(found, {}, &Feature::id));
  stage.note("digest of features", found);
  for (const Feature& feature : found) by_id[feature.id] = feature;
  return by_id;
}

FeatureId ram(Core& core, const RammingHull& hull) {
  FeatureId obstacle = 99;
  must(core.ram({&hull, 1}, {&obstacle, 1}));
  return obstacle;
}

/// One edit of each kind.
void edit(Core& core) {
  must(core.put_features(std::array{road()}));
  must(core.remove_features(Ids{house_id}));
  must(core.set_feature_states(
      Ids{tree_id, wall_id}, std::array{FeatureState{true, 1.5}, FeatureState{false, 0, {{{40, 5}, 2, 2}}}}));
}

void check_edited(Stage& stage, const Core& core) {
  auto features = features_of(stage, core);
  CHECK(features.size() == 3);
  CHECK(features[road_id] == road());
  CHECK(features[tree_id].state == FeatureState{true, 1.5});
  CHECK(features[wall_id].state.breaches == std::vector<Opening>{{{40, 5}, 2, 2}});
}

void check_as_supplied(Stage& stage, const Core& core) {
  CHECK(features_of(stage, core) ==
        std::map<FeatureId, Feature>{{tree_id, tree()}, {wall_id, wall()}, {house_id, house()}});
}

TEST_CASE("features are supplied, put, replaced and removed, and each edit holds at once") {
  play([](Stage& stage) {
    Core core = stage.core();
    CHECK(features_of(stage, core).empty());
    supply(core);
    check_as_supplied(stage, core);
    CHECK(features_of(stage, core, around({40, 19}, 1)).size() == 1);
    const std::string before = stage.settle(core);
    edit(core);
    check_edited(stage, core);
    CHECK(stage.settle(core) != before);

    must(core.put_features(std::array{tree(tree_id, {-30, -30})}));
    CHECK(features_of(stage, core, around({10, 0}, 1)).empty());
    CHECK(features_of(stage, core)[tree_id] == tree(tree_id, {-30, -30}));
  });
}

TEST_CASE("a supply of features that is pending, or fails, is reported and asked again") {
  play_locally([](Stage& stage) {
    Core core = stage.core();
    Status answer = pending();
    must(core.set_command(SupplyFeatures([&](const Box2&, std::vector<Feature>& found) {
      found.push_back(tree());
      return answer;
    })));
    CHECK(core.features(district).is(ErrorCode::pending));
    answer = Error{ErrorCode::bad_file, "the map is torn"};
    stage.refused(core.features(district), ErrorCode::bad_file, "the map is torn");
    answer = {};
    CHECK(features_of(stage, core).size() == 1);
  });
}

TEST_CASE("a blast fells a tree away from it and breaches a wall, and spares what is far") {
  play([](Stage& stage) {
    Core core = stage.core();
    supply(core);
    must(core.detonate({{10, -1}, 20}));
    must(core.detonate({{39.5, 5}, 10}));
    stage.settle(core);
    auto features = features_of(stage, core);
    CHECK(features[tree_id].state.destroyed);
    CHECK(std::sin(features[tree_id].state.fall_direction) == near(1, 1e-6));
    REQUIRE(features[wall_id].state.breaches.size() == 1);
    CHECK(length(features[wall_id].state.breaches[0].at - Vec2{40, 5}) < 0.6);
    CHECK(features[house_id] == house());
  });
}

TEST_CASE("a tank fells a tree ahead and breaches a wall, both of which stop a light car") {
  play([](Stage& stage) {
    Core core = stage.core();
    supply(core);
    RammingHull car{.length = 4, .width = 1.7, .height = 1.5, .clearance = 0.2, .mass = 900};
    car.at = {8.5, 0};
    CHECK(ram(core, car) == tree_id);
    car.at = {38.5, 0};
    CHECK(ram(core, car) == wall_id);
    check_as_supplied(stage, core);

    must(core.ram(std::array{RammingHull{.at = {10, 3}, .travel = {0, -1}}, RammingHull{.at = {37, 0}}}));
    stage.settle(core);
    auto features = features_of(stage, core);
    CHECK(features[tree_id].state.destroyed);
    CHECK(std::sin(features[tree_id].state.fall_direction) == near(-1, 1e-6));
    REQUIRE(!features[wall_id].state.breaches.empty());
    CHECK(features[wall_id].state.breaches[0].width >= RammingHull{}.width);
    CHECK(ram(core, car) == 0);
  });
}

TEST_CASE("the host's command overrules the damage, and another hears of every change") {
  play([](Stage& stage) {
    Core core = stage.core();
    supply(core);
    must(core.set_command(
        DamageFeature([&](const Impact& impact, const Feature& feature, FeatureState& state) {
          if (impact.kind == Impact::Kind::hull) {
            CHECK(impact.hull.mass == 50'000);
            CHECK(feature == tree());
            CHECK(state.destroyed);
            state = feature.state;
          } else if (feature.id == wall_id) {
            CHECK(impact.explosion.tnt == 0.5);
            state.breaches = {{impact.explosion.at, 6, 1}};
          }
        })));
    std::map<FeatureId, FeatureChange> heard;
    must(core.set_command(FeaturesChanged([&](std::span<const FeatureChange> changes) {
      for (const FeatureChange& change : changes) heard[change.feature.id] = change;
    })));
    CHECK(ram(core, {.at = {7, 0}, .mass = 50'000}) == tree_id);
    must(core.detonate({{39, -8}, 0.5}));
    must(core.put_features(std::array{road()}));
    must(core.remove_features(Ids{house_id}));
    stage.settle(core);
    for (const auto& [id, change] : heard) stage.note("digest of a change", change.feature, change.removed);
    CHECK(heard.size() == 3);
    CHECK(heard[wall_id].feature.points == wall().points);
    CHECK(heard[wall_id].feature.state.breaches == std::vector<Opening>{{{39, -8}, 6, 1}});
    CHECK(heard[road_id].feature == road());
    CHECK(heard[house_id].removed);

    must(core.set_command(DamageFeature()));
    must(core.ram(std::array{RammingHull{.at = {7, 0}}}));
    stage.settle(core);
    CHECK(heard[tree_id].feature.state.destroyed);
  });
}

TEST_CASE("features and hulls are in the host's axes and units") {
  play([](Stage& stage) {
    // x points north and y west, in half metres. Sizes stay in metres.
    Core core = stage.core({.axes = {.east = Axis::minus_y, .north = Axis::x, .length_unit = 0.5}});
    must(core.set_command(must(features_from({tree(tree_id, {60, 0})}))));
    must(core.put_features(std::array{tree(5, {-60, 20})}));
    CHECK(features_of(stage, core)[5] == tree(5, {-60, 20}));
    // The hull's front is 3.5 m, or 7 units, ahead of its middle.
    CHECK(ram(core, {.at = {51, 0}}) == 0);
    CHECK(!features_of(stage, core)[tree_id].state.destroyed);
    must(core.ram(std::array{RammingHull{.at = {54, 0}}}));
    stage.settle(core);
    const Feature felled = features_of(stage, core)[tree_id];
    CHECK(felled.points == std::vector<Vec2>{{60, 0}});
    CHECK(felled.state.fall_direction == near(std::numbers::pi / 2, 1e-6));
  });
}

TEST_CASE("edits and damage reach a peer over a bad link, and a reset undoes them on both") {
  play([](Stage& stage) {
    Pair pair(stage, {.writer = 1}, {.writer = 2}, {.loss = 0.2, .latency = 0.05});
    supply(pair.a);
    supply(pair.b);
    edit(pair.a);
    pair.run(10);
    check_edited(stage, pair.b);
    must(pair.a.ram(std::array{RammingHull{.at = {37, -12}}}));
    must(pair.b.ram(std::array{RammingHull{.at = {37, 14}}}));
    pair.run(10);
    CHECK(features_of(stage, pair.a)[wall_id].state.breaches.size() == 3);
    CHECK(stage.settle(pair.a) == stage.settle(pair.b));

    must(pair.b.reset());
    pair.run(10);
    check_as_supplied(stage, pair.a);
    check_as_supplied(stage, pair.b);
  });
}

TEST_CASE("edits of features are saved, loaded in each way, and cleared") {
  play([](Stage& stage) {
    Shelf shelf;
    Core core = stage.core({.network = {.writer = 1}});
    shelf.attach(core);
    supply(core);
    edit(core);
    const std::string digest = stage.settle(core);
    must(core.save());
    for (const EntryKey::Kind kind :
         {EntryKey::Kind::feature, EntryKey::Kind::feature_state, EntryKey::Kind::breach})
      CHECK(std::ranges::any_of(shelf.entries, [&](const auto& entry) { return entry.first.kind == kind; }));

    for (const Loading how : {Loading::resume, Loading::merge, Loading::restore}) {
      Core later = stage.core();
      supply(later);
      for (const auto& [key, data] : shelf.entries) must(later.load(data, how));
      CHECK(stage.settle(later) == digest);
      check_edited(stage, later);
      for (const auto& [key, data] : shelf.entries) must(later.load(data, Loading::clear));
      stage.settle(later);
      check_as_supplied(stage, later);
    }
  });
}

TEST_CASE("a snapshot brings back the features") {
  play([](Stage& stage) {
    Core core = stage.core();
    supply(core);
    const SnapshotId bare = must(core.take_snapshot());
    edit(core);
    const std::string digest = stage.settle(core);
    const SnapshotId edited = must(core.take_snapshot());
    must(core.restore_snapshot(bare));
    check_as_supplied(stage, core);
    must(core.restore_snapshot(edited));
    check_edited(stage, core);
    CHECK(stage.settle(core) == digest);
  });
}

TEST_CASE("features, states and hulls that make no sense are refused, and change nothing") {
  play([](Stage& stage) {
    constexpr ErrorCode invalid = ErrorCode::invalid_argument;
    Core core = stage.core();
    supply(core);
    const std::string digest = stage.settle(core);
    Feature bad = road();
    bad.id = 9;
    bad.width = -1;
    stage.refused(core.put_features(std::array{road(), bad}), invalid, "feature 9: width");
    stage.refused(core.put_features(std::array{tree(0)}), invalid, "id");
    bad.width = 1;
    bad.points.resize(max_put_points + 1);
    stage.refused(core.put_features({&bad, 1}), ErrorCode::limit_exceeded, "1500");
    stage.refused(core.remove_features(Ids{tree_id, 0}), invalid, "id");
    stage.refused(core.set_feature_states(Ids{tree_id}, std::array{FeatureState{true, no_height}}), invalid,
                  "fall_direction");
    stage.refused(core.ram(std::array{RammingHull{.at = {7, 0}}, RammingHull{.mass = -1}}), invalid, "mass");
    stage.refused(core.ram(std::array{RammingHull{.travel = {}}}), invalid, "travel");
    stage.refused(core.features({{no_height, 0}, {1, 1}}), invalid, "");
    stage.refused(core.detonate({{0, 0}, 1, 0, {-1, 1}}), invalid, "radius");
    CHECK(stage.settle(core) == digest);
    check_as_supplied(stage, core);
  });
}

}  // namespace
}  // namespace dtc::test
