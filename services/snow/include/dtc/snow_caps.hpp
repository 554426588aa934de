#pragma once

// Snow for a host's own models: roofs, vehicles, rocks. See docs/snow.md.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <dtc/geometry.hpp>
#include <dtc/result.hpp>

namespace dtc {

struct SnowCapSettings {
  Vec3 up{0, 0, 1};      ///< In the model's axes. Its length does not matter, but may not be zero.
  double depth = 0.2;    ///< On a level face, in the model's units.
  double steepest = 60;  ///< Degrees, below 90. Snow thins towards this slope, and a steeper face has none.
};

/// A closed mesh in the model's axes, with triangles counter-clockwise from outside. It may be empty.
struct SnowCap {
  std::vector<Vec3> positions;
  std::vector<std::uint32_t> indices;  ///< Three to a triangle.
};

inline constexpr std::size_t max_snow_cap_triangles = 1'000'000;  ///< Of the model.

/// The snow that lies on those upward faces of a model that no other face shelters. The model has three
/// indices to a triangle, counter-clockwise from outside. `no_snow` lists triangles, counted from 0, that
/// stay bare; they still shelter others. Any thread may call it.
Result<SnowCap> snow_cap(std::span<const Vec3> positions, std::span<const std::uint32_t> indices,
                         std::span<const std::uint32_t> no_snow, const SnowCapSettings& settings);

}  // namespace dtc
