#pragma once

// Reads dtcsim's output with other people's code.

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include <dtc/geometry.hpp>

namespace dtc::test {

/// The value at a JSON pointer such as "/origin/0", as JSON.
std::string json_at(const std::string& json, const std::string& pointer);
double json_number(const std::string& json, const std::string& pointer);

/// One band of an image or raster.
struct Raster {
  explicit Raster(const std::filesystem::path& path, int band = 1);

  /// The pixel that holds a place in the raster's coordinates.
  double at(Vec2 place) const;

  int width = 0;
  int height = 0;
  std::array<double, 6> transform{};
  std::vector<double> values;
};

/// Of a square of 80 pixels, all counted as in a picture that is 1600 wide.
double mean_about(const Raster& picture, int column, int row);

}  // namespace dtc::test
