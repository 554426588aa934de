#include <algorithm>
#include <sstream>

#include "tests/adapters/cli/program.hpp"
#include "tests/adapters/cli/results.hpp"

namespace dtc::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder))
    names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

Vec3 lowest_vertex(const fs::path& obj) {
  std::istringstream words(read_file(obj));
  Vec3 lowest{0, 0, infinity};
  for (std::string word; words >> word;) {
    if (Vec3 v; word == "v" && words >> v.x >> v.y >> v.z && v.z < lowest.z) lowest = v;
  }
  return lowest;
}

/// The share of a picture that is much darker than its median.
double dark_share(const fs::path& picture) {
  std::vector<double> red = Raster(picture).values;
  const auto middle = red.begin() + std::ssize(red) / 2;
  std::ranges::nth_element(red, middle);
  const auto dark = std::ranges::count_if(red, [&](double value) { return value < 0.8 * *middle; });
  return static_cast<double>(dark) / static_cast<double>(red.size());
}

/// Plays on dry sand whose origin is at (1000, 2000), into the folder's "out".
Ending run_on_sand(const TemporaryFolder& folder, const std::string& actors) {
  const std::string head =
      "duration = 3\nterrain = {builtin = 'flat', soil = 'dry-sand', origin = [1000, 2000]}\n";
  return must_run({"run", folder.write("s.toml", head + actors), "--out", folder / "out"});
}

TEST_CASE("every sample scenario plays with no outside data, and its replicas agree") {
  const std::vector<std::string> samples = names_in(samples_folder());
  CHECK(std::ranges::count(samples, "demo.toml") == 1);
  for (const std::string& name : samples) {
    CAPTURE(name);
    const TemporaryFolder folder;
    const Ending ending = must_run({"run", samples_folder() / name, "--out", folder / "new/out"});
    CHECK(ending.out.empty());
    CHECK(ending.err.find("warning") == std::string::npos);
    CHECK(ending.err.find('\r') == std::string::npos);
    std::vector<std::string> written = names_in(folder / "new/out");
    std::erase_if(written, [](const std::string& each) { return each.starts_with("picture-"); });
    CHECK(written == std::vector<std::string>{"after.glb", "after.obj", "before.obj", "change.tif",
                                              "modifiers.csv", "picture.png", "report.json"});
    const std::string report = read_file(folder / "new/out/report.json");
    CHECK(json_at(report, "/digests/0") == json_at(report, "/digests/1"));
    CHECK(json_number(report, "/bytes_sent") > 0);
    // That one has ruts, and no crater or trench.
    CHECK(json_number(report, "/ground/lowest") < (name == "night-screen.toml" ? -0.01 : -0.5));
  }
}

TEST_CASE("the raster, the meshes, the report and probe agree on a crater") {
  const TemporaryFolder folder;
  run_on_sand(folder, "explosion = [{at = [7, -3], tnt = 100}]");
  const std::string report = read_file(folder / "out/report.json");
  CHECK(json_at(report, "/origin") == "[1000.0,2000.0]");
  const double floor =
      json_number(must_run({"probe", folder / "s.toml", "--at", "7,-3", "--json"}).out, "/elevation");
  CHECK(floor < -0.5);
  CHECK(json_number(report, "/ground/lowest") == near(floor, 0.005));
  CHECK(Raster(folder / "out/change.tif").at({1007, 1997}) == near(floor, 1e-6));
  CHECK(lowest_vertex(folder / "out/before.obj").z == 0);
  const Vec3 lowest = lowest_vertex(folder / "out/after.obj");
  CHECK(lowest.z == near(floor, 0.02));
  CHECK(std::hypot(lowest.x - 7, lowest.y + 3) < 0.5);
  CHECK(read_file(folder / "out/after.glb").starts_with("glTF"));
}

