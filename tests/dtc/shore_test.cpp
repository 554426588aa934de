// What the sea means to the soil, the snow, mobility and smoke.

#include "tests/dtc/seaside.hpp"
#include "tests/support/countryside.hpp"
#include "tests/support/winter.hpp"

namespace dtc::test {
namespace {

constexpr Wheel tyre{0.5, 0.35};

/// It rises eastward by 1 in 50 from the water's edge at x = 0, and there is no ground west of 1 km.
double beach(double x, double /*y*/) {
  return x < -1000 ? no_height : x / 50;
}

struct Strand : Seaside {
  explicit Strand(const HeightFunction& ground = beach) : Seaside(ground) { flood(0); }

  void flood(double level, double fade = 0, bool frozen = false) {
    SeaState state = open_sea(0);
    state.level = level;
    state.frozen = frozen;
    must(sea.set_state(state, fade));
  }
  MoverId add(std::string_view name, double fording) {
    Mover mover = must(standard_mover(name));
    mover.fording = fording;
    return must(mobility.add_mover(mover));
  }
  Going going(MoverId mover, double from, double to) {
    const Stretch stretch{{from, 0}, {to, 0}};
    Going found;
    must(mobility.going(mover, {&stretch, 1}, {&found, 1}));
    return found;
  }
  Visibility sight(const SightLine& line) {
    Sighting found;
    must(mobility.sight({&line, 1}, {&found, 1}));
    return found.visibility;
  }

