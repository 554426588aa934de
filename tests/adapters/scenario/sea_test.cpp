#include "adapters/scenario/boat.hpp"
#include "tests/adapters/scenario/play.hpp"

namespace dtc::test {
namespace {

using scenario::Boat;

constexpr std::string_view flat = "builtin = 'flat'";
constexpr std::string_view coast = "builtin = 'coast'";

/// The keys start on line 4, and the file `other` lies beside them.
Result<std::unique_ptr<Exercise>> staged(double duration, std::string_view keys,
                                         std::string_view terrain = flat, std::string_view other = "") {
  return staged_with("duration = " + std::to_string(duration) + "\ntime_step = 0.05\nterrain = {" +
                         std::string(terrain) + "}\n" + std::string(keys),
                     other);
}

std::unique_ptr<Exercise> played(double duration, std::string_view keys, std::string_view terrain = flat,
                                 std::string_view other = "") {
  std::unique_ptr<Exercise> exercise = must(staged(duration, keys, terrain, other));
  play(*exercise);
  return exercise;
}

WaterSample water_at(const Exercise& exercise, Vec2 at) {
  WaterSample water;
  must(exercise.sea()->samples({&at, 1}, {&water, 1}));
  return water;
}

/// Triangles of 0.25 and 1 m2, which make waves of 2 and 4 m.
constexpr std::string_view buoy =
    "#YY MM DD hh mm .05 .1 .15\n2018 01 01 00 40 0 5 0\n2018 01 01 01 40 0 20 0\n";

TEST_CASE("a faulty sea or boat is refused with its file and line") {
  const std::vector<std::pair<std::string_view, std::string_view>> cases{
      {"[sea]\nlevle = 3", "s.toml:5: unknown key 'sea.levle'; the nearest known key is 'sea.level'"},
      {"[sea]\nspectrum = 'JONSWAP'",
       "s.toml:5: sea.spectrum is 'JONSWAP', which is no known spectrum; the nearest is 'jonswap'"},
      {"[sea]\nspectrum = 'pierson-moskowitz'\nfetch = 1e4",
       "s.toml:6: sea.fetch applies only to the spectrum 'jonswap'"},
      {"[sea]\nspectrum = 'measured'", "needs 'buoy_file' or 'densities'"},
      {"[sea]\ndensities = [[0.2, 1], [0.1, 1]]", "s.toml:5: sea.densities must rise in frequency"},
      {"[sea]\nwind_from = 90", "s.toml:5: sea.wind_from needs 'wind_speed'"},
      {"[sea]\nswells = [{period = 9}]", "s.toml:5: sea.swells.height is missing"},
      {"[sea]\nbuoy_file = 'absent'", "absent: there is no such file"},
      {"[sea]\nbuoy_file = 's.toml'", "s.toml: no line starts '#YY MM DD hh'"},
      {"[sea]\nbuoy_time = 2018-01-01T00:00:00Z", "s.toml:5: sea.buoy_time applies only with 'buoy_file'"},
      {"[sea]\nbuoy_file = 'other'\nbuoy_time = 2018-01-02T00:00:00Z",
       "the nearest is of 2018-01-01T01:40:00Z"},
      {"[[boat]]\nat = [0, 0]", "s.toml:4: boat needs a [sea]"},
      {"[sea]\n[[boat]]\nat = [0, 0]\nmass = 1e6", "s.toml:7: boat.mass is"},
      {"[sea]\n[[sea_change]]\ntime = 9", "s.toml:6: sea_change.time is 9, after the duration"},
  };
  for (const auto& each : cases)
    check_error(staged(1, each.first, flat, buoy), ErrorCode::bad_file, each.second);
  check_error(staged(1, "sea.buoy_file = 'other'", flat, std::string(buoy) + "2018 01"), ErrorCode::bad_file,
              "other:4: it has 2 values");
  check_error(read_text("duration = 1\ntime_step = 0.5\n[sea]\n[[boat]]\nat = [0, 0]"), ErrorCode::bad_file,
              "s.toml:2: time_step is 0.5, but a boat needs");
  check_error(must(staged(1, "sea.coast.spacing = 1"))->play(), ErrorCode::limit_exceeded,
              "s.toml:4: sea: the coast would have");
}

TEST_CASE("a scenario's sea rises by its own wind, or the environment's, over its fetch") {
  // By quadrature of the published spectra.
  const SeaSummary grown =
      played(0, "environment = {wind_speed = 10, wind_from = 45}\nsea.level = 200")->sea()->summary();
  CHECK(grown.significant_height == within_percent(2.460, 3));
  CHECK(grown.peak_period == within_percent(7.841, 3));
  CHECK(grown.from == near(45, 10));
  CHECK(grown.depth == near(200, 0.01));
  const SeaSummary young =
      played(0,
             "environment.wind_speed = 3\nsea = {level = 200, wind_speed = 15, wind_from = 120, fetch = 5e4}")
          ->sea()
          ->summary();
  CHECK(young.significant_height == within_percent(2.083, 3));
  CHECK(young.peak_period == within_percent(5.662, 3));
  CHECK(young.from == near(120, 10));
}

TEST_CASE("a buoy's spectrum is the one nearest to the time") {
  const auto height = [](const std::string& keys) {
    return played(0, "sea.level = 200\nsea.buoy_file = 'other'\n" + keys, flat, buoy)
        ->sea()
        ->summary()
        .significant_height;
  };
  CHECK(height("") == within_percent(2, 2));
  CHECK(height("environment.time = 2018-01-01T01:30:00Z") == within_percent(4, 2));
  CHECK(height("environment.time = 2018-01-01T01:30:00Z\nsea.buoy_time = '2018-01-01 01:00'") ==
        within_percent(2, 2));
}

TEST_CASE("a change of the sea keeps what it does not name, and reaches a peer's boat") {
  const auto exercise = played(14, R"(network = {peers = 1, latency = 0.2}
sea = {level = 20, swells = [{height = 0.2, period = 14}]}
sea_change = [{time = 2, fade = 4, level = 22}, {time = 1, fade = 0, level = 21, seed = 7}]
boat = [{at = [0, 0], peer = 1}])");
  const SeaState state = *exercise->sea()->state();
  CHECK(state.level == 22);
  CHECK(state.seed == 7);
  CHECK(exercise->sea()->summary().significant_height == within_percent(0.2, 3));
  CHECK(exercise->boats()[0]->pose().position.z == near(22, 0.4));
}

TEST_CASE("a boat at rest displaces its own mass") {
  const auto exercise = played(20, "sea.level = 20\nboat = [{at = [0, 0], length = 10, mass = 12000}]");
  const Boat& boat = *exercise->boats()[0];
  CHECK(boat.reaction().force.z == within_percent(12'000 * 9.80665, 1));
  CHECK(length(boat.pose().velocity) < 0.02);
  CHECK(basis_of(boat.pose().orientation).z.z > std::cos(radians(1)));
  // Between a box of its size, and one of half the area on a skeg a fifth of its height.
  CHECK(boat.reaction().sinkage > 12'000 / (1025 * 10 * 10 / 3.0));
  CHECK(boat.reaction().sinkage < 24'000 / (1025 * 10 * 10 / 3.0) + 0.2 * 10 / 6);
}

TEST_CASE("a boat of any size holds its speed through waves, rounds a corner, and stops at the end") {
  for (const double size : {2.0, 9.0, 40.0}) {
    INFO(size);
    const double speed = std::sqrt(size) * 1.3;
    const std::string leg = std::to_string(10 * size);
    const double duration = 20 * size / speed + 25;
    const auto exercise = must(
        staged(duration, "sea = {level = 60, wind_speed = " + std::to_string(1.5 * speed) +
                             ", trains = 16, coast.spacing = 0}\n[[boat]]\nlength = " + std::to_string(size) +
                             "\nspeed = " + std::to_string(speed) + "\npath = [[0, 0], [" + leg + ", 0], [" +
                             leg + ", " + leg + "]]"));
    const Boat& boat = *exercise->boats()[0];
    must(exercise->play([&](double time, std::span<const Reading>) {
      if (std::abs(time - 6 * size / speed) < 0.06)
        CHECK(boat.pose().position.x == within_percent(6 * size, 10));
      return Status{};
    }));
    CHECK(boat.has_arrived());
    CHECK(length(plan(boat.pose().position) - Vec2{10 * size, 10 * size}) < size);
    CHECK(basis_of(boat.pose().orientation).x.y > 0.8);
    CHECK(exercise->warnings().empty());
  }
}

TEST_CASE("a boat leaves a wake behind it, and none ahead") {
  const auto exercise = played(15, "sea.level = 30\nboat = [{speed = 5, path = [[-75, 0], [500, 0]]}]");
  const auto highest = [&](double x) {
    double most = 0;
    for (int y = 0; y < 30; ++y)
      most = std::max(most, std::abs(water_at(*exercise, {x, y * 0.5}).position.z - 30));
    return most;
  };
  CHECK(highest(-25) > 0.02);
  CHECK(highest(25) < 0.001);
}

TEST_CASE("a boat that is steered up the beach runs aground, and says so") {
  const auto exercise = played(20, "[sea]\n[[boat]]\nspeed = 4\npath = [[0, -100], [0, 20]]", coast);
  const Boat& boat = *exercise->boats()[0];
  CHECK(!boat.has_arrived());
  CHECK(must(exercise->cores()[0].height(plan(boat.pose().position))) == near(-0.5, 0.4));
  REQUIRE(exercise->warnings().size() == 1);
  CHECK(exercise->warnings()[0].find("s.toml:5: boat 1 ran aground at") != std::string::npos);
}

TEST_CASE("a shell in deep water makes a splash and no crater, even at the start") {
  const auto exercise = played(1, "sea.level = 30\nexplosion = [{at = [5, 0], munition = 'shell-155mm'}]");
  CHECK(change_at(exercise->cores()[0], {5, 0}) == 0);
  REQUIRE(exercise->sea()->spouts().size() == 1);
  CHECK(exercise->sea()->spouts()[0].splash.at == Vec2{5, 0});
}

TEST_CASE("the coast has a beach, a headland and an islet, and its swell breaks on the beach") {
  const auto exercise = played(0, "sea.swells = [{height = 1.5, period = 9, from = 180}]", coast);
  const Core& core = exercise->cores()[0];
  const auto soil_at = [&](Vec2 at) { return core.soils()[must(core.sample(at)).soil].name; };
  CHECK(soil_at({0, -15}) == "dry-sand");
  CHECK(soil_at({0, 100}) == "sandy-loam");
  for (const Vec2 land : {Vec2{0, 0}, Vec2{280, -250}, Vec2{-165, -455}})
    CHECK(water_at(*exercise, land).presence == WaterPresence::dry);
  CHECK(exercise->sea()->summary().depth == near(32, 0.1));
  CHECK(water_at(*exercise, {0, -600}).breaking == near(0, 0.01));
  CHECK(water_at(*exercise, {0, -65}).breaking > 0.2);
}

}  // namespace
}  // namespace dtc::test
