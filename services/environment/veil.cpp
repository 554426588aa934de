#include "services/environment/veil.hpp"

#include <Eigen/Core>
#include <unsupported/Eigen/SpecialFunctions>

#include "services/base/vector_math.hpp"
#include "services/environment/puffs.hpp"

namespace dtc::environment {
namespace {

using Lanes = Eigen::Array4f;

Lanes lanes_of(const std::array<float, 4>& row) {
  return Eigen::Map<const Lanes>(row.data());
}

/// Along an envelope, and across it.
Vec2 turned(const Envelope& envelope, Vec2 v) {
  return {dot(v, envelope.axis), cross(envelope.axis, v)};
}

Envelope envelope_of(std::span<const Puff> puffs) {
  const Vec2 origin = plan(puffs.front().centre);
  const Vec2 run = plan(puffs.back().centre) - origin;
  Envelope envelope{.axis = length(run) > 1e-3 ? run * (1 / length(run)) : Vec2{1, 0}};
  Box3 box = no_space;
  for (const Puff& puff : puffs) {
    const Vec2 axis = turned(envelope, puff.axis);
    const auto reach = [&](double along, double across) {
      return std::sqrt(square(along * puff.sigma.x) + square(across * puff.sigma.y));
    };
    extend(box, with_z(turned(envelope, plan(puff.centre) - origin), puff.centre.z),
           Vec3{reach(axis.x, axis.y), reach(axis.y, axis.x), puff.sigma.z} * puff_cut);
  }
  const Vec3 middle = centre_of(box);
  return {origin + envelope.axis * middle.x + left_of(envelope.axis) * middle.y,
          envelope.axis,
          box.max.x - middle.x,
          box.max.y - middle.y,
          box.min.z,
          box.max.z};
}

}  // namespace

/// A line, from the middle of its part in the envelope, so that floats are enough.
struct Veil::Chord {
  Eigen::Vector3f middle;
  Eigen::Vector3f along;
  float before;  // m from the middle to the ends of the whole line.
  float after;
};

Ray::Ray(const Vec3& start, const Vec3& end) : from(start), metres(length(end - start)) {
  along = (end - start) * (1 / metres);
  const double run = length(plan(along));
  across = run > 1e-9 ? left_of(plan(along)) * (1 / run) : Vec2{1, 0};
}

bool Envelope::holds(const Vec3& at) const {
  const Vec2 offset = turned(*this, plan(at) - centre);
  return std::abs(offset.x) <= length && std::abs(offset.y) <= width && at.z >= bottom && at.z <= top;
}

Box3 Envelope::bounds() const {
  const Vec2 half{length * std::abs(axis.x) + width * std::abs(axis.y),
                  length * std::abs(axis.y) + width * std::abs(axis.x)};
  return {with_z(centre - half, bottom), with_z(centre + half, top)};
}

Veil::Veil(std::span<const Puff> puffs)
    : outlines_((puffs.size() + lanes - 1) / lanes), bodies_(outlines_.size()) {
  if (puffs.empty()) return;
  envelope_ = envelope_of(puffs);
  for (std::size_t i = 0; i < puffs.size(); ++i) {
    const Puff& puff = puffs[i];
    const auto set = [lane = i % lanes](Row& row, double value) { row[lane] = static_cast<float>(value); };
    const Vec2 along = puff.axis * (puff_cut * puff.sigma.x);
    const Vec2 across = left_of(puff.axis) * (puff_cut * puff.sigma.y);
    const double slack =
        1e-6 * (dot(along, along) + dot(across, across));  // What floats lose of a thin puff.
    Outline& outline = outlines_[i / lanes];
    set(outline.x, puff.centre.x - envelope_.centre.x);
    set(outline.y, puff.centre.y - envelope_.centre.y);
    set(outline.xx, square(along.x) + square(across.x) + slack);
    set(outline.xy, along.x * along.y + across.x * across.y);
    set(outline.yy, square(along.y) + square(across.y) + slack);

    const auto [x, y, z] = puff.sigma;
    const double density = 1 / (x * y * z);
    Body& body = bodies_[i / lanes];
    set(body.z, puff.centre.z - envelope_.bottom);
    set(body.cosine, puff.axis.x);
    set(body.sine, puff.axis.y);
    set(body.per_x, y * z * density);
    set(body.per_y, x * z * density);
    set(body.per_z, x * y * density);
    set(body.image, std::min(depth_of_image(puff) * x * y * density, 4 * puff_cut));
    set(body.weight, puff.mass * density * (0.5 * std::numbers::inv_pi));
  }
}

// It works along each puff's own axes, in standard deviations, where the integral has a closed form.
float Veil::load(const Outline& outline, const Body& body, const Chord& chord) {
  constexpr float farthest = 60;  // Squared. Past it come floats that are too small to be quick.
  const Lanes cosine = lanes_of(body.cosine);
  const Lanes sine = lanes_of(body.sine);
  const Lanes east = chord.middle.x() - lanes_of(outline.x);
  const Lanes north = chord.middle.y() - lanes_of(outline.y);
  const Lanes x = (east * cosine + north * sine) * lanes_of(body.per_x);
  const Lanes y = (north * cosine - east * sine) * lanes_of(body.per_y);
  const Lanes z = (chord.middle.z() - lanes_of(body.z)) * lanes_of(body.per_z);
  Lanes dx = (chord.along.x() * cosine + chord.along.y() * sine) * lanes_of(body.per_x);
  Lanes dy = (chord.along.y() * cosine - chord.along.x() * sine) * lanes_of(body.per_y);
  Lanes dz = chord.along.z() * lanes_of(body.per_z);
  const Lanes pace = (dx.square() + dy.square() + dz.square() + 1e-30F).sqrt();  // An empty lane has none.
  const Lanes stride = pace.inverse();
  dx *= stride;
  dy *= stride;
  dz *= stride;
  const auto through = [&](const Lanes& up) -> Lanes {
    constexpr float root_half = std::numbers::sqrt2_v<float> / 2;
    const Lanes past = x * dx + y * dy + up * dz;
    const Lanes miss = (x - past * dx).square() + (y - past * dy).square() + (up - past * dz).square();
    Lanes peak = (-0.5F * miss.min(farthest)).exp();
    const Lanes start = past - chord.before * pace;
    const Lanes end = past + chord.after * pace;
    // Most lines go right through, or right past.
    if (end.min(-start).max(miss - float{puff_cut * (puff_cut - 1)}).minCoeff() > float{puff_cut})
      return peak;
    return peak * 0.5F * ((end * root_half).erf() - (start * root_half).erf()).max(0);
  };
  return ((through(z) + through(z + lanes_of(body.image))) * stride * lanes_of(body.weight)).sum();
}

double Veil::load(const Ray& ray) const {
  double first = 0;
  double last = ray.metres;
  const auto clip = [&](double offset, double along, double half) {
    const double per_metre = 1 / std::copysign(std::max(std::abs(along), 1e-15), along);
    first = std::max(first, -offset * per_metre - half * std::abs(per_metre));
    last = std::min(last, -offset * per_metre + half * std::abs(per_metre));
  };
  const Vec3 from = ray.from - with_z(envelope_.centre, envelope_.bottom);
  const Vec2 start = turned(envelope_, plan(from));
  const Vec2 way = turned(envelope_, plan(ray.along));
  const double half_height = (envelope_.top - envelope_.bottom) / 2;
  clip(start.x, way.x, envelope_.length);
  clip(start.y, way.y, envelope_.width);
  clip(from.z - half_height, ray.along.z, half_height);
  if (first >= last) return 0;

  const auto floats = [](const Vec3& v) { return Eigen::Vector3d(v.x, v.y, v.z).cast<float>().eval(); };
  const double middle = (first + last) / 2;
  const Chord chord{floats(from + ray.along * middle), floats(ray.along), static_cast<float>(middle),
                    static_cast<float>(ray.metres - middle)};

  // Most puffs are too far to one side.
  const auto all = [](double value) { return Lanes::Constant(static_cast<float>(value)).eval(); };
  const auto [nx, ny] = ray.across;
  const std::array<Lanes, 6> line{all(nx),      all(ny),          all(dot(plan(from), ray.across)),
                                  all(nx * nx), all(2 * nx * ny), all(ny * ny)};
  double sum = 0;
  for (std::size_t i = 0; i < outlines_.size(); ++i) {
    const auto& [x, y, xx, xy, yy] = outlines_[i];
    const Lanes side = lanes_of(x) * line[0] + lanes_of(y) * line[1] - line[2];
    const Lanes width = lanes_of(xx) * line[3] + lanes_of(xy) * line[4] + lanes_of(yy) * line[5];
    if ((width - side * side).maxCoeff() > 0) sum += load(outlines_[i], bodies_[i], chord);
  }
  return sum;
}

}  // namespace dtc::environment
