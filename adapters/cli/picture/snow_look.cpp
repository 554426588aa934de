#include "adapters/cli/picture/snow_look.hpp"

#include "services/base/curves.hpp"

namespace dtc::cli {
namespace {

using scenario::Noise;
using scenario::turned;

// Darker than it is, since the light is set for grass.
constexpr Vec3 fresh_snow{0.76, 0.82, 0.9};
constexpr Vec3 packed_snow{0.46, 0.53, 0.65};

/// m over which a slope is measured. Depths are in mm, which a shorter run would show as terraces.
double run_at(const Spot& spot) {
  return std::max(spot.width, 0.15);
}

}  // namespace

Result<std::vector<SnowSpot>> read_snow(const Core& core, std::span<const Spot> spots) {
  // Spots that are near each other share a slope, which takes two more samples.
  std::vector<Vec2> places;
  std::vector<std::pair<std::size_t, std::size_t>> indices;  // Of a spot's place, and of its slope's first.
  std::size_t first = 0;
  for (const Spot& spot : spots) {
    const Vec2 at = plan(spot.place);
    const double run = run_at(spot);
    const std::size_t own = places.size();
    places.push_back(at);
    if (own == 0 || length(at - places[first]) > std::max(0.8 * spot.width, 0.06)) {
      first = own;
      places.insert(places.end(), {at + Vec2{run, 0}, at + Vec2{0, run}});
    }
    indices.emplace_back(own, first);
  }
  std::vector<SnowSample> samples(places.size());
  if (const Status status = core.snow(places, samples); !status) return status.error();
  std::vector<SnowSpot> found;
  found.reserve(spots.size());
  for (const auto& [own, i] : indices) {
    const auto rise = [&, from = i](std::size_t to) {
      return (samples[to].original_depth - samples[from].original_depth) / length(places[to] - places[from]);
    };
    found.push_back({samples[own], {rise(i + 1), rise(i + 2)}});
  }
  return found;
}

double hidden_by_snow(const Spot& spot, const SnowSample& snow) {
  constexpr double opaque = 0.04;  // m
  if (snow.depth <= 0 || snow.depth > 2 * opaque) return snow.depth > 0 ? 1 : 0;
  const Vec2 at = plan(spot.place);
  const double patchy = 0.2 * grain(at, 1.7, spot.width).value +
                        0.15 * grain(turned(at), 0.3, spot.width).value +
                        0.15 * grain(at, 0.08, spot.width).value;
  return smoothstep(0, opaque, snow.depth * (1 + patchy));
}

Look snow_look(const Spot& spot, const SnowSpot& snow, Vec2 tilt) {
  const Vec2 at = plan(spot.place);
  const Noise ripple = grain({turned(at).x / 3, turned(at).y}, 0.6, spot.width);
  const Noise lump = grain(turned(at), 0.22, spot.width);
  const Noise crumb = grain(at, 0.06, spot.width);
  const double deeper = snow.sample.depth - snow.sample.original_depth;
  // Snow that has been thrown lies in lumps, and a track's floor is pressed grey.
  const double thrown = smoothstep(0, 0.08, deeper);
  const double pressed = snow.sample.compaction * smoothstep(0, -0.04, deeper);
  // The IG's tilt is smoothed, and would spread a track's walls over the untouched snow.
  const double sunk =
      snow.sample.presence == Presence::ground ? snow.sample.original_height - snow.sample.height : 0;
  const double touched = smoothstep(0, 0.015, std::abs(deeper) + std::abs(sunk));
  const Vec2 slope = snow.slope + tilt * touched + grain(turned(at), 4, spot.width).slope * 0.015 +
                     ripple.slope * 0.022 + lump.slope * (0.006 + 0.08 * thrown + 0.02 * pressed) +
                     crumb.slope * (0.012 + 0.03 * thrown);
  const Vec3 under = snow.sample.ice > 0 ? Vec3{0, 0, 1} : spot.normal;
  return {mix(fresh_snow, packed_snow, pressed), normalized(under - with_z(slope * under.z, 0)),
          1 - 0.15 * smoothstep(0, -0.3, deeper)};
}

Look ice_look(const Spot& spot, double thickness) {
  constexpr Vec3 black{0.04, 0.09, 0.14};
  constexpr Vec3 milky{0.2, 0.34, 0.46};
  const Vec2 at = plan(spot.place);
  const double cloud = 0.2 * grain(at, 5, spot.width).value + 0.1 * grain(turned(at), 0.9, spot.width).value;
  // Cracks lie where a smooth noise passes through zero.
  const double crack =
      smoothstep(0.012 + 0.2 * spot.width, 0, std::abs(scenario::fractal(at * (1 / 7.0), 3, 9))) *
      smoothstep(0.3, 0.02, spot.width);
  return {mix(mix(black, milky, 0.2 + 0.6 * smoothstep(0, 0.4, thickness) + cloud), fresh_snow, 0.3 * crack),
          {0, 0, 1}};
}

Look snowed_on(Look foliage, const Spot& spot, double load) {
  if (load == 0) return foliage;
  // It lies along the boughs, and from afar its patches run together.
  const Vec2 at{spot.place.x + 0.7 * spot.place.y, 1.4 * spot.place.z + 0.3 * spot.place.y};
  const double patches =
      0.6 * grain(at, 0.8, spot.width).value + 0.4 * grain(turned(at), 0.3, spot.width).value;
  const double blur = 0.2 + 0.8 * smoothstep(0.3, 1.5, spot.width);
  const double share =
      smoothstep(-blur, blur, patches + 0.6 * spot.normal.z + load - 1.3) * smoothstep(0, 0.1, load);
  foliage.colour = mix(foliage.colour, fresh_snow * 0.85, share);
  foliage.normal = normalized(foliage.normal + Vec3{0, 0, share});
  return foliage;
}

}  // namespace dtc::cli
