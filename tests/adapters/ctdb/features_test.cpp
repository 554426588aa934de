#include <dtc/ctdb/features.hpp>

#include "tests/adapters/ctdb/stores.hpp"

namespace dtc::test {
namespace {

/// It borrows the points.
dtc_ctdb_feature feature_of(std::uint32_t kind, std::uint64_t id, const std::vector<dtc_vec2>& points) {
  dtc_ctdb_feature feature;
  ok(dtc_ctdb_default_feature(kind, &feature, sizeof feature));
  feature.id = id;
  feature.points = points.data();
  feature.point_count = points.size();
  return feature;
}

void put(const Handle& store, const dtc_ctdb_feature& feature) {
  ok(dtc_ctdb_put_feature(store.get(), &feature));
}

std::vector<std::uint64_t> ids_in(const Handle& store, const Box2& area) {
  std::vector<std::uint64_t> ids;
  const auto take = [](void* list, const dtc_ctdb_feature* feature) {
    static_cast<std::vector<std::uint64_t>*>(list)->push_back(feature->id);
    return 0;
  };
  ok(dtc_ctdb_features(store.get(), std::bit_cast<dtc_box2>(area), take, &ids));
  return ids;
}

const std::vector<dtc_vec2> block{{-5, -5}, {5, -5}, {5, 5}, {-5, 5}};

}  // namespace

TEST_CASE("a road bridges a lake with an island, until it is removed") {
  const Handle store = store_of(level_ground);
  const std::size_t bytes = statistics(store).bytes;
  const std::vector<dtc_vec2> shores{{-40, -40}, {40, -40}, {40, 40}, {-40, 40},
                                     {10, -30},  {30, -30}, {30, -10}};
  const std::size_t rings[] = {4, 3};
  dtc_ctdb_feature lake = feature_of(DTC_CTDB_WATER, 1, shores);
  lake.part_sizes = rings;
  lake.part_count = 2;
  put(store, lake);
  constexpr std::uint64_t road = 0xfedcba9876543210;
  put(store, feature_of(DTC_CTDB_ROAD, road, {{-55, -55}, {0, 0}, {0, 500}}));

  CHECK(ground(store, {3.1, 20}).flags == DTC_CTDB_IS_WATER);
  CHECK(ground(store, {2.9, 20}).flags == DTC_CTDB_IS_ROAD);
  CHECK(ground(store, {-31, -29}).feature == road);
  CHECK(ground(store, {28, -25}).feature == 0);
  CHECK(ground(store, {45, 0}).flags == 0);
  CHECK(sight(store, {-50, 0, 0}, {50, 0, 0}).visibility == 1);
  CHECK(ids_in(store, everywhere) == std::vector<std::uint64_t>{1, road});
  CHECK(ids_in(store, around({50, -50}, 1)).empty());

  ok(dtc_ctdb_remove_feature(store.get(), road));
  CHECK(ground(store, {0, 20}).feature_kind == DTC_CTDB_WATER);
  check_status(dtc_ctdb_remove_feature(store.get(), road), DTC_STALE_ID, "no feature");
  ok(dtc_ctdb_remove_feature(store.get(), 1));
  CHECK(statistics(store).bytes == bytes);
}

TEST_CASE("a building has walls, openings and a level roof over its highest ground") {
  const Handle store = store_of([](double, double y) { return y / 5; }, 60, 5);
  dtc_ctdb_feature house = feature_of(DTC_CTDB_BUILDING, 9, block);
  put(store, house);
  const dtc_ctdb_sight stopped = sight(store, {-50, 0, 1}, {50, 0, 1});
  CHECK(stopped.blocked == DTC_CTDB_BLOCKED_BY_FEATURE);
  CHECK(stopped.feature == 9);
  CHECK(stopped.end.x == near(-5, 1e-9));
  CHECK(sight(store, {-50, -4, 6.9}, {50, -4, 6.9}).visibility == 0);
  CHECK(sight(store, {-50, -4, 7.1}, {50, -4, 7.1}).visibility == 1);
  CHECK(sight(store, {0, 0, 50}, {0, 0, 1}).end.z == near(7, 1e-9));
  CHECK(sight(store, {-2, 0, 1}, {2, 0, 1}).visibility == 1);
  CHECK(ground(store, {-4.9, 0}).flags == DTC_CTDB_IS_NO_GO);

  const dtc_ctdb_opening door{{-5, 0}, 1, 2};
  house.openings = &door;
  house.opening_count = 1;
  put(store, house);
  CHECK(statistics(store).features == 1);
  CHECK(sight(store, {-50, 0, 1}, {50, 0, 1}).end.x == near(5, 1e-9));
  CHECK(sight(store, {-50, 0, 3}, {50, 0, 3}).end.x == near(-5, 1e-9));
  CHECK(ground(store, {-4.9, 0}).flags == 0);
}

TEST_CASE("foliage dims a line by the length that is in it") {
  const Handle store = store_of([](double x, double) { return x / 2; }, 60, 10);
  dtc_ctdb_feature woods = feature_of(DTC_CTDB_WOOD, 1, block);
  woods.underside = 3;
  put(store, woods);
  put(store, feature_of(DTC_CTDB_TREE, 2, {{0, 30}}));
  CHECK(sight(store, {0, -20, 5}, {0, 20, 5}).visibility == near(std::exp(-0.1 * 10), 1e-9));
  CHECK(sight(store, {0, -20, 2}, {0, 20, 2}).visibility == 1);
  // The canopy follows the slope, and passes 18 m at x = 0. A line is lifted by 1 mm.
  CHECK(sight(store, {-20, 0, 17.999}, {20, 0, 17.999}).visibility == near(std::exp(-0.1 * 5), 1e-9));
  CHECK(sight(store, {1.8, -20, 5}, {1.8, 50, 5}).visibility == near(std::exp(-0.1 * 10 - 0.5 * 4.8), 1e-9));
  CHECK(sight(store, {0, 0, 99}, {0, 0, 0}).visibility == near(std::exp(-0.1 * 15), 1e-9));
  CHECK(sight(store, {0, 0, 99}, {0, 0, 0}).blocked == DTC_CTDB_NOT_BLOCKED);
}

TEST_CASE("lines among random obstacles agree with a walk that asks what covers each place") {
  const Handle store = store_of(level_ground);
  Dice dice(4);
  for (std::uint64_t id = 1; id <= 25; ++id) {
    const Vec2 centre{dice(-45, 45), dice(-45, 45)};
    std::vector<dtc_vec2> points(id % 2 == 0 ? 5 : 1 + id % 3);
    for (dtc_vec2& point : points) point = {centre.x + dice(-12, 12), centre.y + dice(-12, 12)};
    dtc_ctdb_feature hedge = feature_of(DTC_CTDB_OBSTACLE, id, points);
    hedge.width = id % 2 == 0 ? 0 : dice(1, 4);
    hedge.extinction = 0.1;
    put(store, hedge);
    double worst = 0;
    for (int ray = 0; ray < 8; ++ray) {
      const Vec2 from = centre + Vec2{dice(-14, 14), dice(-14, 14)};
      const Vec2 along = centre + Vec2{dice(-14, 14), dice(-14, 14)} - from;
      double metres = 0;
      for (int i = 0; i < 1000; ++i)
        metres += ground(store, from + along * ((i + 0.5) / 1000)).feature == id ? length(along) / 1000 : 0;
      const double seen = sight(store, with_z(from, 0.5), with_z(from + along, 0.5)).visibility;
      worst = std::max(worst, std::abs(-std::log(seen) / 0.1 - metres));
    }
    CHECK(worst < 0.1);
    ok(dtc_ctdb_remove_feature(store.get(), id));
  }
}

TEST_CASE("a feature that is refused leaves the old one") {
  const Handle store = store_of(level_ground);
  put(store, feature_of(DTC_CTDB_BUILDING, 1, block));
  const auto refused = [&](const auto& spoil, const char* words, dtc_status status = DTC_INVALID_ARGUMENT) {
    dtc_ctdb_feature feature = feature_of(DTC_CTDB_WATER, 1, block);
    spoil(feature);
    check_status(dtc_ctdb_put_feature(store.get(), &feature), status, words);
    CHECK(ground(store, {0, 0}).feature_kind == DTC_CTDB_BUILDING);
  };
  const std::size_t three = 3;
  const dtc_ctdb_opening gap{{0, 0}, -1, 1};
  const std::vector<dtc_vec2> lost{{0, 0}, {1, 0}, {no_height, 0}};
  const std::vector<dtc_vec2> many(1000);
  refused([](auto& f) { f.id = 0; }, "id may not be zero");
  refused([](auto& f) { f.kind = 6; }, "'kind' is 6");
  refused([](auto& f) { f.point_count = 2; }, "an outline 3");
  refused([](auto& f) { f.points = nullptr; }, "'points' is null");
  refused([](auto& f) { f.width = -1; }, "width");
  refused([](auto& f) { f.height = no_height; }, "height");
  refused([](auto& f) { f.underside = 1; }, "underside");
  refused([](auto& f) { f.extinction = -1; }, "extinction");
  refused([&](auto& f) { f.part_sizes = &three, f.part_count = 1; }, "add up to its 4 points");
  refused([&](auto& f) { f.openings = &gap, f.opening_count = 1; }, "opening");
  refused([&](auto& f) { f = feature_of(DTC_CTDB_WATER, 1, lost); }, "has the point");
  ok(dtc_ctdb_set_memory_limit(store.get(), statistics(store).bytes + 1000));
  refused([&](auto& f) { f = feature_of(DTC_CTDB_WATER, 1, many); }, "memory_limit", DTC_LIMIT_EXCEEDED);
}

TEST_CASE("the core's features go into the store, and their damage follows") {
  const Handle store = store_of(level_ground);
  Feature tree{.id = 1,
               .kind = FeatureKind::tree,
               .points = {{0, 0}},
               .width = 4,
               .height = 10,
               .crown_base = 3,
               .extinction = 0.25};
  Feature fence{
      .id = 2, .form = FeatureForm::line, .points = {{20, -9}, {20, 9}}, .width = 0.4, .height = 2.5};
  Feature house{.id = 3,
                .kind = FeatureKind::building,
                .form = FeatureForm::area,
                .points = {{-9, 20}, {9, 20}, {9, 40}, {-9, 40}},
                .holes = {{{-2, 28}, {2, 28}, {0, 32}}},
                .height = 8};
  must(ctdb::put_features(store.get(), must(features_from({tree, fence, house})), around({}, 60)));
  CHECK(sight(store, {-9, 0, 5}, {30, 0, 5}).visibility == near(std::exp(-1), 1e-9));
  CHECK(sight(store, {-9, 0, 1}, {30, 0, 1}).feature == 2);
  CHECK(sight(store, {-20, 25, 5}, {20, 25, 5}).feature == 3);
  CHECK(ground(store, {0, 29}).feature == 0);

  tree.state = {.destroyed = true, .fall_direction = std::numbers::pi};
  fence.state.breaches = {{{20, 0}, 2, 2}};
  house.state.destroyed = true;
  for (const Feature& damaged : {tree, fence, house}) must(ctdb::put_feature(store.get(), damaged));
  CHECK(sight(store, {-9, 0, 5}, {30, 0, 5}).visibility == 1);
  CHECK(ground(store, {-9, 0}).feature_kind == DTC_CTDB_OBSTACLE);
  CHECK(sight(store, {-9, 0, 1}, {30, 0, 1}).visibility == 1);
  CHECK(sight(store, {-9, 0, 2.2}, {30, 0, 2.2}).feature == 2);
  CHECK(sight(store, {-20, 25, 5}, {20, 25, 5}).visibility == 1);
  CHECK(sight(store, {-20, 25, 0.5}, {20, 25, 0.5}).feature == 3);

  fence.state.destroyed = true;
  for (int twice = 0; twice < 2; ++twice) must(ctdb::put_feature(store.get(), fence));
  CHECK(ids_in(store, everywhere) == std::vector<std::uint64_t>{1, 3});
  tree.points.clear();
  CHECK(ctdb::put_feature(store.get(), tree).is(ErrorCode::invalid_argument));
}

}  // namespace dtc::test
