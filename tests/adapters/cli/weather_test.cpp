#include "tests/adapters/cli/program.hpp"
#include "tests/adapters/cli/results.hpp"

namespace dtc::test {
namespace {

constexpr int red = 1;
constexpr int blue = 3;

/// From above, with north up, at about 17 pixels to a metre. It is on the equator, at an equinox.
Raster pictured(const std::string& hour, const std::string& keys) {
  const TemporaryFolder folder;
  const std::string scenario = folder.write("s.toml", R"(duration = 0
terrain = {builtin = 'flat', lonlat = [0, 0], soil = 'gravel'}
picture = {pitch = 85, heading = 0, area = [[-25, -25], [25, 25]]}
environment.time = 2023-03-21T)" + hour + ":00:00Z\n" + keys);
  must_run({"run", scenario, "--out", folder / "out"});
  return Raster(folder / "out/picture.png", red);
}

TEST_CASE("probe gives the sky, and the transmittance over a range") {
  const TemporaryFolder folder;
  const std::string scenario = folder.write("s.toml", R"(duration = 0
terrain = {builtin = 'flat', lonlat = [-122.2, 47.61]}
[environment]
time = 2005-08-29T20:24:00Z
temperature = 15
humidity = 46
aerosol = 'rural'
meteorological_range = 23000
wind_speed = 10
wind_from = 250)");
  const std::string found = must_run({"probe", scenario, "--at", "0,0", "--range", "5000", "--json"}).out;
  // By PyEphem,
  CHECK(json_number(found, "/sun/azimuth") == near(185.7155, 0.02));
  CHECK(json_number(found, "/sun/elevation") == near(51.3645, 0.02));
  CHECK(json_number(found, "/moon/azimuth") == near(267.4023, 0.02));
  CHECK(json_number(found, "/moon/elevation") == near(41.0783, 0.02));
  // and by LOWTRAN 7.
  CHECK(json_number(found, "/transmittance/visible") == near(0.410, 0.05));
  CHECK(json_number(found, "/transmittance/near_ir") == near(0.548, 0.05));
  CHECK(json_number(found, "/transmittance/mid_ir") == near(0.357, 0.05));
  CHECK(json_number(found, "/transmittance/far_ir") == near(0.624, 0.05));
  CHECK(json_number(found, "/weather/wind_from") == near(250, 1e-3));
  CHECK(json_at(found, "/weather/aerosol") == "\"rural\"");
  CHECK(json_number(found, "/frost_depth") == 0);
  CHECK(must_run({"probe", scenario, "--at", "0,0"}).out.find("sun         azimuth 185.7") !=
        std::string::npos);
  check_failure({"probe", scenario, "--at", "0,0", "--range", "-1"}, 2, "expected a number from 0");

  // A case of USNO Circular 171.
  folder.write("s.toml",
               "duration = 0\nterrain = {builtin = 'flat', lonlat = [-135.8, -23.4]}\n"
               "environment.time = 1986-12-18T21:00:00Z");
  CHECK(json_number(must_run({"probe", scenario, "--at", "0,0", "--json"}).out, "/illuminance") ==
        within_percent(123'786, 3));
}

TEST_CASE("a truck crosses a dry field in its dust, bogs down after rain, and crosses after frost") {
  const TemporaryFolder folder;
  const std::string scenario = folder.write("s.toml", read_file(samples_folder() / "mud.toml") + R"(
[[sight_line]]
time = 5
from = [0, 10]
to = [0, 40]
[[sight_line]]
time = 15
from = [-18, 24]
to = [-14, 29])");
  const Ending ending = must_run({"run", scenario, "--out", folder / "out"});
  CHECK(ending.err.find("truck 2 bogged down") != std::string::npos);
  const std::string report = read_file(folder / "out/report.json");
  CHECK(json_at(report, "/warnings") == "[]");
  CHECK(json_at(report, "/vehicles/0/arrived") == "true");
  CHECK(json_at(report, "/vehicles/1/arrived") == "false");
  CHECK(json_at(report, "/vehicles/2/arrived") == "true");
  const auto sinkage = [&](int truck) {
    return json_number(report, "/vehicles/" + std::to_string(truck) + "/sinkage");
  };
  CHECK(sinkage(1) > 3 * sinkage(0));
  CHECK(sinkage(2) < sinkage(0) / 3);
  CHECK(json_number(report, "/sight_lines/0/bands/visible/dust") < 0.95);
  CHECK(json_number(report, "/sight_lines/1/bands/visible/dust") > 0.999);
  // The sky is blue, and then grey.
  const auto blueness = [&](const char* name) {
    return mean_about(Raster(folder / "out" / name, blue), 800, 40) -
           mean_about(Raster(folder / "out" / name, red), 800, 40);
  };
  CHECK(blueness("picture-1.png") > blueness("picture-2.png") + 10);
}

TEST_CASE("a picture's shadows fall away from the sun") {
  const std::string tower =
      "feature = [{kind = 'building', height = 9, outline = [[-4, -6], [4, -6], [4, 6], [-4, 6]]}]";
  const Raster morning = pictured("08", tower);
  CHECK(mean_about(morning, 650, 450) < 0.7 * mean_about(morning, 950, 450));
  const Raster evening = pictured("16", tower);
  CHECK(mean_about(evening, 950, 450) < 0.7 * mean_about(evening, 650, 450));
}

TEST_CASE("smoke shades the ground away from the sun, in a picture and for probe") {
  // At 9 o'clock the sun is 43 degrees up in the east, so the shadow lies 21 m west of the smoke.
  const std::string keys = R"(smoke_source = [{name = 'ball', burst_mass = 1, radius = 2}]
smoke = [{source = 'ball', at = [10, 0], height = 20, age = 2}])";
  const Raster picture = pictured("09", keys);
  CHECK(mean_about(picture, 610, 450) < 0.7 * mean_about(picture, 610, 750));

  const TemporaryFolder folder;
  const std::string scenario = folder.write("s.toml", R"(duration = 0
terrain = {builtin = 'flat', lonlat = [0, 0]}
environment.time = 2023-03-21T09:00:00Z
)" + keys);
  const std::string shade = must_run({"probe", scenario, "--at", "-11,0", "--json"}).out;
  const std::string sun = must_run({"probe", scenario, "--at", "-11,50", "--json"}).out;
  CHECK(json_number(sun, "/natural_light") == within_percent(json_number(sun, "/illuminance"), 1));
  CHECK(json_number(shade, "/direct_light") < 0.5 * json_number(sun, "/direct_light"));
  CHECK(json_number(shade, "/thermal/temperature") < json_number(sun, "/thermal/temperature") - 5);
}

TEST_CASE("at night a picture is dark but under a flare") {
  const Raster night =
      pictured("00", R"(flare_round = [{name = 'lamp', intensity = 1e4, descent = 0, height = 6}]
flare = [{round = 'lamp', at = [-20, 0], age = 5}])");
  CHECK(mean_about(night, 480, 530) > 100);
  CHECK(mean_about(night, 1500, 450) < mean_about(night, 480, 530) / 3);
}

TEST_CASE("a picture shows smoke where it is, and wet ground darker") {
  const Raster smoky = pictured(
      "12", R"(smoke_source = [{name = 'soot', burst_mass = 3, radius = 3, colour = [0.02, 0.02, 0.02]}]
smoke = [{source = 'soot', at = [-15, 0], age = 2}])");
  const double dry = mean_about(smoky, 1400, 450);
  CHECK(mean_about(smoky, 545, 450) < 0.6 * dry);
  CHECK(mean_about(pictured("12", "ground.wetness = 0.7"), 1400, 450) < 0.92 * dry);
}

TEST_CASE("in the sample of a night's screen, the smoke blinds the eye and not a thermal sight") {
  const TemporaryFolder folder;
  must_run({"run", samples_folder() / "night-screen.toml", "--out", folder / "run", "--store",
            folder / "s.dtc", "--journal"});
  const std::string report = read_file(folder / "run/report.json");
  CHECK(json_at(report, "/warnings") == "[]");
  CHECK(json_number(report, "/sight_lines/0/transmittance") > 0.9);
  CHECK(json_number(report, "/sight_lines/1/transmittance") < 0.02);
  CHECK(json_number(report, "/sight_lines/1/bands/far_ir/transmittance") > 0.3);
  CHECK(json_number(report, "/environment/local_light") >
        0.9 * json_number(report, "/environment/illuminance"));

  must_run({"replay", folder / "s.dtc", "--out", folder / "replay"});
  const std::string replayed = read_file(folder / "replay/report.json");
  CHECK(json_at(replayed, "/environment/time") == json_at(report, "/environment/time"));
  CHECK(json_number(replayed, "/environment/local_light") ==
        within_percent(json_number(report, "/environment/local_light"), 10));
}

}  // namespace
}  // namespace dtc::test
