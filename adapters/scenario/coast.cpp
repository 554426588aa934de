#include "adapters/scenario/coast.hpp"

#include "adapters/scenario/noise.hpp"
#include "adapters/scenario/terrain.hpp"
#include "services/base/segment.hpp"

namespace dtc::scenario::coast {
namespace {

constexpr double deepest = 32;  // m
constexpr double beach_slope = 1.0 / 20;
constexpr double bed_slope = 1.0 / 32;

/// The greater, with the crease rounded over this much.
double blended_max(double a, double b, double width) {
  return std::max(a, b) + square(std::max(width - std::abs(a - b), 0.0)) / (4 * width);
}

/// About the m from the sandy shore, positive on the land.
double inland(Vec2 at) {
  const double from_rim = 400 - length(Vec2{at.x * 0.74, at.y - 170});
  const double from_bay = length(Vec2{at.x * 0.9, at.y + 300}) - 265;
  return -blended_max(-from_rim, -from_bay, 60) + 7 * fractal(at * (1.0 / 110), 2, 31);
}

double sandy_height(Vec2 at) {
  const double in = inland(at);
  if (in < 0) return std::max(in * bed_slope - 20 * smoothstep(110, 420, -in), -deepest);
  const double dunes = (0.9 + 0.8 * fractal(at * (1.0 / 26), 2, 33)) * smoothstep(42, 62, in);
  const double hills = (22 + 22 * fractal(at * (1.0 / 170), 4, 35)) * smoothstep(90, 300, in);
  return std::min(in * beach_slope, 1.6 + in * 0.012) + dunes + hills;
}

/// A flat-topped rock round the line between two places, whose shore is `radius` from that.
struct Crag {
  Vec2 from;
  Vec2 to;
  double radius;
  double top;
};

constexpr Crag headland{{300, -20}, {275, -300}, 58, 21};
constexpr Crag islet{{-190, -440}, {-140, -470}, 42, 13};

double rocky_height(Vec2 at, const Crag& crag) {
  const Vec2 nearest = nearest_on({crag.from, crag.to}, at);
  const double out = length(at - nearest) - crag.radius;
  if (out > 200) return -2 * deepest;
  const double in = 13 * fractal(at * (1.0 / 42), 3, 37) - out;
  return in < 0 ? in * 0.3 : crag.top * std::tanh(in / 24);
}

double rocky_height(Vec2 at) {
  return std::max(rocky_height(at, headland), rocky_height(at, islet));
}

enum Zone : std::uint8_t { meadow, sand, turf, rock };

Zone zone_at(Vec2 at) {
  const double sandy = sandy_height(at);
  const double ragged = noise(at * 0.11, 39).value;
  if (const double rocky = rocky_height(at); rocky > sandy + 0.5)
    return rocky > 11 + 2 * ragged ? turf : rock;
  return inland(at) > 52 + 5 * ragged ? meadow : sand;
}

}  // namespace

double height(Vec2 at) {
  const double to_edge = side / 2 - std::max(std::abs(at.x), std::abs(at.y));
  return std::lerp(-deepest, blended_max(sandy_height(at), rocky_height(at), 2),
                   smoothstep(20, 210, to_edge));
}

Result<SupplyProfiles> profiles(Vec2 origin, std::span<const Soil> soils) {
  // In the order of `Zone`.
  const std::vector<std::vector<NamedStratum>> strata{
      {{"sandy-loam", 0.45}, {"dry-sand", 2.5}, {"rock"}},
      {{"dry-sand", 4}, {"rock"}},
      {{"sandy-loam", 0.25}, {"rock"}},
      {{"rock"}},
  };
  return zoned_profiles(strata, soils, [origin](Vec2 at) { return zone_at(origin + at); });
}

}  // namespace dtc::scenario::coast
