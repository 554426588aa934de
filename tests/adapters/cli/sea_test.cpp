#include "tests/adapters/cli/program.hpp"
#include "tests/adapters/cli/results.hpp"

namespace dtc::test {
namespace {

constexpr int red = 1;
constexpr int blue = 3;

std::string probed(const std::string& text, const std::string& at = "0,0") {
  const TemporaryFolder folder;
  const Ending ending =
      must_run({"probe", folder.write("s.toml", "duration = 0\n" + text), "--at", at, "--json"});
  CHECK(ending.err.find("warning") == std::string::npos);
  return ending.out;
}

TEST_CASE("probe gives the sea's waves, and its water at the place") {
  const std::string keys = R"(terrain = {builtin = 'flat', lonlat = [-122.2, 47.61]}
environment = {wind_speed = 10, wind_from = 270}
sea = {level = 30, spectrum = 'pierson-moskowitz'})";
  const std::string found = probed(keys);
  // By quadrature of the published spectrum.
  CHECK(json_number(found, "/sea/significant_height") == within_percent(2.460, 3));
  CHECK(json_number(found, "/sea/peak_period") == within_percent(7.841, 3));
  CHECK(json_number(found, "/sea/waves_from") == near(270, 10));
  CHECK(json_number(found, "/sea/height") == near(30, 2.5));
  CHECK(json_number(found, "/sea/depth") == near(json_number(found, "/sea/height"), 1e-6));
  CHECK(json_number(found, "/elevation") == 0);

  const TemporaryFolder folder;
  const std::string scenario =
      folder.write("s.toml", "duration = 0\nterrain.builtin = 'coast'\nsea.wind_speed = 5");
  CHECK(must_run({"probe", scenario, "--at", "0,50"}).out.find("water       none here") != std::string::npos);
  CHECK(must_run({"probe", scenario, "--at", "0,-200"}).out.find(" m deep, moving at") != std::string::npos);
  CHECK(json_at(probed("terrain.builtin = 'coast'\n[sea]", "0,-5000"), "/sea/depth") == "null");
}

TEST_CASE("a low fog lies on the sea, and not on its bed") {
  const std::string found =
      probed("terrain.builtin = 'flat'\nsea.level = 100\nenvironment = {fog_height = 20, fog_range = 100}");
  CHECK(json_number(found, "/transmittance/visible") < 0.001);
  const std::string above = probed(
      "terrain.builtin = 'flat'\nsea.level = 100\nenvironment = {fog_height = 20, fog_range = 100, "
      "ground_level = 0}");
  CHECK(json_number(above, "/transmittance/visible") > 0.5);
}

TEST_CASE("a storm that a buoy measured is raised as high") {
  const auto path = outside_file("data/ocean/ndbc_spectra_201801.txt");
  if (!path) return;
  const std::string found = probed(
      "terrain.builtin = 'flat'\n[sea]\nlevel = 1000\nbuoy_time = 2018-01-18T12:40:00Z\nbuoy_file = '" +
      path->string() + "'");
  // By the trapezoidal rule on that line of the file, whose highest density is at 0.0625 Hz.
  CHECK(json_number(found, "/sea/significant_height") == within_percent(10.44, 3));
  CHECK(json_number(found, "/sea/peak_period") == within_percent(16, 5));
}

TEST_CASE("the sea glitters toward a low sun, and is dark with the sun behind") {
  const TemporaryFolder folder;
  const auto brightness = [&](const std::string& heading) {
    const std::string scenario = folder.write("s.toml", R"(duration = 0
terrain = {builtin = 'flat', lonlat = [0, 0]}
environment = {time = 2023-03-21T17:00:00Z, wind_speed = 5}
sea = {level = 100, trains = 16, coast.spacing = 0}
picture = {pitch = 15, heading = )" + heading + "}");
    must_run({"run", scenario, "--out", folder / "out"});
    return mean_about(Raster(folder / "out/picture.png", red), 800, 450);
  };
  CHECK(brightness("270") > 2 * brightness("90"));
}

TEST_CASE(
    "the sample of a coast reports its boat, shows blue water beyond the sand, and is replayed with its "
    "sea") {
  const TemporaryFolder folder;
  must_run({"run", samples_folder() / "coast.toml", "--out", folder / "run", "--store", folder / "s.dtc",
            "--journal"});
  const std::string report = read_file(folder / "run/report.json");
  CHECK(json_at(report, "/sea/water") == "\"dry\"");
  CHECK(json_number(report, "/boats/0/distance") == within_percent(24 * 5, 10));
  CHECK(json_at(report, "/boats/0/aground") == "null");
  CHECK(read_file(folder / "run/modifiers.csv").find("\n24,boat 1,hull,touching,,") != std::string::npos);
  const auto blueness = [&](int column, int row) {
    return mean_about(Raster(folder / "run/picture.png", blue), column, row) -
           mean_about(Raster(folder / "run/picture.png", red), column, row);
  };
  CHECK(blueness(1400, 260) > 20);
  CHECK(blueness(100, 840) < 0);

  must_run({"replay", folder / "s.dtc", "--out", folder / "replay"});
  CHECK(json_number(read_file(folder / "replay/report.json"), "/sea/significant_height") ==
        near(json_number(report, "/sea/significant_height"), 1e-6));
}

TEST_CASE("a scenario's routes keep a truck out of the sea, and a boat in it") {
  const TemporaryFolder folder;
  const std::string scenario = folder.write("s.toml", R"(duration = 0
terrain.builtin = 'coast'
sea.wind_speed = 0
route = [{mover = 'truck', from = [0, 50], to = [0, -200], detour = 20},
         {mover = 'boat', from = [0, -200], to = [60, -250], detour = 20}])");
  must_run({"run", scenario, "--out", folder / "out"});
  const std::string report = read_file(folder / "out/report.json");
  CHECK(json_at(report, "/routes/0/outcome") == "\"goal_blocked\"");
  CHECK(json_at(report, "/routes/1/outcome") == "\"found\"");
}

}  // namespace
}  // namespace dtc::test
