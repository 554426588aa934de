#include "tests/adapters/cli/program.hpp"
#include "tests/adapters/cli/results.hpp"

namespace dtc::test {
namespace {

/// Pixel centres at x = -1995, -1985, -1975, -1965 and y = -2975, -2985, -2995.
constexpr std::string_view grid = R"(ncols 4
nrows 3
xllcorner -2000
yllcorner -3000
cellsize 10
NODATA_value -9999
10 20 30 -9999
40 50 60 -9999
70 80 90 -9999
)";

std::string probed(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"probe", "--json", "--horizontal-unit", "m"});
  return must_run(std::move(arguments)).out;
}

TEST_CASE("probe takes a raster's own coordinates, negative ones too") {
  const TemporaryFolder folder;
  const std::string file = folder.write("grid.asc", grid);
  CHECK(json_number(probed({file, "--at", "-1985,-2985"}), "/elevation") == near(50, 1e-6));
  CHECK(json_number(probed({file, "--at=-1990, -2995"}), "/elevation") == near(75, 1e-6));
  CHECK(json_at(probed({file, "--at", "-1985,-2985"}), "/soil") == "\"sandy-loam\"");
  CHECK(json_at(probed({file, "--at", "-1966,-2985"}), "/elevation") == "null");
  CHECK(json_at(probed({file, "--at", "1e30,0"}), "/elevation") == "null");
}

TEST_CASE("the terrain's options reach its adapter") {
  const TemporaryFolder folder;
  const std::string file = folder.write("grid.asc", grid);
  CHECK(json_number(probed({file, "--at", "-1985,-2985", "--vertical-unit", "ft"}), "/elevation") ==
        near(15.24, 1e-5));
  CHECK(json_at(probed({file, "--at", "-1985,-2985", "--nodata", "50"}), "/elevation") == "null");
  const std::string ramp = folder.write("ramp.obj", "v 0 0 0\nv 8 4 0\nv 0 0 -8\nf 1 2 3\n");
  CHECK(json_number(probed({ramp, "--at", "2,1", "--up", "y"}), "/elevation") == near(1, 1e-6));
}

TEST_CASE("probe takes metres from a scenario's origin, which --origin overrides") {
  const TemporaryFolder folder;
  folder.write("grid.asc", grid);
  const std::string scenario = folder.write(
      "s.toml", "duration = 0\nterrain = {file = 'grid.asc', origin = [-1995, -2995], soil = 'gravel'}");
  CHECK(json_number(probed({scenario, "--at", "10,10"}), "/elevation") == near(50, 1e-6));
  CHECK(json_at(probed({scenario, "--at", "10,10"}), "/soil") == "\"gravel\"");
  CHECK(json_number(probed({scenario, "--at", "10,5", "--origin", "-1995,-2985"}), "/elevation") ==
        near(35, 1e-6));
}

TEST_CASE("a world 1,000 km square takes under 100 MB") {
  const Ending corner = must_run({"probe", "flat", "--at", "499999,-499999"});
  CHECK(corner.out.starts_with("elevation   0.000 m\nsoil        sandy-loam\n"));
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  CHECK(corner.memory < 100);
#endif
  const Ending beyond = must_run({"probe", "flat", "--at", "500100,0"});
  CHECK(beyond.out.starts_with("elevation   none"));
  CHECK(beyond.err.find("outside the terrain") != std::string::npos);
}

}  // namespace
}  // namespace dtc::test
