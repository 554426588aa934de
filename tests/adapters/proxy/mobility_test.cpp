#include "tests/adapters/proxy/served.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/countryside.hpp"

namespace dtc::test {
namespace {

/// The routes of a soldier round a wall, through its breach, and round a ditch.
std::vector<std::vector<Vec2>> routes_on(Core core) {
  must(core.set_command(must(features_from({strip(1, FeatureKind::obstacle, {{0, -20}, {0, 20}}, 0.3, 2)}))));
  Mobility mobility = must(connect_mobility(core));
  const RouteRequest request{
      must(mobility.add_mover(must(standard_mover("soldier")))), {-28.75, 1.25}, {31.25, 1.25}, 30};
  std::vector<std::vector<Vec2>> routes;
  const auto length_and_screen = [&] {
    settled(core);
    const PlannedRoute route = plan_one(mobility, request);
    routes.push_back(route.points);
    Sighting sighting;
    must(mobility.sight(std::array{SightLine{{-9, 1.25, 1.5}, {9, 1.25, 1.5}}}, {&sighting, 1}));
    return std::pair(route.length, sighting.feature);
  };

  const auto [round_wall, wall] = length_and_screen();
  CHECK(round_wall > 70);
  CHECK(wall == 1);
  must(core.ram(std::array{RammingHull{{0, 1.25}}}));
  const auto [through_breach, nothing] = length_and_screen();
  CHECK(through_breach == near(60, 2));
  CHECK(nothing == 0);
  must(core.order(Trench{{15, -12}, {15, 12}, 2}));
  CHECK(length_and_screen().first > 65);
  return routes;
}

}  // namespace

TEST_CASE(
    "mobility on a remote core, blocking or pipelined, follows a breach and a ditch as on a local one") {
  const Settings settings{.strata = {{"heavy-clay"}}};
  const auto expected = routes_on(must(create_core(settings)));
  for (const proxy::Mode mode : {proxy::Mode::blocking, proxy::Mode::pipelined}) {
    const Served served;
    CHECK(routes_on(served.connect(settings, mode)) == expected);
  }
}

}  // namespace dtc::test
