#include "tests/adapters/gdal/rasters.hpp"

#include <cpl_string.h>
#include <gdal_utils.h>
#include <ogr_srs_api.h>

namespace dtc::test {

path write_raster(const path& file, const Raster& raster) {
  GDALAllRegister();
  GDALDatasetH memory = GDALCreate(GDALGetDriverByName("MEM"), "", raster.columns, raster.rows, raster.bands,
                                   raster.type, nullptr);
  if (std::vector transform = raster.transform; !transform.empty())
    GDALSetGeoTransform(memory, transform.data());
  if (!raster.crs.empty()) {
    OGRSpatialReferenceH crs = OSRNewSpatialReference(nullptr);
    OSRSetAxisMappingStrategy(crs, OAMS_TRADITIONAL_GIS_ORDER);
    REQUIRE(OSRSetFromUserInput(crs, raster.crs.c_str()) == OGRERR_NONE);
    GDALSetSpatialRef(memory, crs);
    OSRRelease(crs);
  }
  for (int band = 0; band < raster.bands; ++band) {
    std::vector<double> values(static_cast<std::size_t>(raster.columns) * raster.rows);
    for (int i = 0; double& value : values) {
      value = raster.value(i % raster.columns, i / raster.columns) + 1000 * band;
      ++i;
    }
    REQUIRE(GDALRasterIO(GDALGetRasterBand(memory, band + 1), GF_Write, 0, 0, raster.columns, raster.rows,
                         values.data(), raster.columns, raster.rows, GDT_Float64, 0, 0) == CE_None);
  }
  if (raster.adjust) raster.adjust(memory, GDALGetRasterBand(memory, 1));
  CPLStringList options(CSLTokenizeString(raster.options.c_str()));
  GDALDatasetH copy = GDALCreateCopy(GDALGetDriverByName(raster.driver.c_str()), file.string().c_str(),
                                     memory, 0, options.List(), nullptr, nullptr);
  REQUIRE(copy != nullptr);
  GDALClose(copy);
  GDALClose(memory);
  return file;
}

void pack(const path& file, const std::string& address) {
  const std::string bytes = read_file(file);
  VSILFILE* out = VSIFOpenL(address.c_str(), "wb");
  REQUIRE(out != nullptr);
  REQUIRE(VSIFWriteL(bytes.data(), 1, bytes.size(), out) == bytes.size());
  REQUIRE(VSIFCloseL(out) == 0);
}

path convert_vectors(const path& from, const path& to, const std::string& arguments) {
  GDALAllRegister();
  GDALDatasetH source = GDALOpenEx(from.string().c_str(), GDAL_OF_VECTOR, nullptr, nullptr, nullptr);
  CPLStringList words(CSLTokenizeString(arguments.c_str()));
  GDALVectorTranslateOptions* options = GDALVectorTranslateOptionsNew(words.List(), nullptr);
  GDALDatasetH result = GDALVectorTranslate(to.string().c_str(), nullptr, 1, &source, options, nullptr);
  GDALVectorTranslateOptionsFree(options);
  REQUIRE(result != nullptr);
  GDALClose(result);
  GDALClose(source);
  return to;
}

gdal::RasterTerrain terrain_of(const Raster& raster, const gdal::RasterOptions& options) {
  static const TemporaryFolder folder;
  static int count = 0;
  return must(
      gdal::open_raster_terrain(write_raster(folder / (std::to_string(++count) + ".tif"), raster), options));
}

double height_at(const gdal::RasterTerrain& terrain, Vec2 local) {
  double height = no_height;
  must(terrain.heights({&local, 1}, {&height, 1}));
  return height;
}

double probe(const gdal::RasterTerrain& terrain, Vec2 file) {
  return height_at(terrain, must(terrain.georeference.to_local(file)));
}

std::vector<Triangle> triangles_in(const gdal::RasterTerrain& terrain, const Box2& area) {
  std::vector<Triangle> triangles;
  must(terrain.triangles(area, triangles));
  return triangles;
}

}  // namespace dtc::test
