#include "adapters/cli/picture/illumination.hpp"

#include <algorithm>

#include "services/base/curves.hpp"

namespace dtc::cli {
namespace {

constexpr Vec3 fine_sunlight{2.15, 1.88, 1.52};
constexpr Vec3 fine_skylight{0.38, 0.43, 0.57};
constexpr Vec3 fine_groundlight{0.3, 0.29, 0.2};
constexpr Vec3 fine_snowlight{0.5, 0.5, 0.52};
constexpr double fine_light = 1.4;     // What those put on level ground. The materials are set for it.
constexpr double visual_range = 3000;  // m in which a fine day's haze takes all but 1/e of the light.
constexpr double full_day = 60'000;    // lux
constexpr double starlight = 0.001;    // lux

double brightness(const Vec3& light) {
  return dot(light, {0.2126, 0.7152, 0.0722});
}

/// Of a brightness of 1.
Vec3 hue(const Vec3& light) {
  return brightness(light) > 0 ? light * (1 / brightness(light)) : Vec3{1, 1, 1};
}

/// Low and from the left, which shows relief best. It is set against the subject's slope, so that a hillside
/// is never in its own shade.
Vec3 sun_for(const Subject& subject, const Camera& camera, Season season) {
  const Vec3 ahead = normalized(cross(subject.normal, camera.right));
  const Vec3 left = cross(subject.normal, ahead);
  const double bearing = radians(88);
  const double elevation = radians(season == Season::winter ? 25 : 31);
  return (ahead * std::cos(bearing) + left * std::sin(bearing)) * std::cos(elevation) +
         subject.normal * std::sin(elevation);
}

Vec3 groundlight_in(const Winter& winter) {
  return mix(fine_groundlight, fine_snowlight, smoothstep(0, 0.05, winter.depth));
}

}  // namespace

Illumination::Illumination(const Subject& subject, const Camera& camera, const Winter& winter)
    : eye_(camera.eye),
      sources_{{sun_for(subject, camera, winter.season), fine_sunlight}},
      skylight_(fine_skylight),
      groundlight_(groundlight_in(winter)),
      // A wide view is given clearer air.
      haze_{.extinction = 1 / std::max(visual_range, 12 * length(eye_ - subject.centre))} {}

Illumination::Illumination(const Subject& subject, const Camera& camera, const Winter& winter,
                           const Outlook& outlook)
    : eye_(camera.eye), haze_(outlook.haze), ground_level_(outlook.ground_level), sky_(outlook.sky) {
  // An eye in moonlight sees by its rods, and finds the scene blue.
  const Vec3 tint = mix({0.75, 1, 1.5}, {1, 1, 1}, smoothstep(0.3, 5, sky_->illuminance));
  const Luminary& body = sky_->sun.illuminance >= sky_->moon.illuminance ? sky_->sun : sky_->moon;
  sources_.push_back({body.direction, filtered(hue(as_light(body.colour)), tint) * body.illuminance});
  for (const LocalLight& light : outlook.lights)
    sources_.push_back(
        {light.at, hue(as_light(light.colour)) * light.intensity, true, std::cos(radians(light.cone))});
  const Vec3 middle = subject.centre + Vec3{0, 0, 2};
  Vec3 level = filtered(mix(hue(as_light(sky_->zenith) + as_light(sky_->horizon)), {1, 1, 1}, 0.4), tint) *
               sky_->diffuse;
  skylight_ = level;
  for (const Source& source : sources_) {
    // A low sun is bright on walls, though not on the ground.
    const Beam falling = beam(source, middle);
    level = level + falling.light * std::max(falling.toward.z, 0.25);
  }
  const auto shadow_strength = [&](const Source& source) {
    // Shadows are cast as if from afar, which will not do for a fire on the ground.
    const Beam falling = beam(source, middle);
    return source.is_near && falling.toward.z < 0.2 ? -1 : brightness(falling.light);
  };
  std::swap(sources_[0], *std::ranges::max_element(sources_, {}, shadow_strength));
  const double lux = std::max(brightness(level), starlight);
  per_lux_ = fine_light * std::min(std::pow(lux / full_day, 0.13), 1.0) / lux;
  for (Source& source : sources_) source.light = source.light * per_lux_;
  groundlight_ = filtered(groundlight_in(winter), level) * (per_lux_ / fine_light);
  // Some of the ground's light comes back from the air and from what stands about.
  skylight_ = skylight_ * per_lux_ + level * (0.06 * per_lux_);
}

Illumination::Beam Illumination::beam(const Source& source, const Vec3& place) const {
  if (!source.is_near) return {source.at, source.light};
  const double distance = std::max(length(source.at - place), 1.0);
  const Vec3 toward = (source.at - place) * (1 / distance);
  const double aimed = smoothstep(source.cone - 0.02, source.cone, toward.z);
  return {toward, source.light * (aimed * clearness(source.at, place) / square(distance))};
}

Vec3 Illumination::dimming(const Vec3& place) const {
  if (!sky_) return {1, 1, 1};
  Vec3 level = skylight_;
  for (const Source& source : sources_) {
    const Beam falling = beam(source, place);
    level = level + falling.light * std::max(falling.toward.z, 0.0);
  }
  return level * (1 / fine_light);
}

Vec3 Illumination::horizon(const Vec3& direction) const {
  const double span = length(plan(direction)) * length(plan(sky_->sun.direction));
  const double sunward = span > 0 ? (1 + dot(plan(direction), plan(sky_->sun.direction)) / span) / 2 : 0;
  return exposed(as_light(sky_->horizon) + as_light(sky_->glow) * std::pow(sunward, 4));
}

Vec3 Illumination::sky(const Vec3& direction) const {
  if (!sky_) return fine_sky(direction);
  if (direction.z <= 0) return horizon(direction);
  Vec3 light = mix(exposed(as_light(sky_->zenith)), horizon(direction), std::exp(-5 * direction.z));
  for (const Luminary* body : {&sky_->sun, &sky_->moon}) {
    // Its disc, which the lens spreads.
    const double off = length(direction - body->direction) / radians(0.3);
    light =
        light + as_light(body->colour) * (10 * body->illuminance * per_lux_ / std::pow(1 + square(off), 1.2));
  }
  return mix(horizon(direction), light, std::exp(-fog_depth(eye_, eye_ + direction * 1e5)));
}

double Illumination::fog_depth(const Vec3& from, const Vec3& to) const {
  const double low = std::min(from.z, to.z);
  const double high = std::max(from.z, to.z);
  if (haze_.fog_extinction == 0 || low >= haze_.fog_top) return 0;
  return haze_.fog_extinction * length(to - from) *
         (high > haze_.fog_top ? (haze_.fog_top - low) / (high - low) : 1);
}

double Illumination::clearness(const Vec3& from, const Vec3& to) const {
  const double height = std::max((from.z + to.z) / 2 - ground_level_, 0.0);
  const double thinning = std::isinf(haze_.scale_height) ? 1 : std::exp(-height / haze_.scale_height);
  return std::exp(-haze_.extinction * thinning * length(to - from) - fog_depth(from, to));
}

double Illumination::clearness(const Vec3& place) const {
  return clearness(eye_, place);
}

Vec3 Illumination::haze(const Vec3& place) const {
  return sky_ ? horizon(place - eye_) : fine_sky({1, 0, 0});
}

}  // namespace dtc::cli
