#include "tests/adapters/gdal/rasters.hpp"

namespace dtc::test {
namespace {

/// Part of the default raster.
Raster tile(int column, int row, int columns, int rows) {
  return {.columns = columns,
          .rows = rows,
          .transform{500'000.0 + 10 * column, 10, 0, 5'000'000.0 - 10 * row, 0, -10},
          .value = [=](int c, int r) { return 100 + column + c + 2 * (row + r); }};
}

void check_same(const gdal::RasterTerrain& terrain, const gdal::RasterTerrain& expected) {
  CHECK(terrain.name == expected.name);
  CHECK(triangles_in(terrain, everywhere) == triangles_in(expected, everywhere));
}

}  // namespace

TEST_CASE("tiles in a list, a folder or a zip are the raster that they were cut from") {
  const TemporaryFolder folder;
  std::filesystem::create_directories(folder / "tiles/more");
  folder.write("tiles/readme.txt", "Tiles.");
  // More tiles than are kept open at once.
  std::vector<path> files;
  for (int i = 48; i >= 0; --i) {
    const std::string name = std::to_string(i) + ".tif";
    files.push_back(write_raster(folder / ((i % 2 == 0 ? "tiles/" : "tiles/more/") + name),
                                 tile(i % 7 * 3, i / 7 * 3, 3, 3)));
    pack(files.back(), "/vsizip/" + (folder / "tiles.zip").string() + "/in/" + name);
  }
  pack(folder / "tiles/readme.txt", "/vsizip/" + (folder / "tiles.zip").string() + "/__MACOSX/._0.tif");
  const auto whole = terrain_of({});
  check_same(must(gdal::open_raster_terrain(files)), whole);
  check_same(must(gdal::open_raster_terrain(folder / "tiles")), whole);
  check_same(must(gdal::open_raster_terrain(folder / "tiles.zip")), whole);
}

TEST_CASE("tiles may share a rim, and leave gaps") {
  const TemporaryFolder folder;
  const std::vector files{write_raster(folder / "a.tif", tile(0, 10, 21, 11)),
                          write_raster(folder / "b.tif", tile(10, 0, 11, 11))};
  const auto terrain = must(gdal::open_raster_terrain(files));
  CHECK(height_at(terrain, {50, 5}) == 134);
  CHECK(height_at(terrain, {-50, -5}) == 126);
  CHECK(std::isnan(height_at(terrain, {-50, 50})));
}

TEST_CASE("tiles meet across the 180th meridian") {
  const TemporaryFolder folder;
  const std::vector files{
      write_raster(folder / "w.tif", {.transform{179.79, 0.01, 0, 1, 0, -0.01}, .crs = "EPSG:4326"}),
      write_raster(folder / "e.tif", {.transform{-180, 0.01, 0, 1, 0, -0.01}, .crs = "EPSG:4326"})};
  const auto terrain = must(gdal::open_raster_terrain(files));
  CHECK(triangles_in(terrain, everywhere).size() == 2 * 41 * 20);
  CHECK(height_at(terrain, {0, 0}) == near((140 + 120) / 2.0, 1e-3));
}

TEST_CASE("rasters that are no tiles of one are refused") {
  const TemporaryFolder folder;
  const path first = write_raster(folder / "dem.tif");
  for (const auto& [raster, words] :
       {std::pair{Raster{.crs = "EPSG:32634"}, "coordinate systems differ"},
        {Raster{.transform{500'213, 10, 0, 5'000'000, 0, -10}}, "do not line up"},
        {Raster{.transform{500'210, 5, 0, 5'000'000, 0, -5}}, "differ in size"},
        {Raster{}, "the same ground"}}) {
    check_error(gdal::open_raster_terrain(std::vector{first, write_raster(folder / "other.tif", raster)}),
                ErrorCode::bad_file, words);
  }
  const path zip = folder / "both.zip";
  pack(first, "/vsizip/" + zip.string() + "/dem.tif");
  pack(write_raster(folder / "trees.tif", {.value = [](int, int) { return 9; }}),
       "/vsizip/" + zip.string() + "/trees.tif");
  check_error(gdal::open_raster_terrain(zip), ErrorCode::bad_file, "terrain.band");
  CHECK(height_at(must(gdal::open_raster_terrain(zip, {.band = "trees.tif"})), {0, 0}) == 9);
}

TEST_CASE("a zip is refused by the number of files that it states, before they are listed") {
  const TemporaryFolder folder;
  const path zip = folder / "one.zip";
  pack(write_raster(folder / "dem.tif"), "/vsizip/" + zip.string() + "/dem.tif");
  const std::string bytes = read_file(zip);
  const std::size_t end = bytes.rfind("PK\x05\x06");
  const auto little = [](std::uint64_t value, std::size_t size) {
    std::string digits;
    for (; digits.size() < size; value >>= 8U) digits += static_cast<char>(value);
    return digits;
  };
  // With the 64-bit end record and its locator, as in PKWARE's APPNOTE.
  const auto stating = [&](std::uint64_t count) {
    const std::string record = "PK\x06\x06" + little(44, 8) + little(45, 2) + little(45, 2) + little(0, 8) +
                               little(count, 8) + little(count, 8) + bytes.substr(end + 12, 4) +
                               little(0, 4) + bytes.substr(end + 16, 4) + little(0, 4);
    const std::string locator = "PK\x06\x07" + little(0, 4) + little(end, 8) + little(1, 4);
    return gdal::open_raster_terrain(folder.write(
        std::to_string(count) + ".zip", bytes.substr(0, end) + record + locator + bytes.substr(end)));
  };
  check_same(must(stating(1)), must(gdal::open_raster_terrain(zip)));
  check_error(stating(100'001), ErrorCode::limit_exceeded, "over 100000 files");
}

TEST_CASE("a gzipped grid keeps the coordinate system of the .prj beside it") {
  const TemporaryFolder folder;
  const Raster raster{.transform{10, 0.001, 0, 60, 0, -0.001}, .crs = "EPSG:4326", .driver = "AAIGrid"};
  const path file = write_raster(folder / "dem.asc", raster);
  pack(file, "/vsigzip/" + file.string() + ".gz");
  check_same(must(gdal::open_raster_terrain(folder / "dem.asc.gz")), must(gdal::open_raster_terrain(file)));
  folder.write("dem.prj", R"(GEOGCS["GCS_WGS_1984",DAT)");
  check_error(gdal::open_raster_terrain(file), ErrorCode::bad_file, ".prj");
}

}  // namespace dtc::test
