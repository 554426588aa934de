#include "services/environment/puffs.hpp"

#include "services/base/hash.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/environment/data.hpp"
#include "services/environment/sources.hpp"
#include "services/environment/veil.hpp"

namespace dtc::environment {
namespace {

constexpr double two_pi = 2 * std::numbers::pi;
constexpr std::uint32_t most_billows = 64;

/// From -1 to 1.
double scatter(std::uint64_t noise, unsigned part) {
  return static_cast<double>(noise >> (16 * part) & 0xffffU) / 32'767.5 - 1;
}

Status validate_axis(Vec2 axis) {
  return check_range("the length of an axis", length(axis), 0.999, 1.001);
}

Status validate_size(std::string_view name, const Vec3& size) {
  return first_failure({check_range(name, size.x, 0.001, 1e6), check_range(name, size.y, 0.001, 1e6),
                        check_range(name, size.z, 0.001, 1e6)});
}

Status validate_part(const Puff& puff) {
  return first_failure({validate_place("a puff's centre", puff.centre), validate_axis(puff.axis),
                        validate_size("a puff's sigma", puff.sigma),
                        check_range("a puff's mass", puff.mass, 0, 1e15),
                        check_range("a puff's ground", puff.ground, -infinity, farthest_place),
                        check_range("a puff's sprites", puff.sprites, 0, most_billows)});
}

Status validate_part(const Sprite& sprite) {
  return first_failure({validate_place("a sprite's centre", sprite.centre), validate_axis(sprite.axis),
                        validate_size("a sprite's half_size", sprite.half_size),
                        check_range("a sprite's opacity", sprite.opacity, 0, 1),
                        validate_colour(sprite.colour),
                        check_range("a sprite's luminance", sprite.luminance, 0, 1e15),
                        check_range("a sprite's age", sprite.age, 0, 1e12),
                        check_range("a sprite's texture", static_cast<double>(sprite.texture), 0,
                                    static_cast<double>(SpriteTexture::flame))});
}

}  // namespace

Status validate(const Phenomenon& phenomenon) {
  if (std::max(phenomenon.puffs.size(), phenomenon.sprites.size()) > max_phenomenon_parts) {
    return fail(ErrorCode::limit_exceeded,
                {"a phenomenon has at most ", max_phenomenon_parts, " puffs, and as many sprites"});
  }
  if (phenomenon.id == 0) return fail(ErrorCode::invalid_argument, {"a phenomenon's id may not be zero"});
  const LocalLight& light = phenomenon.light;
  Status status =
      first_failure({check_range("a phenomenon's kind", static_cast<double>(phenomenon.kind), 0,
                                 static_cast<double>(PhenomenonKind::flash)),
                     validate_extinction(phenomenon.extinction), validate_colour(phenomenon.colour),
                     check_range("a phenomenon's speed", length(phenomenon.velocity), 0, fastest_effect),
                     validate_place("a light's place", light.at),
                     check_range("a light's intensity", light.intensity, 0, 1e20),
                     validate_colour(light.colour), check_range("a light's cone", light.cone, 0, 180)});
  for (const Puff& puff : phenomenon.puffs) {
    if (status) status = validate_part(puff);
  }
  for (const Sprite& sprite : phenomenon.sprites) {
    if (status) status = validate_part(sprite);
  }
  return status;
}

double depth_of_image(const Puff& puff) {
  return 2 * std::max(puff.centre.z - puff.ground, 0.0);
}

double concentration(std::span<const Puff> puffs, const Vec3& at) {
  double sum = 0;
  for (const Puff& puff : puffs) {
    const Vec2 away = plan(at - puff.centre);
    const double in_plan =
        square(dot(away, puff.axis) / puff.sigma.x) + square(cross(puff.axis, away) / puff.sigma.y);
    if (in_plan > square(puff_cut)) continue;
    const auto share = [&](double up) { return std::exp(-(in_plan + square(up / puff.sigma.z)) / 2); };
    const double up = at.z - puff.centre.z;
    sum += puff.mass * (share(up) + share(up + depth_of_image(puff))) /
           (puff.sigma.x * puff.sigma.y * puff.sigma.z);
  }
  return sum / (two_pi * std::sqrt(two_pi));
}

void add_billows(const Phenomenon& phenomenon, std::vector<Sprite>& sprites) {
  constexpr double edge = 2.2;        // Standard deviations at which a picture has faded out.
  constexpr double faintest = 0.002;  // Less than half a step of 8 bits.
  for (const Puff& puff : phenomenon.puffs) {
    // Several billows are each smaller, and scattered so that together they have the puff's spread.
    const double shrink = puff.sprites > 1 ? 0.8 : 1;
    const double spread = std::sqrt(3 * (1 - shrink * shrink));
    const Vec3 sigma = puff.sigma * shrink;
    const double share = 1000 * phenomenon.extinction[0] * puff.mass /
                         (two_pi * sigma.x * sigma.z * std::max(puff.sprites, 1U));
    for (std::uint32_t i = 0; i < puff.sprites && share > faintest; ++i) {
      const std::uint64_t noise = Hasher().word(puff.seed).word(i).value();
      const Vec2 aside = puff.axis * (scatter(noise, 0) * puff.sigma.x) +
                         left_of(puff.axis) * (scatter(noise, 1) * puff.sigma.y);
      Vec3 centre = puff.centre + with_z(aside, scatter(noise, 2) * puff.sigma.z) * spread;
      if (centre.z < puff.ground) centre.z = 2 * puff.ground - centre.z;
      // What shows above the ground stands for what is below it too.
      const double depth =
          share * (1 + square(std::max(1 - (centre.z - puff.ground) / (1.4 * sigma.z), 0.0)));
      // Thick smoke is opaque well past its middle, so its billow grows until it hides as much in all.
      const double swell = std::sqrt(std::min(1 + 1.2 * std::log1p(depth / 4), 2.8));
      sprites.push_back({.centre = centre,
                         .axis = puff.axis,
                         .half_size = sigma * (edge * swell),
                         .opacity = static_cast<float>(-std::expm1(-depth)),
                         .colour = phenomenon.colour,
                         .seed = static_cast<std::uint32_t>(mixed(noise))});
    }
  }
}

}  // namespace dtc::environment