  Mobility mobility = must(connect_mobility(core));
};

TEST_CASE("a vehicle fords the sea as deep as it fords a lake, and as slowly") {
  Strand strand;
  const MoverId tank = strand.add("tank", 1);
  CHECK(strand.going(tank, 20, -49).hindrance == Hindrance::none);
  CHECK(strand.going(tank, 20, -51).hindrance == Hindrance::water);
  CHECK(strand.going(tank, -1100, -1110).hindrance == Hindrance::water);

  Strand shallows([](double, double) { return -0.5; });
  const MoverId wader = shallows.add("tank", 1);
  const double in_the_sea = shallows.going(wader, 0, 20).speed;
  must(shallows.sea.drain());
  const double on_land = shallows.going(wader, 0, 20).speed;
  Feature lake = block(1, FeatureKind::water, around({}, 100), 0);
  lake.depth = 0.5;
  must(shallows.core.put_features({&lake, 1}));
  must(shallows.core.set_command(SupplyConditions(
      [](std::span<const Vec2>, std::span<Condition> all) { std::ranges::fill(all, Condition{1, 0}); })));
  CHECK(in_the_sea == within_percent(shallows.going(wader, 0, 20).speed, 1e-6));
  CHECK(in_the_sea < on_land / 2);
}

TEST_CASE("a bridge crosses the sea, and a road that is none is flooded") {
  Strand strand([](double x, double /*y*/) { return std::abs(x) < 20 ? -3 : 1; });
  const MoverId truck = strand.add("truck", 0.8);
  Feature road = strip(1, FeatureKind::road, {{-60, 0}, {60, 0}}, 8);
  must(strand.core.put_features({&road, 1}));
  CHECK(strand.going(truck, -10, 10).hindrance == Hindrance::water);
  road.bridge = true;
  must(strand.core.put_features({&road, 1}));
  CHECK(strand.going(truck, -40, 40).hindrance == Hindrance::none);
}

TEST_CASE("a boat needs its draught of the sea, and finds its way round an island") {
  Strand strand;
  const MoverId boat = strand.add("boat", 0.6);
  CHECK(strand.going(boat, -1200, -31).hindrance == Hindrance::none);
  CHECK(strand.going(boat, -100, -29).hindrance == Hindrance::aground);
  strand.flood(0, 0, true);
  CHECK(strand.going(boat, -100, -50).hindrance == Hindrance::ice);

  // The bed is 0.6 m down at 46 m from the middle.
  Strand island([](double x, double y) { return 4 - std::hypot(x, y) / 10; });
  const PlannedRoute route = plan_one(island.mobility, {island.add("boat", 0.6), {-100, 0}, {100, 0}, 80});
  REQUIRE(route.outcome == RouteOutcome::found);
  // Two tangents, and the arc between them.
  const double shortest = 2 * std::sqrt(100 * 100 - 46 * 46) + 2 * 46 * std::asin(0.46);
  CHECK(route.length > shortest - 1);
  CHECK(route.length < 1.1 * shortest);
}

TEST_CASE("a rising tide cuts a route over the flats, at a replica that has no sea of its own") {
  const HeightFunction flats = [](double, double) { return 0; };
  Strand strand(flats);
  Countryside replica("dry-sand", flats);
  must(replica.core.set_command(Clock([&](double& now) { now = strand.clock; })));
  connect(strand.core, replica.core);
  Mover tank = must(standard_mover("tank"));
  tank.fording = 1;
  const MoverId id = must(replica.mobility.add_mover(tank));
  REQUIRE(plan_one(replica.mobility, {id, {0, 0}, {30, 0}, 5, 0, true}).outcome == RouteOutcome::found);
  double cut_at = no_height;
  must(replica.mobility.set_command(RoutesCut([&](std::span<const RouteCut> cuts) {
    CHECK(cuts[0].hindrance == Hindrance::water);
    cut_at = strand.sea.summary().level;
  })));
  strand.flood(2, 600);
  for (int i = 0; i < 120; ++i) {
    strand.pass(5);
    must(strand.core.flush());
    must(replica.core.update(5));
    must(replica.mobility.check_routes());
  }
  // The core follows a tide by steps of 0.1 m, and this one rises by up to 0.04 m in a frame.
  CHECK(cut_at > 1);
  CHECK(cut_at < 1.15);
}

TEST_CASE("a line of sight counts from the sea's level, and does not pass under it") {
  Strand strand;
  CHECK(strand.sight({{-1200, 0, 2}, {-300, 0, 2}, true}) == Visibility::clear);
  CHECK(strand.sight({{20, 0, 2}, {-300, 0, -3}}) == Visibility::behind_ground);
  must(strand.sea.drain());
  CHECK(strand.sight({{20, 0, 2}, {-300, 0, -3}}) == Visibility::clear);
  CHECK(strand.sight({{-1200, 0, 2}, {-300, 0, 2}, true}) == Visibility::no_ground);
}

TEST_CASE("a wheel sinks into the sea's bed as into saturated soil, and raises no dust there") {
  Strand strand([](double /*x*/, double y) { return y < 0 ? -0.3 : 0.3; });
  CHECK(strand.condition({0, -10}).wetness == 1);
  CHECK(strand.condition({0, 10}).wetness == 0);
  Core soaked = core_on("dry-sand");
  must(soaked.set_command(SupplyConditions(
      [](std::span<const Vec2>, std::span<Condition> all) { std::ranges::fill(all, Condition{1, 0}); })));
  const double wading = drive(strand.core, tyre, 5000, {0, -10}, {3, -10}).sinkage;
  CHECK(wading == within_percent(drive(soaked, tyre, 5000, {0, -10}, {3, -10}).sinkage, 1));
  CHECK(wading > 1.2 * drive(strand.core, tyre, 5000, {0, 10}, {3, 10}).sinkage);

  for (const double y : {-10, 10}) {
    const EntityReport truck{.id = y < 0 ? 1U : 2U, .at = {0, y}, .velocity = {10, 0}};
    must(strand.air.report({&truck, 1}));
    strand.run(1, 2);
    CHECK((strand.mass(PhenomenonKind::dust) > 0) == (y > 0));
  }
  must(strand.core.reset());
  CHECK(strand.condition({0, -10}).wetness == 0);
}

TEST_CASE("no snow lies under the sea, and a frozen one bears snow, wheels and routes") {
  Strand strand;
  must(strand.core.set_snow(even_snow(0.1) + "sun = 0"));
  CHECK(must(strand.core.snow({50, 0})).depth == near(0.1, 1e-9));
  CHECK(must(strand.core.snow({-200, 0})).depth == 0);
  const MoverId tank = strand.add("tank", 1);
  CHECK(strand.going(tank, 20, -200).hindrance == Hindrance::water);

  strand.flood(0, 0, true);
  CHECK(must(strand.core.snow({-200, 0})).height == near(0.1, 1e-9));
  CHECK(strand.going(tank, 20, -200).hindrance == Hindrance::none);
  const Reaction on_ice = drive(strand.core, tyre, 5000, {-200, 0}, {-197, 0});
  CHECK(on_ice.ice == IceContact::bears);
  CHECK(on_ice.position.z == near(0.55, 0.05));

  must(strand.core.set_snow(""));
  CHECK(strand.going(tank, 20, -200).hindrance == Hindrance::ice);
}

TEST_CASE("waves come back when a sea thaws under snow") {
  Seaside seaside([](double, double) { return -50; });
  must(seaside.core.set_snow(even_snow(0.1)));
  SeaState state{.wind = Vec2{8, 0}, .coast = {around({}, 100), 10}, .frozen = true};
  must(seaside.sea.set_state(state));
  seaside.pass(1);
  CHECK(seaside.water({}).presence == WaterPresence::frozen);
  state.frozen = false;
  must(seaside.sea.set_state(state));
  seaside.pass(1);
  CHECK(seaside.water({}).presence == WaterPresence::open);
}

TEST_CASE("smoke drifts over the sea, and not down to its bed") {
  Strand strand([](double x, double /*y*/) { return x < 0 ? 0 : -x / 5; });
  must(strand.air.send(breeze(5)));
  const EffectId id = must(strand.air.start({.source = tracer(), .at = {-10, 0, 0}}));
  strand.run(60, 30);
  const Vec3 centre = centre_of_mass(must(strand.air.phenomenon(id)));
  CHECK(centre.x > 50);
  CHECK(centre.z >= 0);
}

}  // namespace
}  // namespace dtc::test
