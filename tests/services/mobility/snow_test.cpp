#include "tests/services/mobility/winterland.hpp"

namespace dtc::test {

TEST_CASE("a walker in snow has Pandolf's speed and fatigue for the print that a boot leaves") {
  Winterland land("depth = 0.5");
  // A boot of 29.7 kPa spreads to 14.0 kPa over a bed of 0.248 m, and packs the 100 kg/m2 to 403 kg/m3.
  CHECK(land.tread({0.3, 0.11}, {0, 50}).sinkage == near(0.252, 0.005));
  // So the factor is 1.3 + 0.08 x 25.2 = 3.316, and 500 W = 132.5 W + 3.316 x 100 x 1.5 V^2.
  const MoverId soldier = land.add("soldier");
  const Going fresh = land.going(soldier, eastward);
  CHECK(fresh.speed == near(0.8596, 0.001));
  CHECK(fresh.power == near(500, 0.01));
  CHECK(land.going(soldier, {eastward.from, eastward.to, 1}).speed == near(0.799, 0.001));  // At 450 W.
  std::array fatigue{0.0};
  must(
      exert(must(standard_mover("soldier")), std::array{Exertion{fresh.power, 1000 / fresh.speed}}, fatigue));
  CHECK(fatigue[0] == near(50 * 1163.3 / 600'000, 1e-4));

  land.snow("depth = 0.5\ndensity = 600");
  CHECK(land.going(soldier, eastward).speed == near(1.3728, 0.001));  // No print, and a factor of 1.3.
  land.snow("");
  CHECK(land.going(soldier, eastward).speed == near(1.5, 1e-9));
}

TEST_CASE("a tank bogs down where its tracks' resistance is over their traction, unless all crawl") {
  double before = infinity;
  for (const double depth : {0.2, 0.6, 1.0, 1.5, 2.5}) {
    CAPTURE(depth);
    const std::string rules = "depth = " + std::to_string(depth);
    Winterland land(rules);
    const Reaction track = land.drive_tank(12, [](double gone) { return Vec2{gone, 50}; });
    CHECK((track.resistance > track.traction) == (depth > 1.2));
    const MoverId tank = land.add("tank");
    CHECK(land.going(tank, eastward).hindrance == (depth > 1.2 ? Hindrance::snow : Hindrance::none));
    land.snow(rules + "\nalways_crawl = true");
    const double speed = land.going(tank, eastward).speed;
    CHECK(speed > 0.1);
    CHECK(speed < before);
    CHECK((speed <= 1) == (depth > 1.2));
    before = speed;
  }
}

TEST_CASE("snow that stops a car bears a carrier on tracks, and both if it is dense") {
  Winterland land("depth = 0.8");
  CHECK(land.hindrance("car", eastward) == Hindrance::snow);
  CHECK(land.hindrance("tracked-carrier", eastward) == Hindrance::none);
  land.snow("depth = 0.8\ndensity = 450");
  CHECK(land.hindrance("car", eastward) == Hindrance::none);
}

TEST_CASE("a hill that a truck climbs in summer is too slippery under snow") {
  Winterland land("", [](double x, double /*y*/) { return 0.28 * x; });
  const Stretch across{{0, -15}, {0, 15}};
  CHECK(land.hindrance("truck", eastward) == Hindrance::none);
  CHECK(land.hindrance("truck", across) == Hindrance::none);
  land.snow("depth = 0.1\ndensity = 600");  // CRREL's traction on packed snow is 0.248.
  CHECK(land.hindrance("truck", eastward) == Hindrance::slope);
  CHECK(land.hindrance("truck", across) == Hindrance::side_slope);
  CHECK(land.hindrance("soldier", eastward) == Hindrance::none);
}

TEST_CASE("a truck takes the ploughed road, and cuts the corner in summer") {
  for (const double width : {3.0, 7.0}) {
    CAPTURE(width);
    Winterland land("");
    Feature road = strip(1, FeatureKind::road, {{-100, 0}, {7, 130}, {100, 0}}, width);
    road.speed_limit = 8;
    land.put({road});
    const RouteRequest request{land.add("truck"), {-100, 0}, {100, 0}, 150};
    CHECK(plan_one(land.mobility, request).length < 205);
    land.snow("depth = 0.6");
    const PlannedRoute route = plan_one(land.mobility, request);
    CHECK(std::ranges::max(route.points, {}, &Vec2::y).y > 115);
    // 328 m at 0.6 of the limit, and up to 8 % more for the eight headings.
    CHECK(route.cost == within_percent(328 / 4.8, 9));
    // Ruts on the road change little.
    land.drive_tank(160, [](double gone) { return Vec2{-100, 0} + Vec2{107, 130} * (gone / 168.37); });
    CHECK(plan_one(land.mobility, request).cost == within_percent(route.cost, 8));
    land.snow("depth = 0.6\nplough = \"none\"");
    CHECK(plan_one(land.mobility, request).length < 205);
  }
}

TEST_CASE("a wall is passed once the snow that bears the mover buries it") {
  Winterland land("depth = 0");
  land.put({strip(1, FeatureKind::obstacle, {{0, -40}, {0, 40}}, 0.4, 0.8)});
  CHECK(land.hindrance("truck", eastward) == Hindrance::obstacle);
  land.snow("depth = 0.9\ndensity = 80\nalways_crawl = true");  // It packs to 0.15 m.
  CHECK(land.hindrance("truck", eastward) == Hindrance::obstacle);
  land.snow("depth = 0.5\ndensity = 600");  // 0.3 m stand out, and the truck climbs 0.45.
  const MoverId truck = land.add("truck");
  const double open = land.going(truck, {{-15, 60}, {15, 60}}).speed;
  CHECK(land.going(truck, eastward).speed > 0);
  CHECK(land.going(truck, eastward).speed < 0.9 * open);
  land.snow("depth = 0.9\ndensity = 600");
  CHECK(land.going(truck, eastward).speed == near(open, 1e-6));

  land.watch("truck", eastward);
  must(land.core.add_snow(-0.3));
  CHECK(land.cut() == Hindrance::none);
  must(land.core.add_snow(-0.4));
  CHECK(land.cut() == Hindrance::obstacle);
}

TEST_CASE("a trench that is full of snow is crossed if that bears the mover") {
  Countryside land;
  land.dig(Trench{{0, -20}, {0, 20}, 2, 1.5});
  const MoverId truck = land.add("truck");
  const auto is_closed = [&] {
    const Hindrance cause = land.going(truck, eastward).hindrance;
    return cause == Hindrance::gap || cause == Hindrance::step;
  };
  CHECK(is_closed());
  std::vector<double> heights;
  for (int post = -200; post <= 200; ++post)
    heights.push_back(must(land.core.sample({0.1 * post, 0.3})).height);
  const double top = std::ranges::max(heights);
  double density = 0;
  const SupplySnow level([&](std::span<const Vec2> at, std::span<SnowLayer> layers) {
    for (std::size_t i = 0; i < at.size(); ++i) {
      const double post = std::clamp(10 * at[i].x + 200, 0.0, 399.0);
      const auto west = static_cast<std::size_t>(post);
      layers[i] = {top - std::lerp(heights[west], heights[west + 1], post - std::floor(post)), density};
    }
  });
  must(land.core.set_snow("always_crawl = true"));
  CHECK(is_closed());
  density = 600;
  must(land.core.set_command(level));
  CHECK(land.going(truck, eastward).hindrance == Hindrance::none);
  density = 80;
  must(land.core.set_command(level));
  CHECK(is_closed());
}

TEST_CASE(
    "winter cuts a watched route, and a change of the snow near one feature keeps the costs elsewhere") {
  Winterland land("");
  land.watch("car", eastward);
  land.snow("depth = 0.1");
  CHECK(land.cut() == Hindrance::none);
  const std::uint64_t cached = land.mobility.statistics().operative_squares;
  land.put({block(1, FeatureKind::building, around({500, 0}, 5), 5)});
  settle(land.core);
  CHECK(land.cut() == Hindrance::none);
  CHECK(cached > 0);
  CHECK(land.mobility.statistics().operative_squares == cached);
  must(land.core.add_snow(1));
  CHECK(land.cut() == Hindrance::snow);
}

TEST_CASE("snow hides one who lies down in it") {
  Winterland land("");
  const SightLine to_head{{-100, 0, 1.7}, {0, 0, 0.3}, true};
  CHECK(land.sight(to_head).visibility == Visibility::clear);
  land.snow("depth = 1\ndensity = 80");
  CHECK(land.sight(to_head).visibility == Visibility::clear);  // On top of it.
  const Sighting buried = land.sight({{-100, 0, 2}, {0, 0, 0}});
  CHECK(buried.visibility == Visibility::behind_ground);
  CHECK(buried.distance == near(50, 0.1));
  const double sinkage = land.tread(footprint(Posture::prone), {}).sinkage;
  REQUIRE(sinkage > 0.4);
  const Sighting sunk = land.sight(to_head);
  CHECK(sunk.visibility == Visibility::behind_ground);
  CHECK(sunk.distance == near(100 * 1.7 / (1.4 + sinkage), 1));  // Where the line meets the open snow.
  CHECK(land.sight({to_head.from, {0, 0, 0.9}, true}).visibility == Visibility::clear);
}

TEST_CASE("a plough's bank hides one who lies behind it") {
  Winterland land("depth = 0.5");
  const SightLine line{{60, 0, 0.3}, {-8, 0, 0.3}, true};
  CHECK(land.sight(line).visibility == Visibility::clear);
  land.plough({0, -15}, 30);
  const Sighting sighting = land.sight(line);
  CHECK(sighting.visibility == Visibility::behind_ground);
  CHECK(sighting.distance == near(62, 1.5));
}

TEST_CASE("the snow on a roof hides what the bare roof did not") {
  Winterland land("");
  land.put({block(1, FeatureKind::building, around({}, 5), 6)});
  const auto over = [&](double z) { return land.sight({{-30, 0, z}, {30, 0, z}}).visibility; };
  CHECK(over(6.3) == Visibility::clear);
  land.snow("depth = 0.4");
  CHECK(over(6.3) == Visibility::behind_feature);
  CHECK(over(6.5) == Visibility::clear);
}

}  // namespace dtc::test
