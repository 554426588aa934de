#include "services/base/vector_math.hpp"
#include "tests/adapters/scenario/play.hpp"

namespace dtc::test {
namespace {

/// A soil that neither sinks under a track nor swells when dug, and whose walls stand.
std::unique_ptr<Exercise> played_on_clay(double duration, std::string_view actors) {
  auto exercise = must(
      Exercise::create(must(read_text("duration = " + std::to_string(duration) +
                                      "\ntime_step = 0.02\nterrain = {builtin = 'flat', soil = 'stiff'}\n"
                                      "soil = [{name = 'stiff', like = 'heavy-clay', swell = 0}]\n" +
                                      std::string(actors)))));
  play(*exercise);
  return exercise;
}

/// m3 gained in an area.
double volume_in(const Exercise& exercise, const Box2& area) {
  const auto post = [](double metres) { return static_cast<int>(std::lround(metres * 10)); };
  double volume = 0;
  for (int x = post(area.min.x); x < post(area.max.x); ++x) {
    for (int y = post(area.min.y); y < post(area.max.y); ++y) {
      volume += 0.01 * change_at(exercise.cores()[0], {x * 0.1, y * 0.1});
    }
  }
  return volume;
}

TEST_CASE("a dozer cuts to its depth along its path, and leaves the soil in a pile at the end") {
  const auto exercise = played_on_clay(
      8, "vehicle = [{model = 'dozer', speed = 1, path = [[0, 0], [6, 0]], blade_depth = 0.15}]");
  const Core& core = exercise->cores()[0];
  CHECK(change_at(core, {3, 0}) == near(-0.15, 0.002));
  CHECK(change_at(core, {0.5, 0}) == near(-0.075, 0.005));
  CHECK(change_at(core, {-0.5, 0}) == 0);
  CHECK(change_at(core, {6.2, 0}) > 0.4);
  CHECK(volume_in(*exercise, {{-6, -5}, {11, 5}}) == near(0, 0.05));
}

TEST_CASE("a blade follows sloping ground, across and along") {
  for (const std::string path : {"[[-3, 0], [3, 0]]", "[[0, 3], [0, -3]]"}) {
    INFO(path);
    const auto exercise =
        on_slope(0.15, "vehicle = [{model = 'dozer', speed = 1, blade_depth = 0.1, path = " + path + "}]");
    play(*exercise);
    for (const Vec2 at : {Vec2{0, 0}, Vec2{0.1, 0.2}, Vec2{-0.2, -0.1}}) {
      CHECK(change_at(exercise->cores()[0], at) == near(-0.1, 0.003));
    }
  }
}

TEST_CASE("a blade with no depth is carried clear of the ground") {
  const auto exercise =
      played_on_clay(3, "vehicle = [{model = 'dozer', speed = 2, path = [[0, 0], [6, 0]]}]");
  CHECK(volume_in(*exercise, {{0, -0.3}, {8, 0.3}}) == 0);
}

TEST_CASE("an angled blade casts its windrow to the side that it faces") {
  const auto exercise = played_on_clay(8,
                                       "vehicle = [{model = 'dozer', speed = 2, path = [[0, 0], [16, 0]], "
                                       "blade_depth = 0.1, blade_angle = 30}]");
  const double cut = 4 * 3.2 * std::cos(radians(30)) * 0.1;
  // The left gains all that was cut on the right.
  CHECK(volume_in(*exercise, {{8, 0}, {12, 5}}) == within_percent(cut / 2, 25));
  CHECK(volume_in(*exercise, {{8, -5}, {12, 0}}) == within_percent(-cut / 2, 25));
}

TEST_CASE("an excavator moves a bucketful in each cycle") {
  const auto exercise = played_on_clay(
      30, "vehicle = [{model = 'excavator', at = [0, 0], dig_at = [6, 0], dump_at = [0, -7], cycles = 2}]");
  CHECK(volume_in(*exercise, {{-3, -10}, {3, -4}}) == within_percent(2, 8));
  CHECK(volume_in(*exercise, {{3, -3}, {9, 3}}) == within_percent(-2, 8));
}

TEST_CASE("an excavator digs once it has arrived, and stops at its depth") {
  const std::string actor = R"(vehicle = [{model = "excavator", speed = 1, path = [[-4, 0], [0, 0]], )"
                            R"(dig_at = [0, 6], dump_at = [6, 0], dig_depth = 0.6, cycle_time = 8}])";
  CHECK(change_at(played_on_clay(4, actor)->cores()[0], {0, 6}) == 0);
  CHECK(change_at(played_on_clay(30, actor)->cores()[0], {0, 6}) == near(-0.6, 0.005));
}

TEST_CASE("each order is built to its size, by its peer, and every core gets it") {
  const auto exercise = played_on_clay(1, R"(network.peers = 1
trench = [{from = [0, 0], to = [6, 0], width = 0.8, depth = 1.1, time = 1, peer = 1}]
berm = [{from = [0, 20], to = [10, 20], height = 0.9}]
fighting_position = [{at = [30, 0], facing = [30, 9], length = 5, width = 3, depth = 0.7}]
)");
  const Core& core = exercise->cores()[0];
  CHECK(change_at(core, {3, 0.3}) == near(-1.1, 0.001));
  CHECK(change_at(core, {3, -0.5}) == 0);
  CHECK(change_at(core, {5, 20}) == within_percent(0.9, 10));
  CHECK(change_at(core, {31.3, 2.3}) == near(-0.7, 0.001));
  CHECK(change_at(core, {30, 3.8}) > 0.3);
  CHECK(exercise->cores()[1].statistics().posts_sent > 0);
  CHECK(must(core.digest()) == must(exercise->cores()[1].digest()));
}

TEST_CASE("a levelled area waits for its time, and then lies at its mean height") {
  const auto exercise = on_slope(0.1, "levelled_area = [{from = [0, 5], to = [6, 5], width = 4, time = 2}]");
  const Core& core = exercise->cores()[0];
  must(exercise->play([&](double time, std::span<const Reading>) {
    if (time < 2) CHECK(change_at(core, {3, 6}) == 0);
    return Status{};
  }));
  CHECK(must(core.height({3, 6})) == near(0.5, 0.01));
  CHECK(must(core.height({3, 4})) == near(0.5, 0.01));
}

TEST_CASE("a trench in sand falls in, unless slumping is off") {
  const auto floor_with = [](const std::string& keys) {
    const auto exercise =
        must(on_sand(keys + "trench = [{from = [0, 0], to = [4, 0], width = 1, depth = 2}]", "duration = 0"));
    play(*exercise);
    return change_at(exercise->cores()[0], {2, 0.3});
  };
  CHECK(floor_with("") > -1.5);
  CHECK(floor_with("physics.slumping = false\n") == near(-2, 0.001));
}

TEST_CASE("orders and machines that are off the terrain warn, and the rest goes on") {
  const auto exercise = on_slope(0, R"(trench = [{from = [50, 0], to = [56, 0]}]
vehicle = [{model = "excavator", at = [36, 9], dig_at = [42, 9], dump_at = [36, 15]},
           {model = "dozer", speed = 2, path = [[34, -9], [44, -9]], blade_depth = 0.1}]
)");
  CHECK(exercise->warnings().size() == 3);
  play(*exercise);
  CHECK(change_at(exercise->cores()[0], {36, -9}) == near(-0.1, 0.003));
}

TEST_CASE("a blade that comes onto high ground at a slant digs no deeper than it should") {
  const auto exercise = on_slope(
      0.1, "vehicle = [{model = 'dozer', speed = 2, path = [[-4, 43], [4, 36]], blade_depth = 0.1}]");
  play(*exercise);
  const Core& core = exercise->cores()[0];
  CHECK(change_at(core, {2, 37.75}) == near(-0.1, 0.005));
  for (int x = -40; x < 40; ++x) CHECK(change_at(core, {x * 0.1, 39.8}) > -0.4);
}

}  // namespace
}  // namespace dtc::test
