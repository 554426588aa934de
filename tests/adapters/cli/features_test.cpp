#include "tests/adapters/cli/program.hpp"
#include "tests/adapters/cli/results.hpp"

namespace dtc::test {
namespace {

/// How many of a picture's pixels are within 12 of a colour in each channel.
int pixels_of(const std::filesystem::path& picture, std::array<double, 3> colour) {
  const Raster red(picture, 1), green(picture, 2), blue(picture, 3);
  int count = 0;
  for (std::size_t i = 0; i < red.values.size(); ++i) {
    count += std::max({std::abs(red.values[i] - colour[0]), std::abs(green.values[i] - colour[1]),
                       std::abs(blue.values[i] - colour[2])}) < 12;
  }
  return count;
}

TEST_CASE(
    "the farm's report has its damage, its routes and its lines of sight, and the picture both routes") {
  const TemporaryFolder folder;
  CHECK(must_draw({"run", samples_folder() / "farm.toml", "--out", folder / "out"}).err.find("warning") ==
        std::string::npos);
  const std::string report = read_file(folder / "out/report.json");
  CHECK(json_at(report, "/damaged_features/0/id") == "\"1\"");
  CHECK(json_number(report, "/damaged_features/0/breaches/0/at/1") == near(-6, 0.5));
  CHECK(json_at(report, "/damaged_features/2/kind") == "\"building\"");
  CHECK(json_at(report, "/damaged_features/2/destroyed") == "true");
  // The tank meets the tree on its way north-west.
  CHECK(json_number(report, "/damaged_features/3/fall_heading") == near(323, 5));
  CHECK(json_at(report, "/routes/0/cut/by") == "\"obstacle\"");
  CHECK(json_number(report, "/routes/0/cut/time") == near(3, 0.11));
  CHECK(json_at(report, "/routes/1/cut") == "null");
  CHECK(json_number(report, "/routes/1/length") > json_number(report, "/routes/0/length") + 10);
  CHECK(json_at(report, "/sight_lines/0/feature") == "\"1\"");
  CHECK(json_at(report, "/sight_lines/1/visibility") == "\"clear\"");
  CHECK(pixels_of(folder / "out/picture.png", {235, 40, 30}) > 500);
  CHECK(pixels_of(folder / "out/picture.png", {30, 110, 255}) > 500);
}

TEST_CASE("from above, water, a road and a roof hide the grass, and a courtyard and a removed house do not") {
  const TemporaryFolder folder;
  must_draw({"run", "--out", folder / "out", folder.write("s.toml", R"(duration = 1
terrain = {builtin = "flat"}
picture = {area = [[-40, -40], [40, 40]], heading = 0, pitch = 85}
feature = [{kind = "water", outline = [[-60, -9], [-40, -9], [-50, 19]]}, {kind = "road", line = [[50, -30], [50, 30]], width = 14},
           {kind = "building", height = 3, outline = [[-20, -20], [20, -20], [20, 20], [-20, 20]], holes = [[[-8, -8], [8, -8], [8, 8], [-8, 8]]]},
           {kind = "building", until = 1, outline = [[24, -9], [38, -9], [38, 9], [24, 9]]}])")});
  const Raster red(folder / "out/picture.png", 1), green(folder / "out/picture.png", 2),
      blue(folder / "out/picture.png", 3);
  const auto grassy = [&](double east) {
    const Vec2 pixel{800 + 10.4 * east, 450};  // The 80 m from south to north fill most of 900 pixels.
    return green.at(pixel) > red.at(pixel) && green.at(pixel) > blue.at(pixel) + 25;
  };
  for (const double east : {-50, -14, 14, 50}) CHECK_MESSAGE(!grassy(east), east);
  for (const double east : {-32, 0, 31, 65}) CHECK_MESSAGE(grassy(east), east);
}

TEST_CASE("probe tells the features at a place") {
  const TemporaryFolder folder;
  const std::string scenario = folder.write("s.toml", R"(duration = 1
terrain = {builtin = "flat"}
feature = [{kind = "tree", at = [0, 0], id = 8}, {kind = "water", line = [[-9, 3], [9, 3]], depth = 1.5}]
explosion = [{at = [0, -1], tnt = 20}])");
  const std::string text = must_run({"probe", scenario, "--at", "0,4"}).out;
  CHECK(text.ends_with("feature     water 2, 1.5 m deep\nfeature     tree 8, felled\n"));
  CHECK(json_at(must_run({"probe", scenario, "--at", "0,20", "--json"}).out, "/features") == "[]");
  CHECK(json_at(must_run({"probe", "valley", "--at", "-52,112", "--json"}).out, "/features/0/kind") ==
        "\"water\"");
}

}  // namespace
}  // namespace dtc::test
