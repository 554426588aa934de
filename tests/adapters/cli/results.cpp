#include "tests/adapters/cli/results.hpp"

#include <doctest/doctest.h>
#include <gdal_priv.h>

#include <nlohmann/json.hpp>
#include <numeric>

namespace dtc::test {

std::string json_at(const std::string& json, const std::string& pointer) {
  return nlohmann::json::parse(json).at(nlohmann::json::json_pointer(pointer)).dump();
}

double json_number(const std::string& json, const std::string& pointer) {
  return std::stod(json_at(json, pointer));
}

Raster::Raster(const std::filesystem::path& path, int band) {
  GDALAllRegister();
  const GDALDatasetUniquePtr file(GDALDataset::Open(path.c_str(), GDAL_OF_RASTER));
  REQUIRE(file.get() != nullptr);
  width = file->GetRasterXSize();
  height = file->GetRasterYSize();
  file->GetGeoTransform(transform.data());
  values.resize(static_cast<std::size_t>(width) * height);
  REQUIRE(file->GetRasterBand(band)->RasterIO(GF_Read, 0, 0, width, height, values.data(), width, height,
                                              GDT_Float64, 0, 0) == CE_None);
}

double Raster::at(Vec2 place) const {
  const auto column = static_cast<std::size_t>((place.x - transform[0]) / transform[1]);
  const auto row = static_cast<std::size_t>((place.y - transform[3]) / transform[5]);
  return values.at(row * width + column);
}

double mean_about(const Raster& picture, int column, int row) {
  double sum = 0;
  const int scale = 1600 / picture.width;
  const int side = 80 / scale;
  for (int y = 0; y < side; ++y) {
    const auto first =
        picture.values.begin() + (((row - 40) / scale + y) * picture.width + (column - 40) / scale);
    sum = std::accumulate(first, first + side, sum);
  }
  return sum / (side * side);
}

}  // namespace dtc::test
