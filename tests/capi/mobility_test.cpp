// mobility.h beside <dtc/mobility.hpp>, on one core.

#include <dtc/mobility.h>
#include <dtc/snow.h>

#include <bit>

#include "capi/handles.hpp"
#include "tests/capi/c_host.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/countryside.hpp"

namespace dtc::test {
namespace {

struct Both {
  Both() {
    must(own.set_command(heights_from([](double x, double y) { return std::sin(x / 20) + 0.02 * y; })));
    Feature copse = block(3, FeatureKind::wood, {{-30, 20}, {-20, 40}}, 9);
    copse.extinction = 0.1;
    must(own.put_features(std::array{block(1, FeatureKind::building, around({}, 6), 5), copse,
                                     strip(2, FeatureKind::road, {{-60, -20}, {60, -20}}, 5)}));
    ok(dtc_connect_mobility(core, nullptr, &c));
  }
  Both(const Both&) = delete;
  Both& operator=(const Both&) = delete;
  ~Both() { dtc_destroy_mobility(c); }

  std::pair<dtc_mover_id, MoverId> add(const char* name) {
    dtc_mover mover;
    dtc_mover_id id{};
    ok(dtc_find_standard_mover(name, &mover, sizeof mover));
    ok(dtc_add_mover(c, &mover, &id));
    return {id, must(cpp.add_mover(must(standard_mover(name))))};
  }

