#include "tests/services/sea/boatyard.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/dice.hpp"

namespace dtc::test {
namespace {

double transverse_length(double speed) {
  return 2 * std::numbers::pi * speed * speed / 9.80665;
}

/// The greatest height on a line astern, so many degrees from the track, between two distances.
double highest_on_ray(const Sea& sea, const VesselReport& vessel, double degrees, double from, double to) {
  const Vec2 astern = vessel.velocity * (-1 / length(vessel.velocity));
  std::vector<Vec2> places;
  for (int i = 0; i < 100; ++i)
    places.push_back(vessel.at +
                     (astern + left_of(astern) * std::tan(radians(degrees))) * std::lerp(from, to, i / 99.0));
  double highest = 0;
  for (const double height : heights_of(sea, places)) highest = std::max(highest, std::abs(height));
  return highest;
}

TEST_CASE("a wake is highest, and ends, 19.5 degrees from the track at any speed and size") {
  for (VesselReport vessel :
       {VesselReport{1, {}, {3, 0}, 6, 2, 0.4}, VesselReport{2, {1e6, 1e6}, {-3, 4}, 10, 3, 0.5},
        VesselReport{3, {}, {0, -12}, 12, 3, 0.6}, VesselReport{4, {}, {7, 7}, 150, 20, 7}}) {
    CAPTURE(vessel.id);
    Boatyard yard;
    yard.sail(vessel, 120);
    const double wave = transverse_length(length(vessel.velocity));
    for (const double side : {-1, 1}) {
      std::vector<double> heights;
      for (int i = 0; i < 300; ++i)
        heights.push_back(highest_on_ray(yard.sea, vessel, side * i / 10, 4 * wave, 5.5 * wave));
      const auto peak = std::ranges::max_element(heights);
      const auto edge = std::find_if(peak, heights.end(), [&](double height) { return height < *peak / 10; });
      const double peak_angle = static_cast<double>(peak - heights.begin()) / 10;
      const double edge_angle = static_cast<double>(edge - heights.begin()) / 10;
      MESSAGE("highest, ", *peak, " m, at ", peak_angle, " degrees; a tenth of that at ", edge_angle);
      CHECK(peak_angle == near(19.5, 1.5));
      CHECK(edge_angle == near(19.5, 1.5));
      CHECK(*peak > 0.02);
    }
    CHECK(yard.height(vessel.at + vessel.velocity) == 0);
  }
}

TEST_CASE("the waves on the track keep up with the ship") {
  for (const double speed : {3.0, 6.0, 9.0}) {
    Boatyard yard;
    VesselReport vessel{1, {}, {speed, 0}, 30, 6, 2};
    yard.sail(vessel, 100);
    const double wave = transverse_length(speed);
    std::vector<Vec2> places;
    for (int i = 0; i < 2000; ++i) places.push_back(vessel.at - Vec2{wave * (1 + i / 400.0), 0});
    const std::vector<double> heights = heights_of(yard.sea, places);
    std::vector<double> rises;
    for (std::size_t i = 1; i < heights.size(); ++i) {
      if (heights[i - 1] < 0 && heights[i] >= 0) rises.push_back(places[i].x);
    }
    REQUIRE(rises.size() == 5);
    CHECK((rises.front() - rises.back()) / 4 == within_percent(wave, 0.1));
  }
}

TEST_CASE("a wake's normal and velocity are the slope and the rate of its height") {
  Boatyard yard;
  VesselReport vessel{1, {}, {6, 0}, 20, 5, 1.5};
  yard.sail(vessel, 60);
  Dice dice(1);
  double steepest = 0;
  for (int i = 0; i < 200; ++i) {
    const double astern = dice(60, 120);
    const Vec2 at = vessel.at + Vec2{-astern, dice(-0.4, 0.4) * astern};
    const WaterSample water = yard.sample(at);
    const Vec2 slope = Vec2{yard.height(at + Vec2{0.01, 0}) - water.position.z,
                            yard.height(at + Vec2{0, 0.01}) - water.position.z} *
                       100;
    steepest = std::max(steepest, length(slope));
    CHECK(length(slope + plan(water.normal) * (1 / water.normal.z)) < 0.025);
    // The pattern is steady as seen from the ship.
    CHECK(water.velocity.z == near(-6 * slope.x, 0.15));
  }
  CHECK(steepest > 0.1);
}

TEST_CASE("a wake grows with size and speed, outlasts its ship, and fades") {
  const auto highest = [](double speed, double scale) {
    Boatyard yard;
    VesselReport vessel{1, {}, {speed, 0}, 20 * scale, 5 * scale, scale};
    yard.sail(vessel, 60);
    return highest_on_ray(yard.sea, vessel, 19, 30 * scale, 60 * scale);
  };
  CHECK(highest(0.1, 1) == 0);
  CHECK(highest(6, 1) > 3 * highest(3, 1));
  // Froude's law of similarity.
  CHECK(highest(10, 4) == within_percent(4 * highest(5, 1), 5));

  Boatyard yard;
  VesselReport vessel{1, {}, {5, 0}};
  yard.sail(vessel, 60);
  VesselReport ghost = vessel;
  ghost.at.x += 5 * 30;
  vessel.velocity = {};
  yard.sail(vessel, 30);
  CHECK(highest_on_ray(yard.sea, ghost, 19, 120, 150) > 0.03);
  CHECK(highest_on_ray(yard.sea, ghost, 19, 0, 80) == 0);
  yard.pass(70);
  CHECK(highest_on_ray(yard.sea, ghost, 10, 0, 500) == 0);
}

TEST_CASE("foam follows a curved track, and the water under it never jumps") {
  Boatyard yard;
  VesselReport vessel{1, {0, -60}, {6, 0}};
  yard.sail(vessel, 30, 0.1);
  for (const double age : {3, 8, 15}) {
    const Vec2 outward{std::sin(3 - age / 10), -std::cos(3 - age / 10)};
    CHECK(yard.sample(outward * 60).foam > 0.25);
    CHECK(yard.sample(outward * 70).foam == 0);
  }
  std::vector<Vec2> places;
  for (int i = 0; i < 400; ++i) places.push_back(vessel.at + Vec2{i % 20 * 3.0 - 20, i % 400 * -0.1 + 10});
  double fastest = 0;
  double stated = 0;
  std::vector<double> before = heights_of(yard.sea, places);
  for (int frame = 0; frame < 50; ++frame) {
    yard.sail(vessel, 0.1, 0.1);
    const std::vector<double> now = heights_of(yard.sea, places);
    for (std::size_t i = 0; i < now.size(); ++i)
      fastest = std::max(fastest, std::abs(now[i] - before[i]) * 10);
    for (const Vec2 place : places) stated = std::max(stated, std::abs(yard.sample(place).velocity.z));
    before = now;
  }
  CHECK(stated > 0.1);
  CHECK(fastest < 2 * stated);
}

TEST_CASE("a place has one height among many wakes, whatever is asked with it") {
  Boatyard yard;
  Dice dice(2);
  std::vector<VesselReport> fleet;
  for (std::uint64_t id = 0; id < 300; ++id)
    fleet.push_back({id, {dice(0, 500), dice(0, 500)}, {dice(-6, 6), dice(-6, 6)}});
  for (int second = 0; second < 30; ++second) {
    must(yard.sea.report(fleet));
    for (VesselReport& vessel : fleet) vessel.at = vessel.at + vessel.velocity;
    yard.pass(1);
  }
  std::vector<Vec2> places;
  for (int i = 0; i < 400; ++i)
    places.push_back(i < 200 ? Vec2{dice(0, 500), dice(0, 500)} : Vec2{i * 0.5, 250});
  const std::vector<double> together = heights_of(yard.sea, places);
  for (std::size_t i = 0; i < places.size(); ++i) CHECK(together[i] == yard.height(places[i]));
  CHECK(std::ranges::count(together, 0.0) < 100);
}

TEST_CASE("a mesh leaves out the waves of a wake that are too short for it") {
  Boatyard yard;
  VesselReport vessel{1, {0, 0}, {0, 4}};
  yard.sail(vessel, 60);
  SeaMesh mesh;
  must(yard.sea.mesh({.eye = {0, 260, 20}, .field = 360, .columns = 128, .rows = 128, .shade = false}, mesh));
  float fine = 0;
  float coarse = 0;
  for (const SeaVertex& vertex : mesh.vertices) {
    float& highest = vertex.spacing < transverse_length(4) / 2 ? fine : coarse;
    highest = std::max(highest, std::abs(vertex.position[2]));
  }
  CHECK(fine > 0.02);
  CHECK(coarse == 0);
}

TEST_CASE("bad reports are refused whole") {
  Boatyard yard;
  std::vector<VesselReport> fleet{{1, {}, {5, 0}}, {2, {}, {5, 0}, -1}};
  check_error(yard.sea.report(fleet), ErrorCode::invalid_argument, "vessel 2: length");
  fleet.pop_back();
  for (std::uint64_t id = 2; id <= max_vessels + 1; ++id) fleet.push_back({id, {}, {5, 0}});
  check_error(yard.sea.report(fleet), ErrorCode::limit_exceeded, "10000");
  yard.pass(3);
  CHECK(yard.sample({7, 0}).foam == 0);
}

TEST_CASE("a wake does not cross a breakwater, and is the open sea's before it and past its end") {
  const SeaState state{.wind = Vec2{}, .coast = {around({}, 400), 4}};
  Boatyard open(state, [](double, double) { return -20; });
  // It lies 20 to 28 m to port of the track, and ends at x = 0.
  Boatyard walled(state, [](double x, double y) { return x < 0 && y > 19 && y < 29 ? 2 : -20; });
  const auto along = [](const Boatyard& yard, double y) {
    std::vector<Vec2> places;
    for (int x = -200; x < 200; ++x) places.push_back({1.0 * x, y});
    return heights_of(yard.sea, places);
  };
  std::array<VesselReport, 2> vessels;
  vessels.fill({1, {-350, 0}, {7, 0}, 30, 6, 2});
  const auto sail = [&](double seconds) {
    open.sail(vessels[0], seconds);
    walled.sail(vessels[1], seconds);
  };
  sail(48);
  CHECK(std::ranges::max(along(open, 40)) > 0.05);
  CHECK(along(walled, 40) == std::vector(400, 0.0));
  CHECK(along(walled, 12) == along(open, 12));
  CHECK(along(walled, -40) == along(open, -40));
  sail(45);
  CHECK(std::abs(open.height({185, 40})) > 0);
  CHECK(walled.height({185, 40}) == open.height({185, 40}));
}

}  // namespace
}  // namespace dtc::test
