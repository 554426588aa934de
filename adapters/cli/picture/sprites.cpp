#include "adapters/cli/picture/sprites.hpp"

#include <ranges>

#include "services/base/curves.hpp"

namespace dtc::cli {
namespace {

using scenario::chance;

constexpr int texture_side = 512;  // texels
constexpr double texels_per_radius = 60;
constexpr double ragged_edge = 1.25;  // Radii out to which a billow has wisps.
constexpr double glare_reach = 60;    // Its radii.
constexpr double opaque = 0.004;      // The share that passes, below which nothing behind is drawn.

double sampled(std::span<const float> texture, Vec2 at) {
  const double x = std::clamp(at.x, 0.0, texture_side - 1.001);
  const double y = std::clamp(at.y, 0.0, texture_side - 1.001);
  const auto column = static_cast<std::size_t>(x);
  const auto row = static_cast<std::size_t>(y);
  const auto along = [&](std::size_t i) {
    return texture[i] + (texture[i + 1] - texture[i]) * (x - static_cast<double>(column));
  };
  const double low = along(row * texture_side + column);
  return low + (along((row + 1) * texture_side + column) - low) * (y - static_cast<double>(row));
}

}  // namespace

Sprites::Sprites(const Outlook& outlook, const Camera& camera, const Illumination& illumination)
    : camera_(camera), illumination_(illumination), weather_(outlook.weather) {
  for (const Sprite& sprite : outlook.sprites | std::views::reverse) {
    if (sprite.luminance > 0) {
      add_glare(sprite);
    } else if (std::min({sprite.half_size.x, sprite.half_size.y, sprite.half_size.z}) > 0 &&
               sprite.opacity > 0.001F) {
      add_billow(sprite);
    }
  }
  for (int y = 0; y < texture_side && !billows_.empty(); ++y) {
    for (int x = 0; x < texture_side; ++x)
      texture_.push_back(
          static_cast<float>(scenario::fractal(Vec2{x + 0.5, y + 0.5} * (2 / texels_per_radius), 4, 3)));
  }
}

void Sprites::add_billow(const Sprite& sprite) {
  const Basis axes{with_z(sprite.axis, 0), with_z(left_of(sprite.axis), 0), {0, 0, 1}};
  const Vec3& size = sprite.half_size;
  const auto inward = [&](const Vec3& v) {
    return Vec3{dot(v, axes.x) / size.x, dot(v, axes.y) / size.y, v.z / size.z};
  };
  Billow billow{nowhere,
                inward(camera_.eye - sprite.centre),
                {inward(camera_.right), inward(camera_.up), inward(camera_.forward)}};
  int behind = 0;
  for (unsigned corner = 0; corner < 8; ++corner) {
    const auto side = [&](unsigned bit) { return (corner & bit) != 0 ? ragged_edge : -ragged_edge; };
    const Vec3 seen =
        camera_.seen(sprite.centre + axes * Vec3{side(1) * size.x, side(2) * size.y, side(4) * size.z});
    if (seen.z < 0.01) ++behind;
    billow.pixels = joined(billow.pixels, camera_.pixel_of({seen.x, seen.y, std::max(seen.z, 0.01)}));
  }
  if (behind == 8) return;
  if (behind > 0) billow.pixels = {{0, 0}, camera_.size()};
  constexpr double margin = ragged_edge * texels_per_radius;
  billow.shift = Vec2{chance(sprite.seed, 1), chance(sprite.seed, 2)} * (texture_side - 2 * margin) +
                 Vec2{margin, margin};
  billow.depth = -std::log(1 - std::min<double>(sprite.opacity, 0.999));

  // The light is set for grass, and would bleach white smoke.
  const Vec3 colour = as_light(sprite.colour) * 0.75;
  const double clear = illumination_.clearness(sprite.centre);
  Vec3 light = illumination_.ambient({0, 0, 0.6});
  for (const Illumination::Source& source : illumination_.sources()) {
    Illumination::Source spread = source;
    // A light within it does not fall on one point.
    if (source.is_near && length(source.at - sprite.centre) < size.x)
      spread.at = sprite.centre + Vec3{0, 0, size.x};
    const Illumination::Beam beam = illumination_.beam(spread, sprite.centre);
    light = light + beam.light * 0.25;
    if (&source != illumination_.sources().data()) continue;
    billow.sun = normalized(inward(beam.toward));
    billow.sunlit = filtered(beam.light, colour) * (0.45 * clear);
  }
  billow.shaded = mix(illumination_.haze(sprite.centre), filtered(light, colour), clear);
  billows_.push_back(billow);
}

void Sprites::add_glare(const Sprite& sprite) {
  const Vec3 seen = camera_.seen(sprite.centre);
  if (seen.z < 1) return;
  // The lens spreads a small light over some pixels, and flares about a bright one.
  const double own = sprite.half_size.z * camera_.focal_length() / seen.z;
  const double radius = std::max(own / 2, 2.0);
  const Vec3 peak = illumination_.exposed(as_light(sprite.colour) * sprite.luminance) *
                    (sprite.opacity * illumination_.clearness(sprite.centre) * square(own / radius) / 2);
  const double most = sprite.texture == SpriteTexture::flame ? 6 : 80;
  glares_.push_back({camera_.pixel_of(seen), seen.z - sprite.half_size.z, radius,
                     peak * (most / std::max(length(peak), most))});
}

void Sprites::draw_row(int row, std::span<Vec3> light, std::span<const float> depths) const {
  const double y = row + 0.5;
  const auto column_at = [this](double x) {
    return static_cast<std::size_t>(std::clamp<double>(x, 0, camera_.width));
  };
  std::vector<Vec3> veil(camera_.width);
  std::vector<double> passing(camera_.width, 1);
  for (const Billow& billow : billows_) {
    if (y < billow.pixels.min.y || y > billow.pixels.max.y) continue;
    const Vec3 middle = billow.rays.z + billow.rays.y * ((camera_.height / 2.0 - y) / camera_.focal_length());
    const Vec3 across = normalized(billow.rays.x);
    const Vec3 upward = normalized(cross(across, billow.rays.z));
    for (std::size_t x = column_at(billow.pixels.min.x); x < column_at(billow.pixels.max.x + 1); ++x) {
      if (passing[x] < opaque) continue;
      const Vec3 ray = middle + billow.rays.x * ((static_cast<double>(x) + 0.5 - camera_.width / 2.0) /
                                                 camera_.focal_length());
      const double nearest = -dot(billow.eye, ray) / dot(ray, ray);
      const Vec3 point = billow.eye + ray * nearest;
      const double squared = dot(point, point);
      if (squared > square(ragged_edge)) continue;
      const double scale = length(ray);
      const double before =
          smoothstep(-1, 1, (depths[x] - nearest) * scale) - smoothstep(-1, 1, -nearest * scale);
      const double grain =
          sampled(texture_, billow.shift + Vec2{dot(point, across), dot(point, upward)} * texels_per_radius);
      const double thickness = square(std::max(1 - squared / square(ragged_edge), 0.0));
      const double stopped =
          1 - std::exp(-billow.depth * before * thickness * std::max(1 + grain * (0.7 + 1.5 * squared), 0.0));
      const Vec3 outward = point - ray * (std::sqrt(std::max(1 - squared, 0.0)) / scale);
      const double sunny = std::clamp(0.5 + 0.5 * dot(outward, billow.sun) + 0.3 * grain, 0.0, 1.0);
      veil[x] = veil[x] + (billow.shaded + billow.sunlit * sunny) * (passing[x] * stopped);
      passing[x] *= 1 - stopped;
    }
  }
  for (std::size_t x = 0; x < light.size(); ++x)
    light[x] = veil[x] + light[x] * (passing[x] < opaque ? 0 : passing[x]);
  for (const Glare& glare : glares_) {
    const double reach = glare_reach * glare.radius;
    if (std::abs(y - glare.pixel.y) > reach) continue;
    for (std::size_t x = column_at(glare.pixel.x - reach); x < column_at(glare.pixel.x + reach); ++x) {
      if (depths[x] < glare.depth) continue;
      const double off = length(Vec2{static_cast<double>(x) + 0.5, y} - glare.pixel) / glare.radius;
      light[x] = light[x] + glare.peak * (smoothstep(glare_reach, 0, off) / std::pow(1 + square(off), 1.5));
    }
  }
  draw_falling(row, light);
}

// Only the drops and flakes that are nearest to the eye show by themselves. The rest are in the haze.
void Sprites::draw_falling(int row, std::span<Vec3> light) const {
  if (weather_.rain <= 0 && weather_.snowfall <= 0) return;
  const Vec3 pale = illumination_.ambient({0, 0, 1}) * 0.8;
  const double slant =
      std::clamp(dot({weather_.wind_east, weather_.wind_north, 0}, camera_.right) / 9, -0.7, 0.7);
  const double streaks = 0.012 * std::sqrt(weather_.rain);
  const double flakes = 0.012 * std::sqrt(weather_.snowfall);
  const auto whole = [](double x) { return static_cast<std::int64_t>(std::floor(x)); };
  for (std::size_t x = 0; x < light.size(); ++x) {
    const double lane = static_cast<double>(x) - slant * row;
    double share = 0;
    for (const std::int64_t near : {whole(lane), whole(lane) + 1}) {
      if (chance(near, whole(row / 26.0 + chance(near, 0, 1)), 2) < streaks)
        share += 0.16 * (1 - std::abs(lane - static_cast<double>(near)));
    }
    const Vec2 at = Vec2{static_cast<double>(x) + 0.5, row + 0.5} * (1 / 5.0);
    if (chance(whole(at.x), whole(at.y), 3) < flakes)
      share +=
          smoothstep(0.5, 0.1, length(Vec2{at.x - std::floor(at.x) - 0.5, at.y - std::floor(at.y) - 0.5}));
    light[x] = mix(light[x], pale, std::min(share, 1.0));
  }
}

}  // namespace dtc::cli
