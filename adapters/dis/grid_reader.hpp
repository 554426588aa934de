#pragma once

#include <array>
#include <optional>
#include <span>

#include <dtc/dis/pdu.hpp>

namespace dtc::dis {

/// A whole sample of a field, from all of its PDUs. Along the first axis, its values lie next to each other.
class GridReader {
 public:
  /// Nothing, unless they are of one grid with two or three axes, which is not turned, and fill it.
  static std::optional<GridReader> join(std::span<const GriddedData> parts);

  bool is_geographic() const;
  bool is_flat() const { return axes_[2].size() == 1; }
  std::span<const std::uint16_t> sample_types() const { return sample_types_; }
  /// Places are east, north and up, or latitude, longitude and height. It reaches half a step beyond its
  /// outermost points, and all the way along an axis that has only one.
  bool covers(const Vec3& place) const;
  /// By interpolation, or else the nearest point's. Beyond the grid, it is that at its edge.
  double value(std::size_t component, const Vec3& place, bool interpolates) const;
  /// Equal for a sample that is repeated.
  std::uint64_t digest() const;

 private:
  bool add(const GriddedData& part);
  /// Along each axis, with fractions.
  std::array<double, 3> indexes_of(const Vec3& place) const;

  GriddedData::Coordinates coordinates_{};
  std::array<std::vector<double>, 3> axes_;
  std::vector<std::uint16_t> sample_types_;
  std::vector<std::vector<double>> values_;
};

}  // namespace dtc::dis
