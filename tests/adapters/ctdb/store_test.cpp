#include "tests/adapters/ctdb/stores.hpp"
#include "tests/support/databases.hpp"

namespace dtc::test {
namespace {

dtc_ctdb_placement placed(const Handle& store, dtc_vec2 at, double heading, double ceiling = no_height) {
  dtc_ctdb_vehicle vehicle = by(dtc_ctdb_default_vehicle);
  vehicle.at = at;
  vehicle.yaw = heading;
  vehicle.ceiling = ceiling;
  dtc_ctdb_placement placement;
  ok(dtc_ctdb_place_vehicle(store.get(), &vehicle, &placement, sizeof placement));
  return placement;
}

}  // namespace

TEST_CASE("posts give the surface of a height array, whichever way its squares are split, voids included") {
  for (const double northward : {3.0, -3.0}) {
    Dice dice(5);
    HeightArray array{{10, northward > 0 ? 0.0 : 210.0}, {2, northward}, 81, 71};
    for (std::size_t i = 0; i < array.columns * array.rows; ++i)
      array.heights.push_back(static_cast<float>(dice.one_in(30) ? no_height : dice(100, 110)));
    const SupplyHeights supply = must(heights_from(array));
    const Handle store = must(ctdb::build({{{10, 0}, {170, 210}}, Vec2{2, 3}, supply}));
    CHECK(statistics(store).posts == 81 * 71);
    CHECK(statistics(store).patches == 5 * 5);

    std::vector<Vec2> places(20'000);
    for (Vec2& place : places) place = {dice(5, 175), dice(-5, 215)};
    std::vector<double> heights(places.size());
    must(supply(places, heights));
    CHECK(worst_difference(store, places, heights) < 1e-9);
  }
}

TEST_CASE("the rim, and the edge of a void, have their elevation") {
  const Handle store = store_of([](double x, double) { return x > 5 ? no_height : x; }, 20, 10);
  CHECK(elevation(store, {0, 3}) == 0);
  CHECK(elevation(store, {-20, 20}) == -20);
  CHECK(std::isnan(elevation(store, {0.001, 3})));
  CHECK(std::isnan(elevation(store, {-20.001, 3})));
}

TEST_CASE("among overlapping triangles the ground is the one that a core chooses") {
  Database database;
  database.add(lattice({-20, -20}, 5, 8, 8, [](double x, double) { return x / 64; }));
  database.add(lattice({-9, -9}, 6, 1, 1, [](double, double) { return 0.25; }));  // A road.
  database.add(lattice({-6, -6}, 12, 1, 1, [](double, double) { return 6; }));    // A deck.
  database.add({facet({0, 0, -9}, {0, 19, -9}, {19, 0, -9})});                    // A block's underside.
  const Handle store = store_of(database.triangles, around({}, 20));
  CHECK(statistics(store).triangles == database.triangles.size());
  Core core = must(create_core());
  must(core.set_command(must(triangles_from(database.triangles))));
  Dice dice(1);
  for (int i = 0; i < 2000; ++i) {
    const Vec2 at{dice(-20, 20), dice(-20, 20)};
    REQUIRE(elevation(store, at) == near(must(core.height(at)), 1e-9));
  }
  CHECK(elevation(store, {-8, -8}) == 0.25);
}

TEST_CASE("a store of posts and triangles has a deck that a vehicle can stand on") {
  const Handle store = must(
      ctdb::build({around({}, 30), Vec2{10, 10}, heights_from(level_ground),
                   must(triangles_from(lattice({-6, -6}, 12, 1, 1, [](double, double) { return 6; })))}));
  CHECK(placed(store, {0, 0}, 1).position.z == 0);
  CHECK(placed(store, {0, 0}, 1, 7).position.z == 6);
  double under = 0;
  check_status(dtc_ctdb_elevation_under(store.get(), {0, 0, -1}, &under), DTC_NO_GROUND, "no ground");
}

TEST_CASE("a place has the soil of the nearest post, with that soil's attributes") {
  const Core core = must(create_core());
  const SoilId clay = must(core.find_soil("heavy-clay"));
  const SupplyProfiles profiles([&](std::span<const Vec2> at, std::span<SoilProfile> found) {
    for (std::size_t i = 0; i < at.size(); ++i) {
      if (at[i].x > 5) found[i].strata[0].soil = clay;
    }
  });
  const Handle store =
      must(ctdb::build({around({}, 30), Vec2{10, 10}, heights_from(level_ground), {}, profiles}));
  CHECK(ground(store, {4.9, 0}).soil == must(core.soil({0, 0})));
  CHECK(ground(store, {5.1, 0}).soil == clay);

  dtc_ctdb_attributes attributes;
  ok(dtc_ctdb_get_attributes(store.get(), clay, &attributes, sizeof attributes));
  attributes.flags = DTC_CTDB_IS_NO_GO | 1U << 20U;
  attributes.wetness = 0.75;
  ok(dtc_ctdb_set_attributes(store.get(), clay, &attributes));
  CHECK(ground(store, {30, 30}).flags == attributes.flags);
  CHECK(ground(store, {30, 30}).wetness == 0.75);
  CHECK(ground(store, {30, 30}).material == material::clay);
  CHECK(ground(store, {0, 0}).flags == 0);
  CHECK(placed(store, {4, 0}, 0).flags == attributes.flags);
}

TEST_CASE("a vehicle lies in the plane of a slope, at any heading") {
  const Handle store = store_of([](double x, double y) { return x / 4 - y / 8; }, 32, 8);
  const Vec3 normal = normalized({-0.25, 0.125, 1});
  for (const double angle : {0.0, 0.7, 2.0, -2.5}) {
    const dtc_ctdb_placement placement = placed(store, {4, 2}, angle);
    const Basis axes = basis_of(std::bit_cast<Quaternion>(placement.orientation));
    CHECK(placement.position.z == near(0.75, 1e-8));
    CHECK(length(std::bit_cast<Vec3>(placement.normal) - normal) < 1e-8);
    CHECK(length(axes.z - normal) < 1e-8);
    CHECK(std::atan2(axes.x.y, axes.x.x) == near(angle, 1e-8));
    CHECK(std::sin(placement.pitch) == near(axes.x.z, 1e-8));
  }
  CHECK(placed(store, {4, 2}, 0).roll < 0);
}

TEST_CASE("a vehicle bridges a narrow ditch, tilts along it, and sits in a pit") {
  const Handle ditch = store_of([](double x, double) { return std::abs(x) < 1 ? -1.4 : 0; }, 10, 0.25);
  CHECK(placed(ditch, {0, 0}, 0).position.z == 0);
  CHECK(placed(ditch, {0, 0}, 0).pitch == 0);
  CHECK(placed(ditch, {1.4, 0}, std::numbers::pi / 2).roll == near(-std::atan(1.4 / 2.8), 1e-6));

  Joined joined(store_of(level_ground));
  must(joined.core.order(FightingPosition{{0, 0}, {50, 0}, 9, 7, 1}));
  joined.catch_up();
  CHECK(placed(joined.store, {0, 0}, 0).position.z == near(-1, 0.05));
}

TEST_CASE("an edit with one fault changes nothing") {
  const Handle store = store_of(level_ground, 5, 10);
  std::uint64_t removed[] = {0, 1};
  dtc_ctdb_polygon inserted[] = {{70, {{-5, -5, 2}, {5, -5, 2}, {5, 5, 2}}},
                                 {71, {{-5, -5, 2}, {-5, 5, 2}, {5, 5, 2}}}};
  const auto edit = [&](std::size_t removals) {
    return dtc_ctdb_edit(store.get(), removed, removals, inserted, 2);
  };
  SUBCASE("none") {
    ok(edit(2));
    CHECK(elevation(store, {3, 0}) == 2);
    CHECK(elevation(store, {-3, 0}) == 2);
    check_status(edit(2), DTC_STALE_ID, "no polygon 0");
    check_status(edit(0), DTC_INVALID_ARGUMENT, "polygon 70 already");
    ok(dtc_ctdb_clear_microterrain(store.get()));
  }
  SUBCASE("an id that is unknown, or removed twice") {
    for (const std::uint64_t id : {9, 0}) {
      removed[1] = id;
      check_status(edit(2), DTC_STALE_ID, "to remove");
    }
  }
  SUBCASE("an id that is in use, or inserted twice") {
    for (const std::uint64_t id : {1, 70}) {
      inserted[1].id = id;
      check_status(edit(1), DTC_INVALID_ARGUMENT, "already");
    }
  }
  SUBCASE("NaN") {
    inserted[1].corners[2].y = no_height;
    check_status(edit(2), DTC_INVALID_ARGUMENT, "polygon 71 has a coordinate");
  }
  SUBCASE("a soil") {
    inserted[1].soil = 5000;
    check_status(edit(2), DTC_INVALID_ARGUMENT, "soil 5000");
  }
  CHECK(elevation(store, {3, 0}) == 0);
  CHECK(statistics(store).microterrain == 0);
}

TEST_CASE("a store that cannot be built says why") {
  ctdb::Inputs inputs{around({}, 100), {}, heights_from(level_ground)};
  const auto refuses = [&](ErrorCode code, const char* words) {
    check_error(ctdb::build(inputs), code, words);
  };
  SUBCASE("no terrain") {
    inputs.heights = {};
    refuses(ErrorCode::invalid_argument, "'heights', 'triangles' or both");
  }
  SUBCASE("bounds") {
    for (const Box2& bounds : {Box2{}, everywhere, around({no_height, 0}, 1)}) {
      inputs.bounds = bounds;
      refuses(ErrorCode::invalid_argument, "'bounds'");
    }
  }
  SUBCASE("spacing") {
    inputs.spacing = {1, 0};
    refuses(ErrorCode::invalid_argument, "spacing.y");
  }
  SUBCASE("patches") {
    inputs.patch_posts = 0;
    refuses(ErrorCode::invalid_argument, "patch_posts");
  }
  SUBCASE("too many posts") {
    inputs.bounds = around({}, 1e9);
    inputs.spacing = {0.01, 0.01};
    refuses(ErrorCode::limit_exceeded, "memory_limit is 268435456");
  }
  SUBCASE("too many triangles") {
    inputs.triangles = must(triangles_from(inputs.heights, 2));
    inputs.memory_limit = 100'000;
    refuses(ErrorCode::limit_exceeded, "the triangles would bring the store to");
  }
  SUBCASE("two triangles with one id") {
    inputs.triangles =
        must(triangles_from({facet({}, {1, 0, 0}, {0, 1, 0}), facet({}, {2, 0, 0}, {0, 1, 0})}));
    refuses(ErrorCode::command_failed, "the id of another");
  }
  SUBCASE("a command that fails or waits") {
    inputs.heights = SupplyHeights([](auto, auto) -> Status { return Error{ErrorCode::bad_file, "tile 7"}; });
    refuses(ErrorCode::bad_file, "tile 7");
    inputs.heights = SupplyHeights([](auto, auto) { return pending(); });
    refuses(ErrorCode::pending, "pending");
  }
  SUBCASE("a soil") {
    inputs.profiles = SupplyProfiles([](auto, std::span<SoilProfile> all) { all[0].strata[0].soil = 4000; });
    refuses(ErrorCode::command_failed, "a soil below 1024");
  }
}

TEST_CASE("each call refuses a null pointer, an impossible size and a bad value by name") {
  const Handle handle = store_of(level_ground);
  dtc_ctdb* const store = handle.get();
  const CCore core;
  const auto refused = [](dtc_status status, const char* words) {
    check_status(status, DTC_INVALID_ARGUMENT, words);
  };
  dtc_ctdb* made = store;
  double number = 0;
  dtc_view_id view;
  dtc_ctdb_ground soil;
  dtc_ctdb_sight seen;
  dtc_ctdb_placement placement;
  dtc_ctdb_vehicle vehicle = by(dtc_ctdb_default_vehicle);
  const dtc_ctdb_attributes soaked{sizeof soaked, 0, 0, 2};
  const dtc_box2 area{{0, 0}, {1, 1}};

  refused(dtc_ctdb_default_settings(nullptr, 8), "'settings' is null");
  refused(dtc_ctdb_create(nullptr, &made), "'settings' is null");
  CHECK(made == nullptr);
  dtc_ctdb_destroy(nullptr);
  refused(dtc_ctdb_get_statistics(store, nullptr, 8), "'statistics' is null");
  refused(dtc_ctdb_set_memory_limit(nullptr, 1), "'store' is null");
  check_status(dtc_ctdb_set_memory_limit(store, 1), DTC_LIMIT_EXCEEDED, "memory_limit of 1");
  refused(dtc_ctdb_supply_ground(nullptr, core), "'store' is null");
  refused(dtc_ctdb_supply_ground(store, nullptr), "'core' is null");
  refused(dtc_ctdb_attach(nullptr, core, nullptr, &view), "'store' is null");
  refused(dtc_ctdb_attach(store, nullptr, nullptr, &view), "'core' is null");
  refused(dtc_ctdb_attach(store, core, nullptr, nullptr), "is null");
  refused(dtc_ctdb_base_polygons(store, area, nullptr, nullptr), "'take' is null");
  refused(dtc_ctdb_base_polygons(store, {{2, 0}, {1, 1}}, [](auto, auto) { return 0; }, nullptr), "'area'");
  check_status(dtc_ctdb_base_polygons(
                   store, area, [](auto, auto) { return dtc_fail(DTC_BUSY, "later"); }, nullptr),
               DTC_BUSY, "later");
  refused(dtc_ctdb_edit(store, nullptr, 1, nullptr, 0), "'removed' is null");
  refused(dtc_ctdb_edit(store, nullptr, 0, nullptr, 1), "'inserted' is null");
  refused(dtc_ctdb_clear_microterrain(nullptr), "'store' is null");
  refused(dtc_ctdb_get_attributes(store, 1024, nullptr, 8), "'soil' is 1024");
  refused(dtc_ctdb_set_attributes(store, 0, &soaked), "wetness");
  refused(dtc_ctdb_default_feature(0, nullptr, 8), "'feature' is null");
  refused(dtc_ctdb_put_feature(store, nullptr), "'feature' is null");
  refused(dtc_ctdb_remove_feature(nullptr, 1), "'store' is null");
  refused(dtc_ctdb_features(store, area, nullptr, nullptr), "'take' is null");
  refused(dtc_ctdb_elevation(store, {0, 0}, nullptr), "'elevation' is null");
  refused(dtc_ctdb_elevation(store, {no_height, 0}, &number), "'at'");
  refused(dtc_ctdb_elevations(store, nullptr, &number, 1), "'at' is null");
  refused(dtc_ctdb_elevation_under(store, {0, 0, no_height}, &number), "'at'");
  refused(dtc_ctdb_soil(store, {0, 0}, &soil, 0), "the size of 'ground'");
  check_status(dtc_ctdb_soil(store, {99, 0}, &soil, sizeof soil), DTC_NO_GROUND, "outside");
  vehicle.at.x = 59;
  check_status(dtc_ctdb_place_vehicle(store, &vehicle, &placement, sizeof placement), DTC_NO_GROUND,
               "outside");
  vehicle.width = 0;
  refused(dtc_ctdb_place_vehicle(store, &vehicle, &placement, sizeof placement), "width");
  refused(dtc_ctdb_intervisibility(store, {}, {infinity, 0, 0}, &seen, sizeof seen), "'to'");
  refused(dtc_ctdb_exposure(store, {}, {}, 1, -1, &number), "height");
  refused(dtc_ctdb_exposure(store, {}, {}, 1, 1, nullptr), "'share' is null");
}

TEST_CASE("a struct from an older header is filled only to its size") {
  dtc_ctdb_ground found{.elevation = 9, .soil = 77};
  ok(dtc_ctdb_soil(store_of(level_ground).get(), {0, 0}, &found, offsetof(dtc_ctdb_ground, soil)));
  CHECK(found.elevation == 0);
  CHECK(found.soil == 77);
}

}  // namespace dtc::test
