#include <algorithm>

#include "tests/adapters/cli/program.hpp"
#include "tests/adapters/cli/results.hpp"

namespace dtc::test {
namespace {

constexpr std::string_view m113_in_snow = R"(duration = 3
terrain.builtin = 'flat'
ground.frost_depth = 1
snow = {depth = 0.15, roughness = 0}
vehicle = [{model = 'm113', speed = 4, path = [[-5, 0], [5, 0]]}]
)";

TEST_CASE("probe gives the snow and the ice in winter, and the soil's elevation") {
  const TemporaryFolder folder;
  const std::string scenario = folder.write("s.toml", m113_in_snow);
  const std::string rut = must_run({"probe", scenario, "--at", "0,1.1", "--json"}).out;
  CHECK(json_number(rut, "/snow_depth") == near(0.06, 0.0135));
  CHECK(json_number(rut, "/snow_density") == within_percent(500, 10));
  CHECK(json_number(rut, "/elevation") == near(0, 0.002));
  CHECK(must_run({"probe", scenario, "--at", "0,9"}).out.ends_with("snow        0.150 m at 200 kg/m3\n"));
  CHECK(must_run({"probe", "flat", "--at", "0,0", "--json"}).out.find("snow") == std::string::npos);

  const std::string lake =
      folder.write("lake.toml", "duration = 0\nterrain.builtin = 'valley'\nsnow.ice = 0.2");
  CHECK(must_run({"probe", lake, "--at", "-52,112"}).out.find("0.20 m, which bears 1400 kg") !=
        std::string::npos);
  folder.write("lake.toml", "duration = 0\nterrain.builtin = 'valley'\nsnow.freeze = 'all'");
  CHECK(json_at(must_run({"probe", lake, "--at", "-52,112", "--json"}).out, "/ice") == "\"solid\"");
}

TEST_CASE("a run's outputs show the snow, and a replay of its store gives the same") {
  const TemporaryFolder folder;
  must_run({"run", folder.write("s.toml", m113_in_snow), "--out", folder / "run", "--store", folder / "s.dtc",
            "--journal"});
  must_run({"replay", folder / "s.dtc", "--out", folder / "replay"});
  for (const char* name : {"run", "replay"}) {
    CAPTURE(std::string_view(name));
    const Raster change(folder / name / "change.tif");
    CHECK(change.at({0, 1.1}) == within_percent(-0.09, 15));
    CHECK(change.at({0, 0}) == 0);
    CHECK(json_number(read_file(folder / name / "report.json"), "/snow/depth") == 0.15);
    // Grass has little blue in it.
    const std::vector<double> blue = Raster(folder / name / "picture.png", 3).values;
    CHECK(std::ranges::count_if(blue, [](double value) { return value > 200; }) > std::ssize(blue) * 3 / 4);
  }
}

TEST_CASE("a roof is white under snow") {
  const TemporaryFolder folder;
  must_run({"run", folder.write("s.toml", R"(duration = 0
terrain.builtin = 'flat'
snow.depth = 0.3
feature = [{kind = 'building', outline = [[-10, -10], [10, -10], [10, 10], [-10, 10]]}]
picture = {pitch = 85, area = [[-15, -15], [15, 15]]})"),
            "--out", folder / "out"});
  CHECK(Raster(folder / "out/picture.png", 3).values.at(90 * 320 + 160) > 200);
}

}  // namespace
}  // namespace dtc::test