TEST_CASE("a picture of another width shows the same, and a width out of range is refused") {
  const TemporaryFolder folder;
  const std::string scenario =
      folder.write("s.toml", "duration = 1\nexplosion = [{at = [0, 0], tnt = 50}]\nterrain.builtin = 'flat'");
  must_draw({"run", scenario, "--out", folder / "usual"});
  must_draw({"run", scenario, "--out", folder / "small", "--picture-width", "400"});
  const Raster usual(folder / "usual/picture.png");
  const Raster small(folder / "small/picture.png");
  REQUIRE(std::array{usual.width, usual.height, small.width, small.height} ==
          std::array{1600, 900, 400, 225});
  double gap = 0;
  for (int row = 0; row < 225; ++row) {
    for (int column = 0; column < 400; ++column)
      gap += std::abs(small.values[400 * row + column] - usual.values[1600 * (4 * row + 2) + 4 * column + 2]);
  }
  CHECK(gap / (400 * 225) < 8);
  for (const char* width : {"63", "7681", "400.5"})
    check_failure({"run", scenario, "--out", folder / "no", "--picture-width", width}, 2, "from 64 to 7680");
}

TEST_CASE("a rut shows in the picture, and its wheel in the table") {
  const TemporaryFolder folder;
  CHECK(run_on_sand(folder, "picture.pitch = 60").err.starts_with("The ground did not change"));
  CHECK(dark_share(folder / "out/picture.png") < 0.001);

  run_on_sand(folder,
              "wheel = [{radius = 0.5, width = 0.4, load = 9000, speed = 4, path = [[0, 0], [12, 0]]}]");
  CHECK(dark_share(folder / "out/picture.png") > 0.01);
  const std::string table = read_file(folder / "out/modifiers.csv");
  CHECK(table.starts_with("time,actor,part,contact,soil,x,y,z,force_x,force_y,force_z,slip,sinkage,"));
  CHECK(std::ranges::count(table, '\n') == 32);
  CHECK(table.find("\n1.5,wheel 1,axle 1,touching,dry-sand,6.0000,0.0000,") != std::string::npos);
}

TEST_CASE("the table gives the soil that a blade carries") {
  const TemporaryFolder folder;
  run_on_sand(folder, "vehicle = [{model = 'dozer', speed = 1, path = [[0, 0], [9, 0]], blade_depth = 0.1}]");
  const std::string table = read_file(folder / "out/modifiers.csv");
  CHECK(table.find(",traction,carried,snow,ice\n") != std::string::npos);
  REQUIRE(table.find("\n3,dozer 1,blade,touching,dry-sand,3.0000,0.0000,-0.1000,") != std::string::npos);
  // It has cut 3 m, less half of its ramp, of sand at 1600 kg/m3, and some has spilled.
  const double cut = (3 - 0.33) * 3.2 * 0.1 * 1600;
  const std::string up_to_carried = table.substr(0, table.rfind(",0.000,none\n"));
  CHECK(std::stod(up_to_carried.substr(up_to_carried.rfind(',') + 1)) == within_percent(0.8 * cut, 25));
}

TEST_CASE("the report gives the triangles added within a budget, and the error that it left") {
  const TemporaryFolder folder;
  run_on_sand(folder, "mesh.max_triangles = 40\nexplosion = [{at = [0, 0], tnt = 10}]");
  const std::string report = read_file(folder / "out/report.json");
  const double added = json_number(report, "/mesh/triangles_added");
  CHECK(added == near(30, 10));
  CHECK(added ==
        json_number(report, "/mesh/triangles_after") - json_number(report, "/mesh/triangles_before"));
  CHECK(json_number(report, "/mesh/error") > 0.02);
}

TEST_CASE("changes 50 km apart cost no more than their own areas") {
  const TemporaryFolder folder;
  run_on_sand(folder, "explosion = [{at = [0, 0], tnt = 10}, {at = [50000, 100], tnt = 20}]");
  CHECK(json_number(read_file(folder / "out/report.json"), "/mesh/triangles_before") < 500);
  CHECK(dark_share(folder / "out/picture.png") > 0.01);
}

TEST_CASE("a run that fails leaves earlier results as they were") {
  const TemporaryFolder folder;
  fs::create_directories(folder / "out/picture.png");
  folder.write("out/report.json", "earlier");
  const fs::path scenario = folder.write("s.toml", "duration = 0\nterrain.builtin = 'flat'");
  check_failure({"run", scenario, "--out", folder / "out"}, 1, "picture.png: a folder has that name");
  CHECK(read_file(folder / "out/report.json") == "earlier");
  CHECK(names_in(folder / "out") == std::vector<std::string>{"picture.png", "report.json"});
}

}  // namespace
}  // namespace dtc::test
