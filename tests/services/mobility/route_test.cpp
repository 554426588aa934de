#include <set>

#include "services/mobility/frontier.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/countryside.hpp"
#include "tests/support/dice.hpp"

namespace dtc::test {
namespace {

using enum FeatureKind;

/// Where a route first crosses a line of constant x.
double crossing_of(const PlannedRoute& route, double x) {
  for (std::size_t i = 1; i < route.points.size(); ++i) {
    const Vec2 a = route.points[i - 1];
    const Vec2 b = route.points[i];
    if ((a.x < x) != (b.x < x)) return std::lerp(a.y, b.y, (x - a.x) / (b.x - a.x));
  }
  return no_height;
}

double closest_approach(const PlannedRoute& route, Vec2 place) {
  double closest = infinity;
  for (std::size_t i = 1; i < route.points.size(); ++i) {
    const Vec2 leg = route.points[i] - route.points[i - 1];
    const Vec2 offset = place - route.points[i - 1];
    closest =
        std::min(closest, length(offset - leg * std::clamp(dot(offset, leg) / dot(leg, leg), 0.0, 1.0)));
  }
  return closest;
}

}  // namespace

TEST_CASE("the open list gives the least cost first, whether that is near the last, far beyond or below it") {
  mobility::Frontier frontier(0.1F);
  std::set<std::pair<float, std::uint32_t>> sorted;
  const auto none_done = [](std::uint32_t) { return false; };
  Dice dice(4);
  float last = 0;
  int wrong = 0;
  for (std::uint32_t number = 0; number < 20'000 || !sorted.empty(); ++number) {
    if (number < 20'000) {
      const auto cost =
          static_cast<float>(std::abs(last + dice(-0.1, 1) * dice.one_of({0.01, 1, 40, 200, 1e12})));
      frontier.push(cost, number);
      sorted.emplace(cost, number);
      if (dice(0, 1) < 0.5) continue;
    }
    const auto least = sorted.extract(sorted.begin()).value();
    last = least.first;
    wrong += frontier.has_under(last, none_done) ? 1 : 0;
    wrong += frontier.pop() == least.second ? 0 : 1;
  }
  CHECK(wrong == 0);
  CHECK(!frontier.has_under(1e30F, none_done));
}

TEST_CASE("on open ground a route is straight, and costs its length over the speed") {
  Countryside land("rock");
  const PlannedRoute route = plan_one(land.mobility, {land.add("truck"), {-98.75, 1.25}, {101.25, 1.25}});
  CHECK(route.points == std::vector<Vec2>{{-98.75, 1.25}, {101.25, 1.25}});
  CHECK(route.cost == near(200 / 6.0, 1e-3));
  CHECK(route.length == 200);
  CHECK(plan_one(land.mobility, {land.add("tank"), {3, 4}, {3, 4}}).cost == 0);
}

TEST_CASE("routes cost within 5 % of a full-grid Dijkstra, and are found exactly where it finds one") {
  Countryside land("sandy-loam", rolling_height, {.operative_squares = 4000});
  land.supply(rolling_features(1400));
  must(land.mobility.set_command(fence(800)));
  const NodeWindow window{-320, -320, 640, 640};
  const auto place = [](std::size_t node) {
    const std::size_t row = node / 640;
    return Vec2{static_cast<double>(node % 640) - 319.5, static_cast<double>(row) - 319.5} * 2.5;
  };
  Dice dice(5);
  const auto some_node = [&] {
    return static_cast<std::size_t>(dice(100, 540)) * 640 + static_cast<std::size_t>(dice(100, 540));
  };
  for (const char* name : {"truck", "tank", "soldier"}) {
    const MoverId mover = land.add(name);
    std::vector<NodeCosts> costs(std::size_t{640} * 640);
    must(land.mobility.costs(mover, window, costs));
    double worst = 0;
    int found = 0;
    for (int start = 0; start < 3; ++start) {
      const std::size_t from = some_node();
      const std::vector<double> least = least_costs(costs, window, from);
      for (int goal = 0; goal < 40; ++goal) {
        const std::size_t to = some_node();
        const PlannedRoute route = plan_one(land.mobility, {mover, place(from), place(to), 1600});
        CHECK((route.outcome == RouteOutcome::found) == (least[to] < infinity));
        if (route.outcome != RouteOutcome::found) continue;
        ++found;
        CHECK(route.cost >= least[to] * 0.9999);
        worst = std::max(worst, route.cost / least[to]);
      }
    }
    MESSAGE(std::string(name), ": at worst ", worst, " of the least cost, over ", found, " routes");
    CHECK(found > 60);
    CHECK(worst < 1.05);
  }
}

TEST_CASE("a ditch narrower than the nodes' spacing cuts a route, and only its squares are surveyed again") {
  Countryside land;
  const RouteRequest request{.mover = land.add("truck"), .from = {-150, 1}, .to = {150, 1}, .watch = true};
  const PlannedRoute first = plan_one(land.mobility, request);
  const PlannedRoute driven = plan_one(land.mobility, request);
  const PlannedRoute tank =
      plan_one(land.mobility, {.mover = land.add("tank"), .from = {-150, 1}, .to = {150, 1}, .watch = true});
  must(land.mobility.set_progress(driven.id, {40, 0}));
  std::vector<RouteCut> cuts;
  PlannedRoute second;
  must(land.mobility.set_command(RoutesCut([&](std::span<const RouteCut> heard) {
    cuts.insert(cuts.end(), heard.begin(), heard.end());
    second = plan_one(land.mobility, request);
    CHECK(land.mobility.check_routes().is(ErrorCode::busy));
  })));

  const std::uint64_t before = land.mobility.statistics().squares_surveyed;
  land.dig(Trench{{2000, 0}, {2000, 5}});
  must(land.mobility.check_routes());
  CHECK(plan_one(land.mobility, {request.mover, request.from, request.to}).points == first.points);
  CHECK(land.mobility.statistics().squares_surveyed == before);

  land.dig(Trench{{20, -15}, {20, 25}, 1, 1.2});  // Between the nodes at 18.75 and 21.25.
  must(land.mobility.check_routes());
  must(land.mobility.check_routes());
  REQUIRE(cuts.size() == 1);
  CHECK(cuts[0].route == first.id);
  CHECK(cuts[0].at.x == near(17, 3));
  CHECK(first.points.at(cuts[0].leg).x <= cuts[0].at.x);
  CHECK(first.points.at(cuts[0].leg + 1).x > cuts[0].at.x);
  CHECK(crossing_of(second, 20) == near(-18, 3));
  CHECK(land.mobility.statistics().squares_surveyed - before < 20);
  CHECK(land.mobility.remove_route(first.id).is(ErrorCode::stale_id));
  must(land.mobility.remove_route(tank.id));

  must(land.core.reset({{0, -30}, {40, 40}}));
  settle(land.core);
  CHECK(plan_one(land.mobility, request).cost == near(first.cost, 1e-3));
}

TEST_CASE("a river is crossed at its bridge, whose loss leaves the goal unreachable") {
  Countryside land("rock", [](double x, double) { return std::abs(x) < 6 ? -4 : 0; });
  Feature bridge = strip(2, road, {{-20, 110}, {20, 130}}, 3);
  bridge.bridge = true;
  land.put({strip(1, water, {{0, -5000}, {0, 5000}}, 12), bridge});
  RouteRequest request{land.add("truck"), {-100, 0}, {100, 0}, 200};
  CHECK(crossing_of(plan_one(land.mobility, request), 0) == near(120, 2));
  request.max_expansions = 5;
  CHECK(plan_one(land.mobility, request).outcome == RouteOutcome::gave_up);
  CHECK(plan_one(land.mobility, {request.mover, request.from, request.to, 20}).outcome ==
        RouteOutcome::unreachable);
  land.damage(2, {.destroyed = true});
  CHECK(plan_one(land.mobility, {request.mover, request.from, request.to, 200}).outcome ==
        RouteOutcome::unreachable);
  CHECK(plan_one(land.mobility, {request.mover, {0, 0}, request.to}).outcome == RouteOutcome::start_blocked);
  CHECK(plan_one(land.mobility, {request.mover, request.to, {1, 0}}).outcome == RouteOutcome::goal_blocked);
  CHECK(plan_one(land.mobility, {request.mover, request.to, {1, 0}, 50, 15}).points.back().x == near(8, 2));
}

TEST_CASE("a goal that is walled in is unreachable at once in an endless world, until the wall is breached") {
  Countryside land;
  land.put({strip(1, obstacle, {{-30, -30}, {30, -30}, {30, 30}, {-30, 30}, {-30, -30}}, 0.2, 3)});
  const MoverId tank = land.add("tank");
  CHECK(plan_one(land.mobility, {tank, {50'000, 0}, {0, 0}, 50'000}).outcome == RouteOutcome::unreachable);
  CHECK(land.mobility.statistics().squares_surveyed < 200);
  land.damage(1, {.breaches = {{{30, 12}, 5, 3}}});
  CHECK(crossing_of(plan_one(land.mobility, {tank, {200, 0}, {0, 0}}), 30) == near(12, 1));
}

TEST_CASE("a walker enters a building by its door, however that lies among the nodes") {
  Dice dice(2);
  Countryside land;
  const MoverId soldier = land.add("soldier");
  const MoverId truck = land.add("truck");
  for (int turn = 0; turn < 40; ++turn) {
    const Vec2 middle{dice(-3, 3), dice(-3, 3)};
    const double angle = dice(0, 7);
    const Vec2 x = Vec2{std::cos(angle), std::sin(angle)} * 7;
    const Vec2 y = left_of(x);
    Feature house = block(1, building, {}, 6);
    house.points = {middle + x + y, middle - x + y, middle - x - y, middle + x - y};
    house.entrances = {{middle + x}};
    land.put({house});
    const PlannedRoute route = plan_one(land.mobility, {soldier, {-30, 5}, middle, 40});
    CHECK(route.outcome == RouteOutcome::found);
    CHECK(closest_approach(route, middle + x) < 0.3);
    CHECK(plan_one(land.mobility, {truck, {-30, 5}, middle}).outcome == RouteOutcome::goal_blocked);
  }
}

TEST_CASE("the host's cost of movement steers routes, and small caches and budgets change nothing") {
  Countryside land("rock", {}, {.operative_squares = 2, .strategic_squares = 8});
  RouteRequest request{land.add("tank"), {-100, 0}, {100, 0}, 100};
  must(land.mobility.set_command(
      MovementCost([&](MoverId, std::span<const Movement> moves, std::span<double> costs) {
        CHECK(land.mobility.forget().is(ErrorCode::busy));
        for (std::size_t i = 0; i < moves.size(); ++i) {
          if (length(moves[i].to) < 30) costs[i] = infinity;
        }
      })));
  const PlannedRoute route = plan_one(land.mobility, request);
  CHECK(std::abs(crossing_of(route, 0)) == near(32, 2));
  CHECK(land.mobility.statistics().operative_squares == 2);
  CHECK(land.mobility.statistics().strategic_squares <= 8);
  must(land.mobility.forget());
  request.max_new_squares = 3;
  int calls = 1;
  while (plan_one(land.mobility, request).outcome == RouteOutcome::pending && calls < 100) ++calls;
  CHECK(calls == near(10, 7));

  must(land.mobility.set_command(
      MovementCost([](MoverId, std::span<const Movement>, std::span<double> costs) { costs[0] = -1; })));
  PlannedRoute failed;
  check_error(land.mobility.plan({&request, 1}, {&failed, 1}), ErrorCode::command_failed, "movement cost");
  must(land.mobility.set_command(MovementCost()));
  CHECK(crossing_of(plan_one(land.mobility, {request.mover, request.from, request.to}), 0) == near(0, 1.3));
}

}  // namespace dtc::test
