#include <dtc/simulated_link.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/countryside.hpp"

namespace dtc::test {
namespace {

using enum FeatureKind;

constexpr Vec2 spot{0, 1.25};  // On a row of nodes.
constexpr SightLine across{{-28.75, spot.y, 1.5}, {31.25, spot.y, 1.5}};

/// Two cores with the same features, on a link that loses messages.
struct Exercise {
  explicit Exercise(const std::vector<Feature>& features) {
    for (Countryside& land : lands) {
      const SimulatedLink::End end = link.join();
      must(land.core.set_command(end.send()));
      must(land.core.set_command(end.receive()));
      land.supply(features);
    }
  }

  void agree() {
    for (int frame = 0; frame < 2000; ++frame) {
      for (Countryside& land : lands) must(land.core.update(0.1));
      link.advance(0.1);
      if (lands[0].core.statistics().pending_work == 0 &&
          must(lands[0].core.digest()) == must(lands[1].core.digest()))
        return;
    }
    FAIL("the cores never agreed");
  }

  SimulatedLink link = must(SimulatedLink::create({.loss = 0.1, .latency = 0.05}));
  std::array<Countryside, 2> lands{Countryside("rock"), Countryside("rock")};
};

}  // namespace

TEST_CASE("a wall that a blast or a hull breaches opens a sight line and a route, there and at a peer") {
  Exercise exercise({strip(1, obstacle, {{0, -40}, {0, 40}}, 0.3, 2)});
  std::vector<RouteRequest> requests;
  const auto check_all = [&](bool open) {
    for (std::size_t i = 0; i < 2; ++i) {
      INFO("core ", i, ", open: ", open);
      CHECK(exercise.lands[i].sight(across).feature == (open ? 0 : 1));
      // Round the wall's end it is 2 x 49 m or more.
      CHECK(plan_one(exercise.lands[i].mobility, requests[i]).length == (open ? near(60, 2) : near(105, 8)));
    }
  };
  for (Countryside& land : exercise.lands)
    requests.push_back({land.add("soldier"), plan(across.from), plan(across.to), 60});
  check_all(false);

  Core& core = exercise.lands[0].core;
  SUBCASE("a blast") {
    must(core.detonate({spot, 20, 1}));
  }
  SUBCASE("a hull") {
    must(core.ram(std::array{RammingHull{spot}}));
  }
  exercise.agree();
  check_all(true);

  must(core.reset());
  exercise.agree();
  check_all(false);
}

TEST_CASE(
    "breaches in a wood or a long wall drop only the costs near them, which are then as if surveyed anew") {
  Feature forest = block(1, wood, {{-100, -100}, {140, -20}}, 12);
  forest.trunk_spacing = 1.5;
  Countryside land("rock");
  land.supply({forest, strip(2, obstacle, {{-100, 20}, {140, 20}}, 3, 2)});
  constexpr NodeWindow window{-48, -48, 112, 64};  // 28 squares.
  const auto costs_of = [&](Mobility& mobility, MoverId mover) {
    std::vector<NodeCosts> nodes(std::size_t{112} * 64);
    must(mobility.costs(mover, window, nodes));
    std::vector<std::array<float, 8>> costs;
    std::ranges::transform(nodes, std::back_inserter(costs), &NodeCosts::cost);
    return costs;
  };
  const MoverId car = land.add("car");
  const auto whole = costs_of(land.mobility, car);
  const std::uint64_t surveyed = land.mobility.statistics().squares_surveyed;

  land.damage(1, {.breaches = {{{20, -60}, 9, 12}}});
  land.damage(2, {.breaches = {{{38, 20}, 9, 2}}});
  const auto breached = costs_of(land.mobility, car);
  CHECK(land.mobility.statistics().squares_surveyed - surveyed <= 6);
  CHECK((breached != whole));
  Mobility anew = must(connect_mobility(land.core));
  CHECK((breached == costs_of(anew, must(anew.add_mover(must(standard_mover("car")))))));

  for (const FeatureId id : {1, 2}) land.damage(id, {});
  CHECK((costs_of(land.mobility, car) == whole));
}

TEST_CASE("a tree that a blast or a hull fells opens a sight line and cuts a route, there and at a peer") {
  // Its trunk is too thick for a car to climb, and falls east over the car's way north.
  Exercise exercise(
      {{.id = 1, .kind = tree, .points = {spot}, .width = 3, .height = 14, .trunk = 0.3, .crown_base = 5}});
  std::vector<RouteRequest> requests;
  std::array<int, 2> cuts{};
  for (std::size_t i = 0; i < 2; ++i) {
    Countryside& land = exercise.lands[i];
    requests.push_back(
        {.mover = land.add("car"), .from = {8.75, -298.75}, .to = {8.75, 301.25}, .watch = true});
    CHECK(plan_one(land.mobility, requests[i]).length == near(600, 1e-6));
    CHECK(land.sight(across).feature == 1);
    must(land.mobility.set_command(RoutesCut([&cuts, i](std::span<const RouteCut>) { ++cuts[i]; })));
  }

  Core& core = exercise.lands[0].core;
  SUBCASE("a blast") {
    must(core.detonate({spot - Vec2{1, 0}, 20, 1}));
  }
  SUBCASE("a hull") {
    must(core.ram(std::array{RammingHull{spot - Vec2{3, 0}}}));
  }
  exercise.agree();

  for (std::size_t i = 0; i < 2; ++i) {
    INFO("core ", i);
    Countryside& land = exercise.lands[i];
    const std::uint64_t surveyed = land.mobility.statistics().squares_surveyed;
    CHECK(land.sight(across).visibility == Visibility::clear);
    must(land.mobility.check_routes());
    CHECK(cuts[i] == 1);
    NodeCosts far;
    must(land.mobility.costs(requests[i].mover, {3, 40, 1, 1}, {&far, 1}));
    CHECK(land.mobility.statistics().squares_surveyed - surveyed <= 4);
    CHECK(plan_one(land.mobility, requests[i]).length > 602);
  }
}

}  // namespace dtc::test
