#include "services/environment/puffs.hpp"

#include "services/base/hash.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/environment/data.hpp"
#include "services/environment/sources.hpp"

namespace dtc::environment {
namespace {

constexpr double cut = 4.5;  // Standard deviations, at which 0.004 % of the peak is left.
constexpr double two_pi = 2 * std::numbers::pi;
constexpr std::uint32_t most_billows = 64;

/// An offset from a puff's centre along its own axes, in standard deviations.
Vec3 scaled(const Puff& puff, const Vec3& inverse, const Vec3& offset) {
  return {dot(plan(offset), puff.axis) * inverse.x, cross(puff.axis, plan(offset)) * inverse.y,
          offset.z * inverse.z};
}

Vec3 inverse_of(const Vec3& sigma) {
  return {1 / sigma.x, 1 / sigma.y, 1 / sigma.z};
}

/// m from the centre down to its image's.
double depth_of_image(const Puff& puff) {
  return 2 * std::max(puff.centre.z - puff.ground, 0.0);
}

/// The share of a unit Gaussian that lies below a value.
double share_below(double value) {
  if (std::abs(value) > cut) return value > 0 ? 1 : 0;
  return 0.5 * std::erfc(-value / std::numbers::sqrt2);
}

/// The integral of exp(-r^2 / 2) from `start` along a unit vector, over the root of 2 pi.
double along_line(const Vec3& start, const Vec3& way, double length) {
  const double past = dot(start, way);
  const Vec3 nearest = start - way * past;
  const double miss = dot(nearest, nearest);
  if (miss > cut * cut) return 0;
  const double share = share_below(past + length) - share_below(past);
  return share > 0 ? share * std::exp(-miss / 2) : 0;
}

/// From -1 to 1.
double scatter(std::uint64_t bits, unsigned part) {
  return static_cast<double>(bits >> (16 * part) & 0xffffU) / 32'767.5 - 1;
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
  return first_failure(
      {validate_place("a sprite's centre", sprite.centre), validate_axis(sprite.axis),
       validate_size("a sprite's size", sprite.size), check_range("a sprite's opacity", sprite.opacity, 0, 1),
       validate_colour(sprite.colour), check_range("a sprite's luminance", sprite.luminance, 0, 1e15),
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

void extend(Box3& box, const Vec3& place, const Vec3& half) {
  box.min = {std::min(box.min.x, place.x - half.x), std::min(box.min.y, place.y - half.y),
             std::min(box.min.z, place.z - half.z)};
  box.max = {std::max(box.max.x, place.x + half.x), std::max(box.max.y, place.y + half.y),
             std::max(box.max.z, place.z + half.z)};
}

Box3 reach_of(std::span<const Puff> puffs) {
  Box3 box = no_space;
  for (const Puff& puff : puffs) {
    const double radius = cut * std::max(puff.sigma.x, puff.sigma.y);
    extend(box, puff.centre, {radius, radius, cut * puff.sigma.z});
  }
  return box;
}

Ray::Ray(const Vec3& from, const Vec3& to)
    : from_(from),
      middle_((from + to) * 0.5),
      half_{std::abs(to.x - from.x) / 2, std::abs(to.y - from.y) / 2, std::abs(to.z - from.z) / 2},
      length_(length(to - from)) {
  along_ = (to - from) * (1 / length_);
  const double run = length(plan(along_));
  across_ = run > 1e-9 ? left_of(plan(along_)) * (1 / run) : Vec2{1, 0};
}

bool Ray::meets(const Box3& box) const {
  const Vec3 half = (box.max - box.min) * 0.5;
  const Vec3 offset = box.min + half - middle_;
  return std::abs(dot(plan(offset), across_)) <=
             half.x * std::abs(across_.x) + half.y * std::abs(across_.y) &&
         std::abs(offset.x) <= half.x + half_.x && std::abs(offset.y) <= half.y + half_.y &&
         std::abs(offset.z) <= half.z + half_.z;
}

double Ray::load(std::span<const Puff> puffs) const {
  double sum = 0;
  for (const Puff& puff : puffs) {
    // Most are too far to one side.
    const double side = dot(plan(puff.centre) - plan(from_), across_);
    const double width =
        square(puff.sigma.x * dot(puff.axis, across_)) + square(puff.sigma.y * cross(puff.axis, across_));
    if (side * side < cut * cut * width) sum += load(puff);
  }
  return sum;
}

double Ray::load(const Puff& puff) const {
  const Vec3 inverse = inverse_of(puff.sigma);
  const Vec3 step = scaled(puff, inverse, along_);
  const double pace = length(step);  // Standard deviations in a metre.
  const double stride = 1 / pace;
  const Vec3 way = step * stride;
  Vec3 start = scaled(puff, inverse, from_ - puff.centre);
  double sum = along_line(start, way, length_ * pace);
  if (const double image = depth_of_image(puff) * inverse.z; image < 2 * cut) {
    start.z += image;
    sum += image == 0 ? sum : along_line(start, way, length_ * pace);
  }
  return sum * puff.mass * stride * inverse.x * inverse.y * inverse.z * (1 / two_pi);
}

double concentration(std::span<const Puff> puffs, const Vec3& at) {
  double sum = 0;
  for (const Puff& puff : puffs) {
    const Vec3 inverse = inverse_of(puff.sigma);
    const Vec3 offset = scaled(puff, inverse, at - puff.centre);
    if (dot(offset, offset) > cut * cut) continue;
    const double upward =
        std::exp(-square(offset.z) / 2) + std::exp(-square(offset.z + depth_of_image(puff) * inverse.z) / 2);
    sum += puff.mass * inverse.x * inverse.y * inverse.z * upward *
           std::exp(-dot(plan(offset), plan(offset)) / 2);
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
    const double reflected = 1 + std::exp(-square(depth_of_image(puff) / puff.sigma.z) / 2);
    const double depth = 1000 * phenomenon.extinction[0] * puff.mass * reflected /
                         (two_pi * sigma.x * sigma.z * std::max(puff.sprites, 1U));
    for (std::uint32_t i = 0; i < puff.sprites && depth > faintest; ++i) {
      const std::uint64_t bits = Hasher().word(puff.seed).word(i).value();
      const Vec2 aside = puff.axis * (scatter(bits, 0) * puff.sigma.x) +
                         left_of(puff.axis) * (scatter(bits, 1) * puff.sigma.y);
      Vec3 centre = puff.centre + with_z(aside, scatter(bits, 2) * puff.sigma.z) * spread;
      if (centre.z < puff.ground) centre.z = 2 * puff.ground - centre.z;
      sprites.push_back({.centre = centre,
                         .axis = puff.axis,
                         .size = sigma * edge,
                         .opacity = static_cast<float>(-std::expm1(-depth)),
                         .colour = phenomenon.colour,
                         .seed = static_cast<std::uint32_t>(mixed(bits))});
    }
  }
}

}  // namespace dtc::environment