  CCore core;
  Core& own = static_cast<dtc_core*>(core)->core;
  Mobility cpp = must(connect_mobility(own));
  dtc_mobility* c = nullptr;
};

dtc_status keep(void* to, const dtc_route* route) {
  auto& kept = *static_cast<PlannedRoute*>(to);
  kept = {static_cast<RouteOutcome>(route->outcome),
          {},
          route->cost,
          route->length,
          std::bit_cast<RouteId>(route->id)};
  for (const dtc_vec2 point : std::span(route->points, route->point_count))
    kept.points.push_back({point.x, point.y});
  return DTC_OK;
}

dtc_route_request across() {
  dtc_route_request request = by(dtc_default_route_request);
  request.from = {-50, 1};
  request.to = {50, 1};
  request.watch = 1;
  return request;
}

TEST_CASE("sight through C is sight through C++") {
  Both both;
  const std::array<dtc_sight_line, 3> lines{
      {{{-40, 0, 2}, {40, 0, 2}, 1}, {{-40, 30, 3}, {0, 30, 3}, 1}, {{0, 50, 3}, {60, 50, -9}}}};
  std::array<dtc_sighting, 3> found{};
  ok(dtc_sight(both.c, lines.data(), found.data(), 3, sizeof found[0]));
  CHECK(found[0].visibility == DTC_VISIBILITY_BEHIND_FEATURE);
  CHECK(found[1].visibility == DTC_VISIBILITY_CLEAR);
  CHECK(found[2].visibility == DTC_VISIBILITY_BEHIND_GROUND);
  for (std::size_t i = 0; i < 3; ++i) {
    const SightLine line{std::bit_cast<Vec3>(lines[i].from), std::bit_cast<Vec3>(lines[i].to), i < 2};
    Sighting expected;
    must(both.cpp.sight({&line, 1}, {&expected, 1}));
    CHECK(found[i].distance == expected.distance);
    CHECK(found[i].feature == expected.feature);
    CHECK(found[i].transmittance == expected.transmittance);
  }
}

TEST_CASE("each standard mover has the same going and costs through C") {
  Both both;
  REQUIRE(dtc_standard_mover_count() == 7);
  for (std::size_t i = 0; i < 7; ++i) {
    dtc_mover mover;
    ok(dtc_get_standard_mover(i, &mover, sizeof mover));
    const auto [id, own_id] = both.add(mover.name);
    const std::array<dtc_stretch, 2> stretches{{{{-20, 0}, {20, 0}}, {{-40, -30}, {-10, 30}, 0.5}}};
    std::array<dtc_going, 2> goings{};
    std::array<Going, 1> expected;
    ok(dtc_get_going(both.c, id, stretches.data(), goings.data(), 2, sizeof goings[0]));
    must(both.cpp.going(own_id, std::array{Stretch{{-40, -30}, {-10, 30}, 0.5}}, expected));
    CHECK(goings[0].hindrance ==
          (mover.gait == DTC_GAIT_AFLOAT ? DTC_HINDRANCE_AGROUND : DTC_HINDRANCE_BUILDING));
    CHECK(goings[1].speed == expected[0].speed);
    CHECK(goings[1].power == expected[0].power);

    std::array<dtc_node_costs, 120> costs{};
    std::array<NodeCosts, 120> own_costs;
    ok(dtc_get_costs(both.c, id, {-5, -10, 10, 12}, costs.data(), costs.size()));
    must(both.cpp.costs(own_id, {-5, -10, 10, 12}, own_costs));
    using Bytes = std::array<std::byte, sizeof costs>;
    CHECK(std::bit_cast<Bytes>(costs) == std::bit_cast<Bytes>(own_costs));
  }
}

TEST_CASE("a route through C is steered by the host's costs and cut by a wall, as through C++") {
  Both both;
  const auto [id, own_id] = both.add("truck");
  const auto shun_roads = [](void*, dtc_mover_id, const dtc_movement* moves, double* costs,
                             size_t count) -> dtc_status {
    for (size_t i = 0; i < count; ++i) costs[i] *= moves[i].on_road ? 10 : 1;
    return DTC_OK;
  };
  const dtc_route_request request = across();
  PlannedRoute by_road;
  PlannedRoute route;
  ok(dtc_plan_route(both.c, id, &request, keep, &by_road));
  ok(dtc_remove_route(both.c, std::bit_cast<dtc_route_id>(by_road.id)));
  ok(dtc_set_movement_cost(both.c, shun_roads, nullptr, sizeof(dtc_movement)));
  must(both.cpp.set_command(
      MovementCost([](MoverId, std::span<const Movement> moves, std::span<double> costs) {
        for (std::size_t i = 0; i < moves.size(); ++i) costs[i] *= moves[i].on_road ? 10 : 1;
      })));
  ok(dtc_plan_route(both.c, id, &request, keep, &route));
  const PlannedRoute expected =
      plan_one(both.cpp, {.mover = own_id, .from = {-50, 1}, .to = {50, 1}, .watch = true});
  CHECK(route.outcome == RouteOutcome::found);
  CHECK(route.cost > by_road.cost);
  CHECK(route.points == expected.points);
  CHECK(route.cost == expected.cost);
  CHECK(route.length == expected.length);

  dtc_route_cut cut{};
  RouteCut own_cut;
  const auto keep_cut = [](void* to, const dtc_route_cut* cuts, size_t count) -> dtc_status {
    *static_cast<dtc_route_cut*>(to) = cuts[count - 1];
    return DTC_OK;
  };
  ok(dtc_set_routes_cut(both.c, keep_cut, &cut, sizeof cut));
  must(both.cpp.set_command(RoutesCut([&](std::span<const RouteCut> cuts) { own_cut = cuts[0]; })));
  must(both.own.put_features(std::array{strip(4, FeatureKind::obstacle, {{30, -40}, {30, 40}}, 1, 2)}));
  ok(dtc_check_routes(both.c));
  must(both.cpp.check_routes());
  CHECK(cut.hindrance == DTC_HINDRANCE_OBSTACLE);
  CHECK(std::bit_cast<RouteId>(cut.route) == route.id);
  CHECK(std::bit_cast<Vec2>(cut.at) == own_cut.at);
  CHECK(cut.leg == own_cut.leg);
}

TEST_CASE("through C, winter stops a boat and a car, and its ice bears a soldier but not a tank") {
  Both both;
  must(both.own.set_command(SupplyHeights{}));
  must(both.own.put_features(std::array{block(5, FeatureKind::water, {{180, -100}, {220, 100}}, 0)}));
  const auto hindrance = [&](const char* mover, const dtc_stretch& stretch) {
    dtc_going going{};
    ok(dtc_get_going(both.c, both.add(mover).first, &stretch, &going, 1, sizeof going));
    return going.hindrance;
  };
  const dtc_stretch on_lake{{190, 0}, {210, 0}};
  const dtc_stretch on_land{{100, 0}, {120, 0}};
  CHECK(hindrance("boat", on_lake) == DTC_HINDRANCE_NONE);
  CHECK(hindrance("boat", on_land) == DTC_HINDRANCE_AGROUND);
  CHECK(hindrance("soldier", on_lake) == DTC_HINDRANCE_WATER);
  CHECK(hindrance("car", on_land) == DTC_HINDRANCE_NONE);

  const char rules[] = "depth = 0.8\nice = 0.2";  // It bears 3.5 x 20 x 20 kg.
  ok(dtc_set_snow(both.core, rules, sizeof rules));
  CHECK(hindrance("boat", on_lake) == DTC_HINDRANCE_ICE);
  CHECK(hindrance("soldier", on_lake) == DTC_HINDRANCE_NONE);
  CHECK(hindrance("tank", on_lake) == DTC_HINDRANCE_ICE);
  CHECK(hindrance("car", on_land) == DTC_HINDRANCE_SNOW);
}

TEST_CASE("a walker through C spends what Pandolf's equation says, and tires") {
  dtc_mover soldier;
  ok(dtc_find_standard_mover("soldier", &soldier, sizeof soldier));
  double rate = 0;
  ok(dtc_metabolic_rate(&soldier, 1.34, 0.1, 1, &rate));
  CHECK(rate == near(870.8, 0.05));
  const dtc_exertion march{soldier.sustainable_power + 300, soldier.reserve / 600};
  double fatigue = 0;
  ok(dtc_exert(&soldier, &march, &fatigue, 1));
  CHECK(fatigue == near(0.5, 1e-12));
  check_status(dtc_metabolic_rate(&soldier, -1, 0, 1, &rate), DTC_INVALID_ARGUMENT, "speed");
  soldier.gait = DTC_GAIT_TRACKS;
  check_status(dtc_metabolic_rate(&soldier, 1, 0, 1, &rate), DTC_INVALID_ARGUMENT, "does not walk");
}

TEST_CASE("mobility through C refuses bad values by name, and outlives its core") {
  Both both;
  const dtc_mover_id truck = both.add("truck").first;
  dtc_mover mover = by(dtc_default_mover);
  mover.gait = 4;
  check_status(dtc_validate_mover(&mover), DTC_INVALID_ARGUMENT, "'gait' is 4");
  check_status(dtc_get_standard_mover(7, &mover, sizeof mover), DTC_INVALID_ARGUMENT, "no mover 7");
  check_status(dtc_find_standard_mover("tnak", &mover, sizeof mover), DTC_INVALID_ARGUMENT, "'tank'");
  dtc_sight_line line{.reserved = 1};
  dtc_sighting sighting;
  check_status(dtc_sight(both.c, &line, &sighting, 1, sizeof sighting), DTC_INVALID_ARGUMENT, "reserved");
  dtc_node_costs costs;
  check_status(dtc_get_costs(both.c, truck, {0, 0, 2, 2}, &costs, 1), DTC_INVALID_ARGUMENT, "room for 1");

  const dtc_route_request request = across();
  const auto refuse = [](void*, const dtc_route*) { return dtc_fail(DTC_LIMIT_EXCEEDED, "too long"); };
  check_status(dtc_plan_route(both.c, truck, &request, refuse, nullptr), DTC_LIMIT_EXCEEDED, "too long");
  dtc_mobility_statistics counts{};
  ok(dtc_get_mobility_statistics(both.c, &counts, sizeof counts));
  CHECK(counts.watched_routes == 0);
  CHECK(counts.features == 3);

  dtc_mobility_settings settings = by(dtc_default_mobility_settings);
  settings.node_spacing = 0;
  dtc_mobility* other = both.c;
  check_status(dtc_connect_mobility(both.core, &settings, &other), DTC_INVALID_ARGUMENT, "node_spacing");
  CHECK(other == nullptr);
  settings.size = 0;
  check_status(dtc_connect_mobility(both.core, &settings, &other), DTC_INVALID_ARGUMENT, "give its sizeof");
  ok(dtc_connect_mobility(CCore(), nullptr, &other));
  check_status(dtc_check_routes(other), DTC_STALE_ID, "has been destroyed");
  dtc_destroy_mobility(other);
}

}  // namespace
}  // namespace dtc::test
