#include "adapters/cli/picture/materials.hpp"

#include "services/base/curves.hpp"

namespace dtc::cli {
namespace {

using scenario::fractal;
using scenario::Noise;
using scenario::noise;
using scenario::turned;

/// Grain at each scale of the ground.
struct Grains {
  explicit Grains(const Spot& spot) {
    const Vec2 at = plan(spot.place);
    field = grain(turned(at), 31, spot.width);
    patch = grain(at, 6.1, spot.width);
    clump = grain(turned(at), 1.3, spot.width);
    tuft = grain(left_of(turned(turned(at))), 0.33, spot.width);
    crumb = grain(turned(at), 0.09, spot.width);
  }
  Noise field;
  Noise patch;
  Noise clump;
  Noise tuft;
  Noise crumb;
};

Vec3 grass_colour(const Grains& g, Season season) {
  const Vec3 lush = season == Season::winter ? Vec3{0.11, 0.12, 0.05} : Vec3{0.095, 0.17, 0.035};
  const Vec3 dry = season == Season::winter ? Vec3{0.25, 0.21, 0.1} : Vec3{0.25, 0.27, 0.075};
  const double dryness =
      0.7 * g.field.value + 0.4 * g.patch.value + 0.3 * g.clump.value + 0.25 * g.tuft.value;
  return mix(lush, dry, smoothstep(-1.1, 1.2, dryness)) * (1 + 0.1 * g.tuft.value + 0.22 * g.crumb.value);
}

Vec3 soil_colour(const Soil& soil, const Grains& g) {
  const double mottle =
      0.06 * g.field.value + 0.06 * g.patch.value + 0.04 * g.clump.value + 0.04 * g.tuft.value;
  // The light is set for grass, and would bleach sand or snow.
  const Vec3 colour = linear(soil.colour);
  return colour * ((1 + mottle + 0.08 * g.crumb.value) * (1.1 / (1 + 1.2 * colour.y)));
}

}  // namespace

Noise grain(Vec2 at, double size, double pixel) {
  const double strength = smoothstep(0.5, 2.0, size / pixel);
  if (strength == 0) return {};
  const Noise found = noise(at * (1 / size));
  return {found.value * strength, found.slope * strength};
}

Vec3 linear(const scenario::Colour& colour) {
  // A cubic that is within 0.002 of sRGB's curve.
  const auto decoded = [](double c) { return c * (c * (c * 0.305306 + 0.682171) + 0.012523); };
  return {decoded(colour[0]), decoded(colour[1]), decoded(colour[2])};
}

Look ground_look(const Spot& spot, const Soil& topsoil, const Soil& turned_up, const Wear& wear,
                 Season season) {
  const Grains g(spot);
  const bool grassy = topsoil.material == material::loam;
  Vec3 colour = grassy ? grass_colour(g, season) : soil_colour(topsoil, g);
  double roughness = grassy ? 0.07 : 0.025;
  Vec2 slope;

  // Spoil needs more depth to hide the old surface than a wheel does to tear it.
  const double wall = wear.disturbance > 0.2 ? smoothstep(0.15, 0.4, length(wear.tilt)) : 0;
  const double raised = smoothstep(-0.005, 0.003, wear.change);
  const double worn = std::max({wear.disturbance * (1 - 0.6 * raised), smoothstep(-0.01, -0.04, wear.change),
                                std::sqrt(smoothstep(0.005, 0.13, wear.change)), wall});
  if (worn > 0) {
    // Thin spoil lies in clods, with the old surface between them.
    const double clods = 0.26 * g.tuft.value + 0.26 * g.crumb.value + 0.12 * g.clump.value;
    const double bare = smoothstep(0.25, 0.6, worn + clods * smoothstep(0, 0.2, worn));
    // Fresh soil is moist, and so darker than the crust: most of all where it is pressed or dug.
    const double sunk = smoothstep(0.005, -0.04, wear.change);
    const double shade = std::lerp(grassy ? 0.9 : 0.58, grassy ? 0.62 : 0.36, sunk);
    const Vec3 fresh = soil_colour(turned_up, g) * (shade * (1 + 0.6 * clods));
    colour = mix(colour, fresh, bare);
    const double broken = smoothstep(0.2, 0.4, -wear.change) + smoothstep(0, 0.03, wear.change);
    roughness = std::lerp(roughness, 0.05 + 0.13 * broken, bare);
    slope = wear.tilt * smoothstep(0, 0.5, worn);
  }
  slope = slope + (g.clump.slope * 0.3 + g.tuft.slope * 0.7 + g.crumb.slope) * roughness;
  return {colour, normalized(spot.normal - with_z(slope * spot.normal.z, 0)),
          1 - 0.3 * smoothstep(0, -0.6, wear.change)};
}

Look foliage_look(const Spot& spot, const Vec3& colour) {
  const Vec2 at{spot.place.x + 0.6 * spot.place.z, spot.place.y - 0.8 * spot.place.z};
  const Noise bough = grain(at, 1.4, spot.width);
  const Noise leaf = grain(turned(at), 0.4, spot.width);
  const Vec2 lean = bough.slope * 0.15 + leaf.slope * 0.2;
  return {colour * (1 + 0.3 * bough.value + 0.4 * leaf.value), normalized(spot.normal + with_z(lean, 0.3)),
          0.8 + 0.2 * spot.normal.z};
}

Vec3 water_normal(Vec2 at, double width) {
  const Vec2 slope = grain({at.x / 4, at.y}, 3, width).slope + grain({at.x / 3, at.y}, 0.8, width).slope;
  return normalized(with_z(slope * 0.006, 1));
}

Vec3 fine_sky(const Vec3& direction) {
  constexpr Vec3 horizon{0.68, 0.78, 0.9};
  constexpr Vec3 zenith{0.13, 0.3, 0.72};
  constexpr Vec3 cloud{1.25, 1.22, 1.18};
  if (direction.z <= 0) return horizon;
  const Vec3 clear = mix(zenith, horizon, std::exp(-5 * direction.z));
  const double cover = smoothstep(0, 0.6, fractal(plan(direction) * (2.2 / (direction.z + 0.1)), 4, 40));
  return mix(clear, cloud, 0.85 * cover * smoothstep(0, 0.12, direction.z));
}

}  // namespace dtc::cli
