#include <utility>

#include "services/mobility/source.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/countryside.hpp"

namespace dtc::test {
namespace {

using enum FeatureKind;

constexpr Stretch east{{-15, 0.3}, {15, 0.3}};
constexpr Stretch north{{0.3, -15}, {0.3, 15}};

/// Level rock with a ditch from south to north. It is made of changes alone, so that no spoil is in the way.
class Ditch final : public mobility::Source {
 public:
  explicit Ditch(double width) : width_(width) {}

  std::span<const Soil> soils() const override { return {&rock_, 1}; }
  double spacing() const override { return 0.05; }
  Result<mobility::News> news() override { return std::exchange(news_, {}); }
  Status heights(std::span<const Vec2> /*at*/, std::span<double> all) const override {
    std::ranges::fill(all, 0.0);
    return {};
  }
  Status samples(std::span<const Vec2> /*at*/, std::span<GroundSample> all) const override {
    std::ranges::fill(all, GroundSample{Presence::ground, 0});
    return {};
  }
  Status read_changes(const PostBox& box, std::span<double> changes) const override {
    const std::size_t columns = box.max.x - box.min.x + 1;
    for (std::size_t i = 0; i < changes.size(); ++i) {
      const double x = 0.05 * (box.min.x + static_cast<int>(i % columns)) + 0.01;
      changes[i] = x > -0.05 && x < width_ - 0.05 ? -1.5 : 0;
    }
    return {};
  }
  Status conditions(std::span<const Vec2> /*at*/, std::span<Condition> /*all*/) const override { return {}; }
  Result<std::vector<Feature>> features(const Box2& /*area*/) const override {
    return std::vector<Feature>();
  }
  Winter winter() const override { return {}; }
  Status snow(std::span<const Vec2> /*at*/, std::span<SnowSample> /*all*/) const override {
    return Error{ErrorCode::internal, "snow was asked for in summer"};
  }

