#pragma once

// What GRIB2 and NetCDF files hold, in terms that are common to both.

#include <cpl_vsi.h>

#include <optional>
#include <vector>

#include "adapters/gdal/dataset.hpp"
#include "services/base/gravity.hpp"

namespace dtc::gdal {

/// In the units of `Weather`.
enum class Quantity : std::uint8_t {
  height,  ///< m above the sea, of the ground or of a level of pressure.
  temperature,
  dew_point,
  humidity,
  wind_u,
  wind_v,
  pressure,
  sea_pressure,
  precipitation,
  snow_share,  ///< Of the precipitation, from 0 to 1.
  visibility,
  low_cover,
  middle_cover,
  high_cover,
  total_cover,
};

/// A surface of one pressure, or else one at a height above the ground.
struct Level {
  double pressure = 0;  ///< Pa
  double height = 0;    ///< m
  friend auto operator<=>(const Level&, const Level&) = default;
};

/// A value in our unit is the file's times the scale, plus the offset.
struct Conversion {
  double scale = 1;
  double offset = 0;
};
inline constexpr Conversion from_kelvin{1, -273.15};
inline constexpr Conversion from_percent{0.01};
inline constexpr Conversion from_geopotential{1 / gravity};
inline constexpr Conversion from_water_flux{3600};  ///< kg/(m2 s)

/// One quantity, on one level and at one time.
struct Field {
  Quantity quantity = Quantity::height;
  Conversion conversion;
  Level level;
  std::optional<double> time;
  double period = 0;        ///< s up to that time, of which it is the mean.
  bool along_grid = false;  ///< A wind is along the grid's axes, and not east and north.
  Source source;
  int band = 1;
};

/// The fields that we know. These refuse a file that is cut short.
std::vector<Field> grib_fields(const Source& source);
std::vector<Field> netcdf_fields(const Source& source);

/// Opens a field's source with no other driver than those two, and without the files beside it.
Dataset open_weather(const Source& source);

/// Reads a file's framing, which GDAL neither checks nor shows.
class FileBytes {
 public:
  explicit FileBytes(const Source& source);

  std::uint64_t size() const { return size_; }
  /// Fewer, at the end of the file.
  std::string text(std::uint64_t offset, std::size_t count) const;
  /// Big-endian. Refuses the file as truncated, if it ends before.
  std::uint64_t number(std::uint64_t offset, std::size_t count) const;
  [[noreturn]] void refuse_as_damaged() const;

 private:
  std::unique_ptr<VSILFILE, int (*)(VSILFILE*)> file_;
  std::string label_;
  std::uint64_t size_ = 0;
};

}  // namespace dtc::gdal
