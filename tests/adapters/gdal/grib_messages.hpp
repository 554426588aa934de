#pragma once

// GRIB2 messages, laid out by the WMO's manual and not by GDAL.

#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include <dtc/geometry.hpp>

namespace dtc::test {

/// Big-endian, with a sign bit.
inline std::string octets(double value, int size) {
  auto bits = static_cast<std::uint64_t>(std::llround(std::abs(value)));
  if (value < 0) bits |= std::uint64_t{1} << (8 * size - 1);
  std::string bytes;
  while (size-- > 0) bytes += static_cast<char>(bits >> (8 * size));
  return bytes;
}

inline std::string section(int number, const std::string& body) {
  return octets(5 + static_cast<double>(body.size()), 4) + octets(number, 1) + body;
}

inline std::string angles(std::initializer_list<double> degrees) {
  std::string bytes;
  for (const double angle : degrees) bytes += octets(angle * 1e6, 4);
  return bytes;
}

inline constexpr int side = 21;

/// A square of points on a sphere, from the south-west.
inline std::string grid_of(int form, const std::string& rest) {
  return section(3, octets(0, 1) + octets(side * side, 4) + octets(0, 2) + octets(form, 2) + octets(6, 1) +
                        std::string(15, '\0') + octets(side, 4) + octets(side, 4) + rest);
}

inline std::string flags(bool along_grid) {
  return octets(along_grid ? 0x38 : 0x30, 1);
}

/// With a point in each degree. With a pole, it is rotated so that its south pole is there.
inline std::string degrees_from(double south, double west, bool along_grid = false,
                                std::optional<Vec2> pole = {}) {
  return grid_of(pole ? 1 : 0, octets(0, 8) + angles({south, west}) + flags(along_grid) +
                                   angles({south + side - 1, std::fmod(west + side - 1, 360), 1, 1}) +
                                   octets(0x40, 1) + (pole ? angles({pole->y, pole->x, 0}) : ""));
}

/// A cone that touches at 38.5 degrees north, about 97.5 west, with a point in each 200 km.
inline std::string lambert(bool along_grid) {
  return grid_of(30, angles({21, 237}) + flags(along_grid) + angles({38.5, 262.5, 200, 200}) + octets(0, 1) +
                         octets(0x40, 1) + angles({38.5, 38.5, -90, 0}));
}

/// About the north pole, with 105 degrees west straight down.
inline std::string polar(bool along_grid) {
  return grid_of(20, angles({30, 225}) + flags(along_grid) + angles({60, 255, 300, 300}) + octets(0, 1) +
                         octets(0x40, 1));
}

struct Product {
  int category = 0;
  int number = 0;
  std::function<double(int column, int row)> value;  ///< NaN for a void.
  int surface = 103;
  int level = 2;
  int hours = 0;         ///< After noon.
  int summed_hours = 0;  ///< From then on.
};

inline auto all(double value) {
  return [value](int /*column*/, int /*row*/) { return value; };
}

inline std::string message(const std::string& grid, const Product& product) {
  const auto date = [](int hour) {
    return octets(2020, 2) + octets(0x0101, 2) + octets(hour, 1) + octets(0, 2);
  };
  std::string definition =
      octets(0, 2) + octets(product.summed_hours > 0 ? 8 : 0, 2) + octets(product.category, 1) +
      octets(product.number, 1) + octets(2, 1) + octets(0, 5) + octets(1, 1) + octets(product.hours, 4) +
      octets(product.surface, 1) + octets(0, 1) + octets(product.level, 4) + octets(255, 1) + octets(0, 5);
  if (product.summed_hours > 0) {
    definition += date(12 + product.hours + product.summed_hours) + octets(1, 1) + octets(0, 4) +
                  octets(0x010201, 3) + octets(product.summed_hours, 4) + octets(255, 1) + octets(0, 4);
  }
  // Simple packing, in hundredths above -1,000.
  std::string data;
  std::string bitmap((side * side + 7) / 8, '\0');
  int count = 0;
  for (int i = 0; i < side * side; ++i) {
    const double given = product.value(i % side, i / side);
    if (std::isnan(given)) continue;
    bitmap[i / 8] = static_cast<char>(bitmap[i / 8] | 0x80 >> i % 8);
    data += octets((given + 1000) * 100, 3);
    ++count;
  }
  const std::string body =
      section(1, octets(7, 2) + octets(0, 2) + octets(0x020101, 3) + date(12) + octets(1, 2)) + grid +
      section(4, definition) +
      section(5, octets(count, 4) + octets(0, 2) + octets(std::bit_cast<std::uint32_t>(-1e5F), 4) +
                     octets(0, 2) + octets(2, 2) + octets(24, 1) + octets(0, 1)) +
      section(6, count == side * side ? octets(255, 1) : octets(0, 1) + bitmap) + section(7, data) + "7777";
  return "GRIB" + octets(2, 4) + octets(16 + static_cast<double>(body.size()), 8) + body;
}

inline std::string winds(const std::string& grid, double u, double v) {
  return message(grid, {2, 2, all(u), 103, 10}) + message(grid, {2, 3, all(v), 103, 10});
}

}  // namespace dtc::test
