#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>

#include <dtc/geometry.hpp>

#include "adapters/gdal/locate.hpp"

struct pj_ctx;
struct PJconsts;

namespace dtc::gdal {

/// A horizontal coordinate reference system, with the order that a file gives its axes, as plain data.
struct Crs {
  enum class Kind : std::uint8_t { none, engineering, geographic, projected };

  Kind kind = Kind::none;
  std::string wkt;
  std::array<int, 2> axes{1, 2};  ///< The system's axes that x and y are, from 1; negative where reversed.
  double unit = 1;                ///< In metres, or in degrees if it is geographic.
  Vec2 x_direction{1, 0};         ///< As parts of east and north.
  Vec2 y_direction{0, 1};
  std::optional<double> vertical_unit;  ///< m, of a compound system.
  bool depths = false;                  ///< Its vertical axis points down.

  bool on_earth() const { return kind == Kind::geographic || kind == Kind::projected; }
  /// The span of x in which longitudes repeat, or zero.
  double period() const { return kind == Kind::geographic ? 360 / unit : 0; }
};

/// From GDAL's `OGRSpatialReferenceH`, which may be null.
Crs crs_from_handle(void* handle, std::string_view label);
/// From what the user typed for the setting `key`.
Crs crs_from_setting(const std::string& text, std::string_view key);
/// From what GDAL has found, or else from a .prj beside the file. GDAL does not find that of a gzipped file,
/// and passes over one that is damaged or in UTF-16 in silence.
Crs crs_of_file(void* handle, const Source& source);

bool equivalent(const Crs& a, const Crs& b);
/// The same projection, in metres.
Crs in_metres(const Crs& projected);
/// An oblique stereographic projection on the same datum, of true scale and north up at `centre`, which is
/// in the coordinates of `crs`. Nothing, if that is no place on the Earth.
std::optional<Crs> true_scale_about(const Crs& crs, Vec2 centre);

/// The value nearest to `near` that is a whole number of periods from `x`; `x` itself if the period is zero.
double wrapped(double x, double near, double period);

/// Converts places between two systems. It has its own PROJ context, so that it can shut out the network
/// without changing the host's. Any thread may call it. A place that cannot be converted becomes infinite.
class Transform {
 public:
  Transform(const Crs& from, const Crs& to);
  void forward(std::span<Vec2> places) const;
  void inverse(std::span<Vec2> places) const;

 private:
  void convert(std::span<Vec2> places, bool forwards) const;

  std::unique_ptr<pj_ctx, pj_ctx* (*)(pj_ctx*)> context_;
  std::unique_ptr<PJconsts, PJconsts* (*)(PJconsts*)> operation_;
  std::array<int, 2> from_axes_;
  std::array<int, 2> to_axes_;
  mutable std::mutex mutex_;
};

}  // namespace dtc::gdal
