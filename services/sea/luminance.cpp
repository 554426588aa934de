#include "services/sea/luminance.hpp"

#include <Eigen/Core>

#include "services/base/vector_math.hpp"

namespace dtc {

double fresnel_reflectance(double cosine, double index) {
  const double in = std::min(std::abs(cosine), 1.0);
  const double squared = 1 - (1 - in * in) / (index * index);
  if (!(squared > 0)) return 1;
  const double out = std::sqrt(squared);
  return (square((in - index * out) / (in + index * out)) + square((index * in - out) / (index * in + out))) /
         2;
}

namespace sea {
namespace {

using Rgb = Eigen::Array3f;

constexpr float pi = std::numbers::pi_v<float>;
// All of these are our own estimates, for clear coastal water over sand.
constexpr std::array<float, 3> deep_albedo{0.002F, 0.012F, 0.022F};
constexpr std::array<float, 3> bed_albedo{0.24F, 0.2F, 0.13F};    // As seen through the surface.
constexpr std::array<float, 3> attenuation{0.45F, 0.12F, 0.13F};  // Per m.
constexpr std::array<float, 3> ice_albedo{0.45F, 0.52F, 0.58F};
constexpr float foam_albedo = 0.6F;
constexpr double least_roughness = 1e-4;  // The sun's disc spreads a glint about as much.

Rgb rgb(const std::array<float, 3>& colour) {
  return {colour[0], colour[1], colour[2]};
}

Rgb sky_toward(const SeaLight& light, const Vec3& way) {
  const auto low = static_cast<float>(square(square(1 - std::min(std::abs(way.z), 1.0))));
  const double sunward = std::max(dot(plan(way), plan(light.toward_sun)), 0.0);
  const Rgb horizon = rgb(light.horizon) + rgb(light.glow) * static_cast<float>(square(square(sunward)));
  return rgb(light.zenith) * (1 - low) + horizon * low;
}

/// cd/m2 for each lux of sun, from Cox and Munk's Gaussian slopes about the normal.
double glitter(const Vec3& sun, const Vec3& view, const Vec3& normal, double roughness, double seen_cosine) {
  const Vec3 sum = sun + view;
  const double size = length(sum);
  const double tilt = dot(sum, normal) / size;  // The cosine, of the facets that glint.
  if (!(tilt > 0.05) || sun.z <= 0 || dot(sun, normal) <= 0) return 0;
  const double exponent = (1 / square(tilt) - 1) / roughness;
  if (exponent > 30) return 0;
  return fresnel_reflectance(size / 2) * std::exp(-exponent) /
         (4 * std::numbers::pi * roughness * seen_cosine * square(square(tilt)));
}

}  // namespace

std::array<float, 3> luminance_of(const SeaLight& light, const WaterSample& water, const Vec3& eye,
                                  bool is_under_water) {
  const Vec3 offset = eye - water.position;
  const double distance = length(offset);
  const Vec3 view = distance > 1e-9 ? offset * (1 / distance) : water.normal;
  // What a white, matt surface would send back.
  const Rgb white = rgb(light.sun) * static_cast<float>(std::max(light.toward_sun.z, 0.0)) / pi +
                    0.85F * rgb(light.zenith) + 0.15F * rgb(light.horizon);
  const double roughness = std::max(water.roughness, least_roughness);
  const double cosine = std::max(dot(view, water.normal) * (is_under_water ? -1 : 1), 0.0);
  // Of a rough surface, a low eye sees mostly the facets that lean toward it.
  const double seen_cosine = std::min(std::sqrt(square(cosine) + roughness * (1 - square(cosine))), 1.0);

  Rgb upwelling = rgb(deep_albedo);
  if (water.depth < 60) {
    const Rgb passed = (rgb(attenuation) * static_cast<float>(-2 * std::max(water.depth, 0.0))).exp();
    upwelling += (rgb(bed_albedo) - upwelling) * passed;
  }
  upwelling *= white;

  Rgb sum;
  if (water.presence == WaterPresence::frozen) {
    sum = white * rgb(ice_albedo);
  } else if (is_under_water) {
    // The sky shows in Snell's window, and outside that the surface mirrors the depths.
    const auto mirrored = static_cast<float>(fresnel_reflectance(seen_cosine, 1 / sea_refractive_index));
    sum = static_cast<float>(square(sea_refractive_index)) *
          (rgb(light.zenith) * (1 - mirrored) + upwelling * mirrored);
  } else {
    const auto mirrored = static_cast<float>(fresnel_reflectance(seen_cosine));
    const Vec3 reflected = normalized(water.normal * (2 * seen_cosine) - view);
    sum = sky_toward(light, reflected) * mirrored + upwelling * (1 - mirrored) +
          rgb(light.sun) *
              static_cast<float>(glitter(light.toward_sun, view, water.normal, roughness, seen_cosine));
  }
  sum += (white * foam_albedo - sum) * static_cast<float>(water.foam);
  return {sum[0], sum[1], sum[2]};
}

}  // namespace sea
}  // namespace dtc