 private:
  double width_;
  Soil rock_ = sure(standard_soil("rock"));
  mobility::News news_{{{{-2, -200}, {100, 200}}}};
};

}  // namespace

TEST_CASE("wet clay bears a carrier on tracks and not a truck, until it freezes or has a road") {
  Countryside land("wet-lean-clay");
  const MoverId truck = land.add("truck");
  CHECK(land.going(land.add("tracked-carrier"), east).speed > 1);
  CHECK(land.going(truck, east).hindrance == Hindrance::soft_soil);
  CHECK(land.going(truck, east).speed == 0);
  Feature lane = strip(1, road, {north.from, north.to}, 4);
  lane.speed_limit = 10;
  land.put({lane});
  CHECK(land.going(truck, north).speed == near(10, 1e-9));
  must(land.core.set_command(SupplyConditions(
      [](std::span<const Vec2>, std::span<Condition> all) { std::ranges::fill(all, Condition{1, 0.45}); })));
  CHECK(land.going(truck, {{10, 0}, {30, 0}}).speed == near(6, 1e-9));
}

TEST_CASE("a vehicle's speed on sand is its power over Bekker's resistance") {
  Countryside land("dry-sand");
  const Mover cart{.mass = 4000, .contact_width = 0.25, .contact_length = 0.4, .power = 10'000};
  // p = 98.1 kPa and k = 1,532.4 kN/m^3.1, so z = 0.0822 m, and two ruts take 2 b p z / 2.1 = 1,920 N.
  CHECK(land.going(must(land.mobility.add_mover(cart)), east).speed ==
        within_percent(10'000 / (1920 + 785.0), 0.2));
}

TEST_CASE("slopes slow and stop a vehicle, along its way and across it") {
  const auto on_slope = [](double slope, const Stretch& stretch, const char* soil = "rock") {
    Countryside land(soil, [=](double x, double) { return slope * x; });
    return land.going(land.add("truck"), stretch);
  };
  CHECK(on_slope(0.5, east).speed == within_percent(170e3 / (14'000 * 9.80665 * 0.52), 0.1));
  CHECK(on_slope(-0.5, east).speed > on_slope(0.5, east).speed);
  CHECK(on_slope(0.62, east).hindrance == Hindrance::slope);
  CHECK(on_slope(0.55, east, "dry-sand").hindrance == Hindrance::slope);
  CHECK(on_slope(0.28, north).hindrance == Hindrance::none);
  CHECK(on_slope(0.32, north).hindrance == Hindrance::side_slope);
  CHECK(on_slope(no_height, east).hindrance == Hindrance::no_ground);
}

TEST_CASE("a ditch stops what cannot span it") {
  const auto across = [](double width, const char* mover) {
    Mobility mobility = must(detail::MobilityMaker::create(std::make_unique<Ditch>(width), {}));
    Going going;
    must(mobility.going(must(mobility.add_mover(must(standard_mover(mover)))), {&east, 1}, {&going, 1}));
    return going;
  };
  CHECK(across(0.4, "truck").hindrance == Hindrance::none);
  CHECK(across(0.8, "truck").hindrance == Hindrance::gap);
  CHECK(across(0.8, "soldier").hindrance == Hindrance::none);
  CHECK(across(2.6, "tank").hindrance == Hindrance::none);
  CHECK(across(2.6, "tank").speed < 0.9 * across(0, "tank").speed);
  CHECK(across(3.1, "tank").hindrance == Hindrance::gap);
}

TEST_CASE("a step in the undisturbed ground is seen when its detail is asked for") {
  Countryside land("rock", [](double x, double) { return x > 0.6 ? 0.8 : 0; }, {.base_step = 0.25});
  CHECK(land.going(land.add("truck"), east).hindrance == Hindrance::step);
  CHECK(land.going(land.add("tank"), east).hindrance == Hindrance::none);
}

TEST_CASE("water, woods, trees and walls stop some movers and slow others") {
  Countryside land;
  const std::array movers{land.add("soldier"), land.add("truck"), land.add("tank")};
  const auto passing = [&](const Feature& feature) {
    land.put({feature});
    std::string passed;
    for (std::size_t i = 0; i < movers.size(); ++i) {
      if (land.going(movers[i], east).hindrance == Hindrance::none) passed += "SLT"[i];
    }
    return passed;
  };
  Feature brook = strip(1, water, {north.from, north.to}, 2);
  CHECK(passing(brook) == "T");
  brook.width = 6;
  CHECK(passing(brook).empty());
  brook.depth = 1;
  CHECK(passing(brook) == "ST");
  Feature thicket = block(1, wood, around({}, 8), 10);
  thicket.trunk_spacing = 2;
  CHECK(passing(thicket) == "ST");
  thicket.trunk = 0.5;
  CHECK(passing(thicket) == "S");
  thicket.state.breaches = {{{}, 30}};
  CHECK(passing(thicket) == "SLT");
  Feature pine{.id = 1, .kind = tree, .points = {{0, 6}}, .width = 4, .height = 12, .trunk = 0.6};
  CHECK(passing(pine) == "SLT");
  pine.state = {.destroyed = true, .fall_direction = -std::numbers::pi / 2};
  CHECK(passing(pine) == "ST");
  Feature wall = strip(1, obstacle, {north.from, north.to}, 0.3, 2);
  CHECK(passing(wall).empty());
  wall.state.breaches = {{{0, 0.3}, 3}};
  CHECK(passing(wall) == "SL");
}

TEST_CASE("a walker spends what Pandolf's equation says, tires and recovers") {
  Mover soldier = must(standard_mover("soldier"));
  // 120 + 12.5 + 100 (1.5 x 1.34^2), and on a 10 % grade 100 (0.35 x 1.34 x 10) more.
  CHECK(metabolic_rate(soldier, 1.34, 0, 1) == near(401.8, 0.05));
  CHECK(metabolic_rate(soldier, 1.34, 0.1, 1) == near(870.8, 0.05));
  soldier.power = 401.84;
  soldier.sustainable_power = 282.5;
  Countryside street("pavement");
  const MoverId walker = must(street.mobility.add_mover(soldier));
  CHECK(street.going(walker, east).speed == near(1.34, 1e-4));
  CHECK(street.going(walker, east).power == near(401.84, 0.01));
  CHECK(street.going(walker, {east.from, east.to, 1}).speed == near(1, 1e-4));
  Countryside dunes("dry-sand");
  CHECK(dunes.going(must(dunes.mobility.add_mover(soldier)), east).speed ==
        near(1.34 / std::sqrt(2.1), 1e-4));

  std::array fatigues{0.0, 0.9, 0.5};
  must(exert(soldier, std::array<Exertion, 3>{{{582.5, 1000}, {582.5, 1000}, {132.5, 4000}}}, fatigues));
  CHECK(fatigues[0] == near(0.5, 1e-12));
  CHECK(fatigues[1] == 1);
  CHECK(fatigues[2] == near(0.5 / std::numbers::e, 1e-12));
  check_error(exert(must(standard_mover("tank")), {}, {}), ErrorCode::invalid_argument, "does not walk");
  check_error(exert(soldier, std::array{Exertion{-1, 1}}, {fatigues.data(), 1}), ErrorCode::invalid_argument,
              "power");
}

}  // namespace dtc::test
