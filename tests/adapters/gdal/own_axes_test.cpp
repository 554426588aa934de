#include <dtc/dtc.hpp>
#include <dtc/gdal/raster_terrain.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"

namespace dtc::test {
namespace {

TEST_CASE("a raster serves a host in feet with y up, unmirrored") {
  // 10 ft high in the middle, and rising by 1 in 4 to the north.
  const TemporaryFolder folder;
  const gdal::RasterTerrain terrain = must(gdal::open_raster_terrain(folder.write(
      "slope.asc",
      "ncols 2\nnrows 2\nxllcorner 500\nyllcorner 500\ncellsize 8\n4.048 4.048\n2.048 2.048\n")));
  for (const CoreCommand& supply : {CoreCommand(terrain.heights), CoreCommand(terrain.triangles)}) {
    Core core = must(create_core({.axes = {Axis::x, Axis::minus_z, Axis::y, 0.3048}}));
    must(core.set_command(supply));
    CHECK(must(core.height({2, -8})) == near(12, 1e-4));
  }
}

}  // namespace
}  // namespace dtc::test
