#include "adapters/scenario/snow_surface.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <dtc/snow_triangles.hpp>

namespace dtc::scenario {
namespace {

SupplyHeights reader(const Core& core, double (*value)(const SnowSample&)) {
  return SupplyHeights([&core, value](std::span<const Vec2> at, std::span<double> values) {
    std::vector<SnowSample> samples(at.size());
    const Status status = core.snow(at, samples);
    std::ranges::transform(samples, values.begin(), value);
    return status;
  });
}

/// Gives a place in a void the height of a neighbour, so that a lattice covers the ground up to its edge.
SupplyHeights widened(SupplyHeights ground, double step) {
  return SupplyHeights(
      [ground = std::move(ground), step](std::span<const Vec2> at, std::span<double> heights) {
        Status status = ground(at, heights);
        for (std::size_t i = 0; status && i < at.size(); ++i) {
          if (!std::isnan(heights[i])) continue;
          std::array<Vec2, 8> near{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
          for (Vec2& place : near) place = {at[i].x + place.x * step, at[i].y + place.y * step};
          std::array<double, near.size()> found{};
          status = ground(near, found);
          for (const double height : found) heights[i] = std::isnan(heights[i]) ? height : heights[i];
        }
        return status;
      });
}

}  // namespace

Result<SupplyTriangles> undisturbed_snow(const Core& core, double step) {
  return snow_triangles(
      widened(reader(core, [](const SnowSample& s) { return s.original_height - s.original_depth; }), step),
      reader(core, [](const SnowSample& s) { return s.original_depth; }), step);
}

Status visible_heights(const Core& core, std::span<const Vec2> at, std::span<double> heights) {
  if (!core.winter().has_rules) return core.heights(at, heights);
  return reader(core, [](const SnowSample& s) { return s.height; })(at, heights);
}

Status read_visible_changes(const Core& core, double spacing, const PostBox& posts,
                            std::span<double> changes) {
  if (Status soil = core.read_changes(posts, changes); !soil || !core.winter().has_rules) return soil;
  std::vector<Vec2> places;
  for (auto y = posts.min.y; y <= posts.max.y; ++y) {
    for (auto x = posts.min.x; x <= posts.max.x; ++x) places.push_back({x * spacing, y * spacing});
  }
  std::vector<SnowSample> samples(places.size());
  const Status status = core.snow(places, samples);
  // A post holds mm. Rounding keeps a neighbour's track out of one that is untouched.
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (samples[i].ice > 0 && std::isfinite(samples[i].ice_load)) changes[i] = std::max(changes[i], 0.0);
    changes[i] += std::round((samples[i].depth - samples[i].original_depth) * 1000) / 1000;
  }
  return status;
}

}  // namespace dtc::scenario
