#include <string>
#include <utility>

#include "tests/adapters/scenario/scenario_text.hpp"
#include "tests/support/saved_text.hpp"

namespace dtc::test {
namespace {

using scenario::Scenario;

constexpr std::string_view plain = R"(duration = 12.0
[terrain]
builtin = "flat"
[[vehicle]]
model = "car"
speed = 4.0
path = [[-40.0, -10.0], [0.5, 2.0]]
)";

void check_plain(std::string_view bytes) {
  const Scenario read = must(read_text(bytes));
  CHECK(read.duration == 12);
  CHECK(read.terrain.builtin == "flat");
  REQUIRE(read.drives.size() == 1);
  CHECK(read.drives[0].speed == 4);
  CHECK(read.drives[0].path == std::vector<Vec2>{{-40, -10}, {0.5, 2}});
  CHECK(read.drives[0].role.source.ends_with("s.toml:4"));
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result(text);
  for (auto at = result.find(from); at != std::string::npos; at = result.find(from, at + to.size())) {
    result.replace(at, from.size(), to);
  }
  return result;
}

void check_refusals(std::initializer_list<std::pair<std::string, std::string_view>> cases) {
  for (const auto& [text, words] : cases) check_error(read_text(text), ErrorCode::bad_file, words);
}

/// The addition starts on line 8.
std::string plain_and(std::string_view addition) {
  return std::string(plain) + std::string(addition);
}

TEST_CASE("a scenario reads the same however it was saved") {
  check_plain(plain);
  check_plain("\xEF\xBB\xBF" + std::string(plain));
  check_plain(replaced(plain, "\n", "\r\n"));
  check_plain(replaced(plain, "\n", "\r"));
  check_plain(replaced(plain, ".0", ""));
  check_plain("\xFF\xFE" + as_utf16(replaced(plain, "\n", "\r\n"), false));
  check_plain("\xFE\xFF" + as_utf16(plain, true));
  check_plain(as_utf16(plain, false));
}

TEST_CASE("what a scenario leaves out has its documented default") {
  const Scenario read = must(read_text(plain));
  CHECK(read.budgets.max_error == 0.02);
  CHECK(read.grid.spacing == 0.1);
  CHECK(read.time_step == 0.01);
  CHECK(read.peers == 0);
}

TEST_CASE("terrain options, strata and a soil map are read, with paths from the scenario's folder") {
  const TemporaryFolder folder;
  const Scenario read = must(scenario::read_scenario(folder.write("s.toml", R"(duration = 1
[terrain]
file = ["a.tif", 'tiles\b.tif']
origin = [-713391.5, 6]
crs = "EPSG:5514"
band = 2
vertical_unit = "ft"
horizontal_unit = 0.5
nodata = -9999
up = "y"
strata = [{soil = "dry-sand", thickness = 0.3}, {soil = "rock"}]
[soil_map]
file = "/maps/soils.shp"
field = "Soil"
layer = "top"
ignore_unmapped = true
classes = {L = "gravel", 12 = [{soil = "snow", thickness = 1}, {soil = "rock"}]}
)")));
  const scenario::TerrainSource& terrain = read.terrain;
  CHECK(terrain.files == std::vector{folder / "a.tif", folder / "tiles/b.tif"});
  CHECK(terrain.origin == Vec2{-713391.5, 6});
  CHECK(terrain.crs == "EPSG:5514");
  CHECK(terrain.band == "2");
  CHECK(*terrain.vertical_unit == near(0.3048, 1e-12));
  CHECK(terrain.horizontal_unit == 0.5);
  CHECK(terrain.nodata == -9999);
  CHECK(terrain.up == assimp::Up::y);
  REQUIRE(read.strata.size() == 2);
  CHECK(read.strata[0].thickness == 0.3);
  CHECK(read.strata[1].soil == "rock");
  REQUIRE(read.soil_map);
  CHECK(read.soil_map->file == "/maps/soils.shp");
  CHECK(read.soil_map->field == "Soil");
  CHECK(read.soil_map->layer == "top");
  CHECK(read.soil_map->ignore_unmapped);
  CHECK(read.soil_map->classes.at("L").at(0).soil == "gravel");
  CHECK(read.soil_map->classes.at("12").size() == 2);
}

TEST_CASE("a soil takes each value that it gives, and the rest from the soil that it is like") {
  const Scenario read = must(read_text(plain_and(R"([[soil]]
name = "mine"
n = 0.9
kc = 2
kphi = 3e5
cohesion = 4
friction_angle = 15
shear_modulus = 0.06
repose_angle = 27
density = 1800
swell = 0.09
compressibility = 0.5
elastic_modulus = 1.1e8
crater_efficiency = 1.2
wet_bearing = 0.45
wet_shear = 0.55
hard = true
material = "clay"
colour = [1, 0.5, 0.25]
[[soil]]
name = "wetter"
like = "mine"
kc = 1
material = 40
)")));
  REQUIRE(read.soils.size() == 2);
  CHECK(read.soils[0].material == material::clay);
  const Soil& s = read.soils[1];
  CHECK(s.name == "wetter");
  CHECK(std::vector{s.n, s.kc, s.kphi, s.cohesion, s.friction_angle, s.shear_modulus, s.repose_angle,
                    s.density, s.swell, s.compressibility, s.elastic_modulus, s.crater_efficiency} ==
        std::vector<double>{0.9, 1, 3e5, 4, 15, 0.06, 27, 1800, 0.09, 0.5, 1.1e8, 1.2});
  CHECK(s.wet_bearing == 0.45);
  CHECK(s.wet_shear == 0.55);
  CHECK(s.hard);
  CHECK(s.material == 40);
  CHECK(s.colour == std::array{1.0F, 0.5F, 0.25F});
}

TEST_CASE("a scenario can define a vehicle model") {
  const Scenario read = must(read_text(replaced(plain, "\"car\"", "\"long\"") + R"([[model]]
name = "long"
like = "truck"
mass = 30000
axles = [0, 2, 6, 8]
wheel_width = 0.5
)"));
  const scenario::VehicleModel& model = read.drives.at(0).model;
  CHECK(model.mass == 30000);
  CHECK(model.axles == std::vector<double>{0, 2, 6, 8});
  CHECK(model.wheel.width == 0.5);
  CHECK(model.gauge == 2);
}

TEST_CASE("an unknown key is refused with its line and the nearest known key") {
  check_refusals({
      {replaced(plain, "speed", "sped"),
       "s.toml:6: unknown key 'vehicle.sped'; the nearest known key is 'vehicle.speed'"},
      {replaced(plain, "duration", "Duration"),
       ":1: unknown key 'Duration'; the nearest known key is 'duration'"},
      {replaced(plain, "[terrain]", "[terain]"),
       ":2: unknown key 'terain'; the nearest known key is 'terrain'"},
      {plain_and("[mesh]\nmax_eror = 1\nzz = 2"), ":9: unknown key 'mesh.max_eror'"},
      {plain_and("time_step = 0.1"), "'time_step' belongs at the top"},
  });
}

TEST_CASE("a wrong value is refused with its line and key") {
  check_refusals({
      {replaced(plain, "4.0", "\"fast\""), ":6: vehicle.speed must be a number, but is the text \"fast\""},
      {replaced(plain, "4.0", "nan"), ":6: vehicle.speed is nan"},
      {replaced(plain, "4.0", "-4"), ":6: vehicle.speed is -4, but must be from"},
      {replaced(plain, "speed = 4.0", ""), ":4: vehicle.speed is missing"},
      {replaced(plain, "0.5", "inf"), ":7: vehicle.path is inf"},
      {replaced(plain, "0.5", "0, 5"), ":7: vehicle.path needs 2 items"},
      {replaced(plain, "0.5, 2.0", "-40, -10"), ":7: vehicle.path goes nowhere"},
      {replaced(plain, "car", "truk"),
       ":5: vehicle.model is 'truk', which is no known model; the nearest is 'truck'"},
      {replaced(plain, "[[vehicle]]", "[vehicle]"),
       ":4: vehicle must be a list of tables, each headed [[vehicle]]"},
      {replaced(plain, "[terrain]", "[[terrain]]"), ":2: terrain must be a table"},
      {replaced(plain, "[terrain]", "[terrain]\nsoil = 'dry sand'"), "the nearest is 'dry-sand'"},
      {replaced(plain, "[terrain]", "[terrain]\nfile = 'a.tif'"),
       ":3: terrain.file and terrain.builtin exclude"},
      {replaced(plain, "[terrain]", "[terrain]\nstrata = [{soil = 'snow'}, {soil = 'rock'}]"),
       ":3: terrain.strata.thickness is missing"},
      {plain_and("peer = 1"), ":8: vehicle.peer is 1, but network.peers is 0"},
      {plain_and("[network]\npeers = 1.5"), ":9: network.peers must be a whole number"},
      {plain_and("[[soil]]\nname = 'a'\nn = 1\ndensity = -1"), ":11: soil.density is refused"},
      {plain_and("[[model]]\nname = 'a'\nlike = 'car'\naxles = [0, 3, 2]"),
       ":11: model.axles must start at 0 and rise"},
      {plain_and("[[explosion]]\nat = [0, 0]\ntnt = 1\ntime = 13"),
       ":11: explosion.time is 13, after the duration"},
  });
}

TEST_CASE("a scenario past a limit is refused") {
  check_refusals({
      {replaced(plain, "12.0", "1e9"), ":1: duration is 1000000000, but must be from 0 to 86400"},
      {replaced(plain, "12.0", "80000\ntime_step = 0.001"), "time steps"},
      {replaced(replaced(plain, "12.0", "80000"), "0.5", "1e5"), "raise grid.spacing"},
      {plain_and("[network]\npeers = 1000"), "network.peers is 1000"},
      {plain_and("[[explosion]]\nat = [0, 0]\ntnt = 1e9"), ":10: explosion.tnt is 1000000000"},
  });
  check_error(read_text(std::string(5'000'000, '#')), ErrorCode::limit_exceeded, "at most 4 MiB");
}

TEST_CASE("a file that is no scenario is refused with the cause") {
  const TemporaryFolder folder;
  check_error(scenario::read_scenario(folder / "absent.toml"), ErrorCode::bad_file,
              "absent.toml: there is no such file");
  check_error(scenario::read_scenario(folder / "."), ErrorCode::bad_file, "folder");
  check_refusals({
      {"", "duration is missing"},
      {std::string(plain.substr(0, plain.size() - 6)), ":7: this is not valid TOML"},
      {std::string("II*\0\x08\0\0\0", 8), "not text"},
      {"\xFF\xFE" + as_utf16(plain, false) + "x", "not text"},
      {"# 20\xB0 slope\n" + std::string(plain), "save the file as UTF-8"},
  });
}

TEST_CASE("a slip that cannot be seen, or that the parser does not explain, is named") {
  check_refusals({
      {"duration = 1,5", ":1: this is not valid TOML"},
      {"duration = 1,5", "a number takes a decimal point"},
      {"duration =\u00A012", "the line has a no-break space"},
      {"duration = \u221212", "a minus sign must be a hyphen"},
      {"[terrain]\nbuiltin = \u201Cflat\u201D", "quotes must be straight"},
      {"[physics]\nshear = Yes", "the line reads: shear = Yes"},
      {R"(terrain.file = "C:\maps\a.tif")", "write a path with / or in single quotes"},
      {"duration = 1\n"
       R"(terrain.file = "maps\new.tif")",
       "terrain.file has a backslash that was read as an escape"},
  });
}

TEST_CASE("a key of very many parts is refused, and a row of dots in a comment is not") {
  std::string key = "a";
  for (int i = 0; i < 1'000'000; ++i) key += ".a";
  check_error(read_text(key + " = 1"), ErrorCode::limit_exceeded, "a key has over 256 parts");
  check_plain(plain_and("# " + std::string(500, '.')));
}

}  // namespace
}  // namespace dtc::test
