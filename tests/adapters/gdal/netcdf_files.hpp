#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "tests/adapters/gdal/rasters.hpp"

namespace dtc::test {

struct Variable {
  std::string name;
  std::map<std::string, std::string> attributes;
  std::vector<double> values;  ///< One for each time and level.
};

/// Variables over two times, some levels in hPa, and a square of 3 by 3 degrees about 50 north, 10 east.
inline path write_netcdf(const path& file, const char* format, const std::vector<double>& levels,
                         const std::vector<Variable>& variables) {
  GDALAllRegister();
  const std::array<const char*, 2> options{format, nullptr};
  GDALDatasetH dataset =
      GDALCreateMultiDimensional(GDALGetDriverByName("netCDF"), file.c_str(), nullptr, options.data());
  GDALGroupH root = GDALDatasetGetRootGroup(dataset);
  GDALExtendedDataTypeH number = GDALExtendedDataTypeCreate(GDT_Float64);
  GDALExtendedDataTypeH text = GDALExtendedDataTypeCreateString(0);
  const auto write = [&](const Variable& variable, std::span<GDALDimensionH> over) {
    GDALMDArrayH array =
        GDALGroupCreateMDArray(root, variable.name.c_str(), over.size(), over.data(), number, nullptr);
    for (const auto& [key, words] : variable.attributes) {
      GDALAttributeH attribute = GDALMDArrayCreateAttribute(array, key.c_str(), 0, nullptr, text, nullptr);
      GDALAttributeWriteString(attribute, words.c_str());
      GDALAttributeRelease(attribute);
    }
    const std::vector<GUInt64> start(over.size());
    std::vector<std::size_t> counts;
    for (GDALDimensionH dimension : over) counts.push_back(GDALDimensionGetSize(dimension));
    std::vector<double> data;
    for (const double each : variable.values) data.insert(data.end(), over.size() > 1 ? 9 : 1, each);
    REQUIRE(GDALMDArrayWrite(array, start.data(), counts.data(), nullptr, nullptr, number, data.data(),
                             nullptr, 0) != 0);
    GDALMDArrayRelease(array);
  };
  std::vector<GDALDimensionH> dimensions;
  for (const Variable& axis :
       {Variable{"time", {{"units", "days since 2020-1-1 13:00 +01:00"}}, {0, 1}},
        Variable{"level", {{"units", "millibars"}}, levels},
        Variable{"lat", {{"units", "degrees_north"}, {"standard_name", "latitude"}}, {49, 50, 51}},
        Variable{"lon", {{"units", "degrees_east"}, {"standard_name", "longitude"}}, {9, 10, 11}}}) {
    if (axis.values.empty()) continue;
    dimensions.push_back(
        GDALGroupCreateDimension(root, axis.name.c_str(), nullptr, nullptr, axis.values.size(), nullptr));
    write(axis, {&dimensions.back(), 1});
  }
  for (const Variable& variable : variables) write(variable, dimensions);
  for (GDALDimensionH dimension : dimensions) GDALDimensionRelease(dimension);
  GDALExtendedDataTypeRelease(number);
  GDALExtendedDataTypeRelease(text);
  GDALGroupRelease(root);
  GDALClose(dataset);
  return file;
}

}  // namespace dtc::test
