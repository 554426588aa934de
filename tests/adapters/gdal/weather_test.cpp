#include <cpl_conv.h>
#include <cpl_string.h>

#include <map>
#include <numbers>
#include <sstream>

#include <dtc/gdal/weather_file.hpp>
#include <dtc/weather_feed.hpp>

#include "tests/adapters/gdal/grib_messages.hpp"
#include "tests/adapters/gdal/netcdf_files.hpp"
#include "tests/adapters/gdal/rasters.hpp"

namespace dtc::test {
namespace {

using gdal::WeatherFile;
using gdal::WeatherFileOptions;

constexpr double degree = std::numbers::pi / 180;
constexpr double noon = 1'577'880'000;  // 2020-01-01T12:00Z
constexpr const char* forecast = "data/weather/gfs_20110110_f120_subset.grib2";

/// One cell, on a terrain that has no coordinates of its own.
WeatherFileOptions spot(double latitude, double longitude) {
  return {.grid = {{{-50, -50, 0}, {50, 50, 10'000}}, 1, 1}, .geo_origin = GeoOrigin{latitude, longitude}};
}

Result<WeatherFile> read(const path& file, const WeatherFileOptions& options) {
  return gdal::read_weather_file(file, gdal::Georeference(), options);
}

std::vector<float> values(const WeatherFile& file, Datum datum) {
  std::vector<float> all;
  for (const WeatherMessage& message : file.messages) {
    const auto& grid = std::get<GriddedWeather>(message);
    if (grid.datum == datum) all.insert(all.end(), grid.values.begin(), grid.values.end());
  }
  REQUIRE(!all.empty());
  return all;
}

double value(const WeatherFile& file, Datum datum, std::size_t index = 0) {
  return values(file, datum).at(index);
}

/// ecCodes' values at a place, by a field's name, kind of level and level.
std::map<std::string, double> expected_at(const path& table, int latitude) {
  std::map<std::string, double> expected;
  std::istringstream lines(read_file(table));
  for (std::string line; std::getline(lines, line);) {
    std::istringstream row(line);
    std::array<std::string, 9> cells;
    for (std::string& cell : cells) std::getline(row, cell, ',');
    if (cells[6].starts_with(std::to_string(latitude)))
      expected[cells[2] + (cells[2] == "tcc" ? cells[3] : cells[4])] = std::stod(cells[8]);
  }
  return expected;
}

/// Checks a wind of (3, 10) along axes whose y is so many degrees clockwise from the terrain's.
void check_wind(const WeatherFile& file, double turn) {
  const double sine = std::sin(turn * degree);
  const double cosine = std::cos(turn * degree);
  // The file's sphere is not quite the terrain's ellipsoid.
  CHECK(value(file, Datum::wind_east) == near(3 * cosine + 10 * sine, 0.03));
  CHECK(value(file, Datum::wind_north) == near(10 * cosine - 3 * sine, 0.03));
}

}  // namespace

TEST_CASE("a real forecast gives the values that ecCodes reads, at the ground and aloft") {
  const auto file = outside_file(forecast);
  if (!file) return;
  for (const Vec2 place : {Vec2{-122.5, 47.5}, Vec2{-95, 35}}) {
    const auto expected = expected_at(file->parent_path() / "grib_expected.csv", static_cast<int>(place.y));
    const WeatherFile ground = must(read(*file, spot(place.y, place.x)));
    CHECK(utc_text(ground.time.value()) == "2011-01-15T12:00:00Z");
    CHECK(names_of(ground.data) ==
          "temperature, humidity, pressure, wind_east, wind_north, rain, snowfall, low_cover, middle_cover, "
          "high_cover");
    CHECK(value(ground, Datum::temperature) + 273.15 == near(expected.at("2t2"), 0.001));
    CHECK(value(ground, Datum::humidity) == near(expected.at("2r2"), 0.001));
    CHECK(value(ground, Datum::pressure) == near(expected.at("prmsl0"), 0.06));
    CHECK(value(ground, Datum::wind_east) == near(expected.at("10u10"), 0.001));
    CHECK(value(ground, Datum::wind_north) == near(expected.at("10v10"), 0.001));
    CHECK(value(ground, Datum::rain) == near(expected.at("prate0") * 3600, 1e-6));
    CHECK(value(ground, Datum::low_cover) * 100 == near(expected.at("tcclowCloudLayer"), 0.001));
    CHECK(value(ground, Datum::middle_cover) * 100 == near(expected.at("tccmiddleCloudLayer"), 0.001));
    CHECK(value(ground, Datum::high_cover) * 100 == near(expected.at("tcchighCloudLayer"), 0.001));

    for (const std::string level : {"500", "700", "850", "925", "1000"}) {
      // The centre of the upper of two layers is at the level's height above the file's ground.
      const double height = expected.at("gh" + level) - expected.at("orog0");
      if (height < 0) continue;
      WeatherFileOptions options = spot(place.y, place.x);
      options.grid.layers = 2;
      options.ground_level = options.grid.extent.min.z = 300;
      options.grid.extent.max.z = 300 + height * 4 / 3;
      const WeatherFile aloft = must(read(*file, options));
      CHECK(value(aloft, Datum::temperature, 0) + 273.15 == near(expected.at("2t2"), 0.001));
      CHECK(value(aloft, Datum::temperature, 1) + 273.15 == near(expected.at("t" + level), 0.001));
      CHECK(value(aloft, Datum::humidity, 1) == near(expected.at("r" + level), 0.001));
      CHECK(value(aloft, Datum::wind_east, 1) == near(expected.at("u" + level), 0.001));
      CHECK(value(aloft, Datum::wind_north, 1) == near(expected.at("v" + level), 0.001));
      CHECK(value(aloft, Datum::pressure, 1) == near(std::stod(level) * 100, 0.1));
    }

    const WeatherFile converted =
        must(read(file->parent_path() / "gfs_surface_converted.nc", spot(place.y, place.x)));
    CHECK(converted.time == ground.time);
    CHECK(converted.data == (wind_data | mask_of(Datum::temperature, Datum::humidity)));
    CHECK(value(converted, Datum::temperature) + 273.15 ==
          near(expected.at("2t2"), 0.002));  // It has 16 bits.
    CHECK(value(converted, Datum::humidity) == near(expected.at("2r2"), 0.002));
    CHECK(value(converted, Datum::wind_east) == near(expected.at("10u10"), 0.002));
    CHECK(value(converted, Datum::wind_north) == near(expected.at("10v10"), 0.002));
  }
}

TEST_CASE("a grid round the Earth has no seam, at either meridian or at the pole") {
  const auto file = outside_file(forecast);
  if (!file) return;
  for (const path& each : {*file, file->parent_path() / "gfs_surface_converted.nc"}) {
    const auto at = [&](double latitude, double longitude) {
      return value(must(read(each, spot(latitude, longitude))), Datum::temperature);
    };
    CHECK(at(50, -1.25) == near((at(50, -2.5) + at(50, 0)) / 2, 0.001));
    CHECK(at(50, 178.75) == near((at(50, 177.5) + at(50, -180)) / 2, 0.001));
    CHECK(at(90, 0) == near(at(90, 100), 0.001));
  }
}

TEST_CASE("a large grid comes in parts") {
  const auto file = outside_file(forecast);
  if (!file) return;
  WeatherFileOptions options = spot(47.5, -122.5);
  options.grid = {.columns = 64, .rows = 64, .layers = 8};
  options.data = mask_of(Datum::temperature);
  const WeatherFile weather = must(read(*file, options));
  CHECK(weather.messages.size() == 3);
  CHECK(values(weather, Datum::temperature).size() == 64 * 64 * 8);
  options.grid.rows = 6400;
  check_error(read(*file, options), ErrorCode::limit_exceeded, "1000000");
}

TEST_CASE("winds that are relative to their grid are rotated, and others are not") {
  const TemporaryFolder folder;
  const auto wind = [&](const std::string& grid, double latitude, double longitude) {
    return must(read(folder.write("wind.grib2", winds(grid, 3, 10)), spot(latitude, longitude)));
  };
  // A cone's meridians turn by the sine of its latitude for each degree of longitude, and a polar map's by
  // one.
  check_wind(wind(lambert(true), 40, -120), std::sin(38.5 * degree) * (-120 + 97.5));
  check_wind(wind(lambert(true), 35, -88), std::sin(38.5 * degree) * (-88 + 97.5));
  check_wind(wind(lambert(false), 40, -120), 0);
  check_wind(wind(polar(true), 60, -135), -135 + 105);
  check_wind(wind(polar(false), 60, -135), 0);
  check_wind(wind(degrees_from(40, 0, true), 50, 10), 0);
  // A rotated grid's y axis points along the great circle to its north pole, at 40 north and 170 west.
  const double apart = (-170 - 22) * degree;
  const double bearing = std::atan2(std::sin(apart), std::cos(52 * degree) * std::tan(40 * degree) -
                                                         std::sin(52 * degree) * std::cos(apart));
  check_wind(wind(degrees_from(-10, 350, true, Vec2{10, -40}), 52, 22), bearing / degree);
  check_wind(wind(degrees_from(-10, 350, false, Vec2{10, -40}), 52, 22), 0);
}

TEST_CASE("places and winds are brought into a terrain's own axes") {
  const TemporaryFolder folder;
  const std::string grid = degrees_from(50, 0);
  const path file = folder.write(
      "a.grib2",
      winds(grid, 3, 10) + message(grid, {0, 0, [](int column, int /*row*/) { return 273.15 + column; }}));
  // 2.5 degrees east of its zone's meridian, where the grid's north is east of true north.
  const gdal::RasterTerrain terrain = terrain_of({.transform = {639'300, 10, 0, 6'654'150, 0, -10}});
  const GeoOrigin geo_origin = must(gdal::geo_origin_of(terrain.georeference));
  CHECK(geo_origin.latitude == near(60, 0.01));
  CHECK(geo_origin.longitude == near(17.5, 0.01));
  const double convergence = std::atan(std::tan(2.5 * degree) * std::sin(60 * degree)) / degree;
  CHECK(geo_origin.north == near(-convergence, 0.01));
  const WeatherFile placed = must(gdal::read_weather_file(file, terrain.georeference, spot(0, 0)));
  check_wind(placed, -convergence);
  CHECK(value(placed, Datum::temperature) == near(17.5, 0.01));

  // With north along +x, east is along -y. A degree of longitude is 55.8 km there.
  const WeatherFileOptions turned{.grid = {{{-1, -83'700, 0}, {1, 83'700, 1}}, 1, 3},
                                  .geo_origin = GeoOrigin{60, 10, 90}};
  const WeatherFile own = must(read(file, turned));
  CHECK(value(own, Datum::temperature, 0) == near(11, 0.01));
  CHECK(value(own, Datum::temperature, 2) == near(9, 0.01));
  CHECK(value(own, Datum::wind_east, 1) == near(10, 0.001));
  CHECK(value(own, Datum::wind_north, 1) == near(-3, 0.001));
  check_error(read(file, {}), ErrorCode::invalid_argument, "latitude and longitude");
  check_error(gdal::geo_origin_of(gdal::Georeference()), ErrorCode::invalid_argument,
              "no place on the Earth");
}

TEST_CASE("the nearest valid time is read, from a file, a zip or a folder") {
  const TemporaryFolder folder;
  const std::string early = message(degrees_from(40, 0), {0, 0, all(280)});
  const std::string late = message(lambert(false), {19, 99, all(1)}) + "\r\r\nYTXA00 KWBC 011200\r\r\n" +
                           message(degrees_from(45, 5), {.value = all(290), .hours = 6});
  const path both = folder.write("both", late + early);
  std::filesystem::create_directory(folder / "run");
  folder.write("run/f000.grib2", early);
  folder.write("run/f006.GRB2", late);
  pack(both, "/vsizip/" + (folder / "both.zip").string() + "/both.grib2");
  for (const path& file : {both, folder / "run", folder / "both.zip"}) {
    WeatherFileOptions options = spot(50, 10);
    const WeatherFile first = must(read(file, options));
    CHECK(first.times == std::vector{noon, noon + 6 * 3600});
    CHECK(value(first, Datum::temperature) == near(6.85, 0.001));
    options.time = noon + 4 * 3600;
    const WeatherFile second = must(read(file, options));
    CHECK(second.time == noon + 6 * 3600);
    CHECK(value(second, Datum::temperature) == near(16.85, 0.001));
  }
}

TEST_CASE("humidity, snow and range follow from what a file has") {
  const TemporaryFolder folder;
  const std::string grid = degrees_from(40, 0);
  const auto warm_east = [](int column, int /*row*/) { return column < 10 ? 268.15 : 293.15; };
  const path file = folder.write(
      "a.grib2", message(grid, {0, 0, warm_east, 103, 2, 6}) + message(grid, {0, 6, all(283.15), 103, 2, 6}) +
                     message(grid, {1, 8, all(60), 1, 0, 0, 6}) + message(grid, {1, 8, all(6), 1, 0, 3, 3}) +
                     message(grid, {19, 0, all(2000), 1, 0, 6}) + message(grid, {6, 1, all(40), 10, 0, 6}));
  const WeatherFile warm = must(read(file, spot(50, 15)));
  CHECK(value(warm, Datum::humidity) == near(100 * 1228.0 / 2339, 0.2));  // Water's vapour pressures, in Pa.
  CHECK(value(warm, Datum::rain) == near(2, 1e-4));
  CHECK(value(warm, Datum::snowfall) == 0);
  CHECK(value(warm, Datum::meteorological_range) ==
        within_percent(3.912 / (2.996 / 2000 - 0.365e-3 * std::pow(2, 0.63)), 0.1));
  CHECK(value(warm, Datum::low_cover) == near(0.4, 1e-6));
  const WeatherFile cold = must(read(file, spot(50, 5)));
  CHECK(value(cold, Datum::rain) == 0);
  CHECK(value(cold, Datum::snowfall) == near(2, 1e-4));
}

TEST_CASE("voids take their neighbours' values, and a field of voids is missing") {
  const TemporaryFolder folder;
  const auto coast = [](int column, int /*row*/) { return column <= 10 ? 283.15 : no_height; };
  const path file = folder.write("a.grib2", message(degrees_from(40, 0), {0, 0, coast}));
  WeatherFileOptions options = spot(50, 10.5);
  options.grid = {{{-3e5, -1, 0}, {3e5, 1, 1}}, 9, 1};
  for (const float temperature : values(must(read(file, options)), Datum::temperature))
    CHECK(temperature == near(10, 0.001));
  check_error(read(file, spot(50, 15)), ErrorCode::bad_file, "it has no temperature");
  check_error(read(file, spot(20, 10)), ErrorCode::bad_file, "covers no cell");
}

TEST_CASE("NetCDF's times, levels and units are converted") {
  const TemporaryFolder folder;
  for (const char* format : {"FORMAT=NC", "FORMAT=NC4"}) {
    const path file =
        write_netcdf(folder / format, format, {1000, 500},
                     {{"ta", {{"standard_name", "air_temperature"}, {"units", "degC"}}, {1, 2, 10, -20}},
                      {"z", {{"units", "m**2 s**-2"}}, {0, 0, 0, 6000 * 9.80665}},
                      {"u", {{"units", "knots"}}, {0, 0, 20, 20}},
                      {"v", {{"units", "m s**-1"}}, {0, 0, 3, 3}}});
    const path zipped = file.string() + ".zip";
    pack(file, "/vsizip/" + zipped.string() + "/a.nc");
    WeatherFileOptions options = spot(50, 10);
    check_error(read(file, options), ErrorCode::bad_file, "at the ground");
    options.grid = {{{-50, -50, 0}, {50, 50, 4000}}, 1, 1, 2};
    options.time = noon + 80'000;
    for (const path& each : {file, zipped}) {
      const WeatherFile weather = must(read(each, options));
      CHECK(weather.times == std::vector{noon, noon + 86'400});
      CHECK(value(weather, Datum::temperature, 1) == near(-5, 1e-4));
      CHECK(value(weather, Datum::pressure, 1) == near(std::sqrt(1e5 * 5e4), 0.1));
      CHECK(value(weather, Datum::wind_east, 0) == near(10.289, 0.001));
    }
  }
  const path odd =
      write_netcdf(folder / "odd.nc", "FORMAT=NC", {}, {{"t2m", {{"units", "Rankine"}}, {500, 500}}});
  check_error(read(odd, spot(50, 10)), ErrorCode::bad_file, "the unit of t2m, 'rankine'");
}

TEST_CASE("a field of too many values is refused before it is unpacked") {
  const TemporaryFolder folder;
  std::string grid = degrees_from(40, 0);
  grid.replace(6, 4, octets(10'001.0 * 10'000, 4)).replace(30, 8, octets(10'001, 4) + octets(10'000, 4));
  grid.replace(55, 16, angles({49.999, 10, 0.001, 0.001}));
  check_error(read(folder.write("a.grib2", message(grid, {0, 0, all(280)})), spot(45, 5)),
              ErrorCode::limit_exceeded, "a field has over");
}

TEST_CASE("a missing field is named") {
  const TemporaryFolder folder;
  const std::string grid = degrees_from(40, 0);
  const path file =
      folder.write("a.grib2", message(grid, {0, 0, all(280)}) + message(grid, {2, 2, all(3), 103, 10}));
  WeatherFileOptions options = spot(50, 10);
  CHECK(must(read(file, options)).data == mask_of(Datum::temperature));
  options.required = wind_data | mask_of(Datum::temperature, Datum::rain);
  check_error(read(file, options), ErrorCode::bad_file,
              "a.grib2: it has no wind_east, wind_north, rain at the ground for 2020-01-01T12:00:00Z; it has "
              "temperature");
}

TEST_CASE("a file that is cut short, foreign or not local is refused") {
  const TemporaryFolder folder;
  const auto refused = [&](const std::string& bytes, const char* words) {
    check_error(read(folder.write("bad", bytes), spot(50, 10)), ErrorCode::bad_file, words);
  };
  const std::string grib = winds(degrees_from(40, 0), 3, 10);
  for (const std::size_t lost : {1, 5, 900, 2000}) refused(grib.substr(0, grib.size() - lost), "truncated");
  const std::string gap(9000, '\0');
  refused(grib + gap + grib, "damaged");
  CHECK(must(read(folder.write("padded", grib + gap), spot(50, 10))).data == wind_data);
  for (const char* format : {"FORMAT=NC", "FORMAT=NC4"}) {
    const std::string bytes =
        read_file(write_netcdf(folder / format, format, {}, {{"t2m", {{"units", "K"}}, {280, 281}}}));
    CHECK(value(must(read(folder / format, spot(50, 10))), Datum::temperature) == near(6.85, 1e-4));
    for (const std::size_t kept : {bytes.size() - 1, bytes.size() / 2, std::size_t{20}})
      refused(bytes.substr(0, kept), "damaged");
  }
  refused(std::string("GRIB\0\0\x40\x01", 8) + std::string(56, '\0'), "GRIB1");
  refused("<html>Not found</html>", "neither GRIB2 nor NetCDF");
  refused(read_file(write_raster(folder / "a.tif")), "neither GRIB2 nor NetCDF");
  check_error(read(folder / "none.grib2", spot(50, 10)), ErrorCode::bad_file, "no such file");
  const path local = folder.write("a.grib2", grib);
  check_error(read("/vsisubfile/0," + local.string(), spot(50, 10)), ErrorCode::bad_file, "only local files");
}

}  // namespace dtc::test
