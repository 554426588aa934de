#include "services/base/text.hpp"
#include "tests/adapters/scenario/play.hpp"

namespace dtc::test {
namespace {

constexpr std::string_view crossing = R"(network.peers = 2
vehicle = [{model = "truck", speed = 4, path = [[-6, 0], [6, 0]]},
           {model = "car", speed = 4, path = [[0, -6], [0, 6]], peer = 1}]
explosion = [{time = 4, at = [20, 0], tnt = 1000, peer = 2}]
)";

TEST_CASE(
    "a truck leaves two ruts a track apart, and stops at its path's end with its weight on the ground") {
  const auto exercise = must(on_sand("vehicle = [{model = 'truck', speed = 4, path = [[0, 0], [0, 10]]}]"));
  const std::vector<Reading> wheels = play(*exercise);
  const Core& core = exercise->cores()[0];
  CHECK(change_at(core, {1, 4}) < -0.03);
  CHECK(change_at(core, {-1, 4}) < -0.03);
  CHECK(change_at(core, {0, 4}) == 0);
  CHECK(change_at(core, {1, 11.5}) == 0);
  REQUIRE(wheels.size() == 6);
  CHECK(wheels[0].part == "axle 1 left");
  CHECK(length(plan(wheels[0].reaction.position) - Vec2{-1, 10}) < 1e-6);
  double weight = 0;
  for (const Reading& wheel : wheels) weight += wheel.reaction.force.z;
  CHECK(weight == within_percent(12'000 * 9.80665, 2));
}

TEST_CASE("a lone wheel goes at its speed, without slip, until the duration ends") {
  const auto exercise = must(
      on_sand("wheel = [{radius = 0.5, width = 0.3, load = 5000, speed = 2, path = [[0, 0], [-60, 80]]}]",
              "duration = 2.5\ntime_step = 0.02"));
  const Reaction wheel = play(*exercise).at(0).reaction;
  CHECK(length(plan(wheel.position) - Vec2{-3, 4}) < 1e-6);
  CHECK(wheel.slip == near(0, 0.01));
  CHECK(wheel.force.z == within_percent(5000, 2));
  CHECK(wheel.resistance > 0);
}

TEST_CASE("every core ends with what each did, a crater at the last moment included") {
  const auto exercise = must(on_sand(crossing));
  must(exercise->play());
  REQUIRE(exercise->cores().size() == 3);
  for (const Core& core : exercise->cores()) {
    CHECK(change_at(core, {3, 1}) < -0.03);
    CHECK(change_at(core, {0.8, 4}) < -0.02);
    CHECK(change_at(core, {20, 0}) < -1);
    CHECK(core.statistics().pending_work == 0);
    CHECK(core.statistics().posts_sent > 0);
    CHECK(must(core.digest()) == must(exercise->cores()[0].digest()));
  }
  SUBCASE("and so has the IG, which picked up as it went") {
    double lowest = 0;
    for (const MeshTriangle& made : must(exercise->ig().patch({})).after) {
      for (const Vertex& vertex : made.triangle.vertices) lowest = std::min(lowest, vertex.position.z);
    }
    CHECK(lowest == near(must(exercise->cores()[0].height({20, 0})), 0.03));
    CHECK(exercise->ig().counts().deltas > 20);
  }
  SUBCASE("and a second play ends the same") {
    const auto again = must(on_sand(crossing));
    must(again->play());
    CHECK(must(again->cores()[0].digest()) == must(exercise->cores()[0].digest()));
  }
}

TEST_CASE("a charge waits for its time") {
  const auto exercise = must(on_sand("explosion = [{time = 1.05, at = [0, 0], tnt = 5}]"));
  double first_change = infinity;
  must(exercise->play([&](double time, std::span<const Reading>) {
    if (change_at(exercise->cores()[0], {}) < 0) first_change = std::min(first_change, time);
    return Status{};
  }));
  CHECK(first_change == near(1.1, 1e-9));
}

TEST_CASE("an observer's error ends the play") {
  const auto exercise = must(on_sand(""));
  const auto full = [](double, std::span<const Reading>) -> Status {
    return fail(ErrorCode::bad_file, {"full"});
  };
  check_error(exercise->play(full), ErrorCode::bad_file, "full");
}

TEST_CASE("a scenario that is wholly off the terrain fails, and one that is partly off warns") {
  const std::string lost = "[[explosion]]\nat = [600000, 0]\ntnt = 5\n";
  check_error(on_sand(lost), ErrorCode::no_ground,
              "s.toml:3: explosion 1 is off the terrain at (600000.0, 0.0)");
  check_error(on_sand(lost), ErrorCode::no_ground, "--origin");

  const auto exercise =
      must(on_sand(lost + "[[vehicle]]\nmodel = 'car'\nspeed = 5\npath = [[499990, 0], [500020, 0]]"));
  REQUIRE(exercise->warnings().size() == 2);
  CHECK(exercise->warnings()[0].find("car 1 is for part of its way off the terrain") != std::string::npos);
  CHECK(play(*exercise).at(0).reaction.contact == Contact::no_ground);
  CHECK(change_at(exercise->cores()[0], {499995, 0.8}) < -0.02);
}

TEST_CASE("the valley has soils by place and depth, unless the scenario gives its own") {
  const auto soil_at = [](std::string_view keys, Vec2 at, double depth) {
    const auto exercise = must(Exercise::create(
        must(read_text("duration = 0\n[terrain]\nbuiltin = 'valley'\n" + std::string(keys)))));
    const Core& core = exercise->cores()[0];
    return core.soils()[must(core.soil(at, depth))].name;
  };
  CHECK(soil_at("", {0, 0}, 0) == "sandy-loam");
  CHECK(soil_at("", {0, 0}, 1) == "clayey-soil");
  CHECK(soil_at("", {0, 34}, 0) == "pavement");
  CHECK(soil_at("origin = [0, 34]", {0, 0}, 0) == "pavement");
  CHECK(soil_at("soil = 'snow'", {0, 34}, 0) == "snow");
}

TEST_CASE("an option that the terrain would ignore is refused") {
  check_error(scenario::open_terrain({.builtin = "flat", .crs = "EPSG:4326"}), ErrorCode::invalid_argument,
              "terrain.crs");
  check_error(scenario::open_terrain({.files = {"a.obj"}, .nodata = 0}), ErrorCode::invalid_argument,
              "terrain.nodata");
  check_error(scenario::open_terrain({.files = {"a.tif"}, .up = assimp::Up::y}), ErrorCode::invalid_argument,
              "terrain.up");
  check_error(scenario::open_terrain({}), ErrorCode::invalid_argument, "--terrain");
}

}  // namespace
}  // namespace dtc::test
