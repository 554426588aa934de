#include "services/base/vector_math.hpp"
#include "tests/adapters/scenario/play.hpp"

namespace dtc::test {
namespace {

/// A wheel with these further keys, after 3 m on dry sand.
Reaction wheel_with(const std::string& keys, const std::string& top = "") {
  const auto exercise = must(on_sand(
      top + "\n[[wheel]]\nradius = 0.5\nwidth = 0.3\nload = 5000\nspeed = 2\npath = [[0, 0], [9, 0]]\n" +
          keys,
      "duration = 1.5"));
  return play(*exercise).at(0).reaction;
}

TEST_CASE("a tank's two tracks bear its weight, at Bekker's sinkage") {
  const auto exercise = must(on_sand("vehicle = [{model = 'tank', speed = 4, path = [[0, 0], [0, 30]]}]"));
  const std::vector<Reading> tracks = play(*exercise);
  REQUIRE(tracks.size() == 2);
  CHECK(tracks[0].part == "track left");
  CHECK(length(plan(tracks[0].reaction.position) - Vec2{-1.425, 16}) < 1e-6);
  CHECK(tracks[0].reaction.force.z + tracks[1].reaction.force.z == within_percent(60'000 * 9.80665, 2));
  const double pressure = 30'000 * 9.80665 / (4.6 * 0.63);
  const double sinkage = std::pow(pressure / (990 / 0.63 + 1'528'430), 1 / 1.1);
  const Core& core = exercise->cores()[0];
  CHECK(-change_at(core, {1.4, 8}) == within_percent(sinkage, 10));
  CHECK(-change_at(core, {-1.4, 8}) == within_percent(sinkage, 10));
  CHECK(change_at(core, {0, 8}) == 0);
}

TEST_CASE("a vehicle that is given a place stands there") {
  const auto exercise = must(on_sand("vehicle = [{model = 'tank', at = [5, 7]}]", "duration = 0.5"));
  CHECK(length(plan(play(*exercise).at(1).reaction.position) - Vec2{5, 7 - 1.425}) < 1e-6);
  CHECK(change_at(exercise->cores()[0], {7, 8.4}) < -0.05);
}

TEST_CASE("wheels lean with their vehicle on a cross slope") {
  for (const std::string_view actor :
       {"vehicle = [{model = 'car', speed = 1, path = [[0, 0], [5, 0]]}]",
        "wheel = [{radius = 0.5, width = 0.3, load = 2000, speed = 1, path = [[0, 0], [5, 0]]}]"}) {
    const auto exercise = on_slope(0.3, actor);
    play(*exercise);
    const std::vector<scenario::Tyre> tyres = exercise->scenery().tyres;
    REQUIRE(!tyres.empty());
    for (const scenario::Tyre& tyre : tyres) CHECK(tyre.axle.z / tyre.axle.y == near(0.3, 0.02));
  }
}

TEST_CASE("a wheel's slip, grousers and tyre reach the core") {
  const Reaction plain = wheel_with("");
  const Reaction driven = wheel_with("slip = 0.3");
  CHECK(driven.slip == near(0.3, 1e-3));
  CHECK(driven.force.x > 0);
  CHECK(driven.sinkage > 1.1 * plain.sinkage);
  CHECK(wheel_with("slip = -0.4").slip == near(-0.4, 1e-3));
  CHECK(wheel_with("grouser_height = 0.04").traction > 1.02 * plain.traction);
  CHECK(wheel_with("tyre_stiffness = 1e5").sinkage < 0.9 * plain.sinkage);
}

TEST_CASE("wet ground is softer, and frozen ground bears a wheel") {
  // Sinkage goes as k^(-2 / (2n + 1)), and saturated sand keeps 0.7 of its k.
  CHECK(wheel_with("", "ground.wetness = 1").sinkage ==
        within_percent(wheel_with("").sinkage * std::pow(0.7, -2 / 3.2), 4));
  CHECK(wheel_with("", "ground.frost_depth = 0.5").sinkage < 0.01);
}

TEST_CASE("the physics switches reach the core") {
  CHECK(wheel_with("slip = 0.3", "physics.slip_sinkage = false").sinkage ==
        within_percent(wheel_with("").sinkage, 2));
  const Reaction unsheared = wheel_with("slip = 0.3", "physics.shear = false");
  CHECK(unsheared.force.x == within_percent(-unsheared.resistance, 2));
}

}  // namespace
}  // namespace dtc::test
