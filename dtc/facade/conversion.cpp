#include "dtc/facade/conversion.hpp"

#include "services/base/vector_math.hpp"

namespace dtc {
namespace {

std::size_t coordinate(Axis axis) {
  return static_cast<std::size_t>(axis) % 3;
}

}  // namespace

Conversion Conversion::to_core(const Axes& axes) {
  Conversion conversion;
  const std::array order{axes.east, axes.north, axes.up};
  for (std::size_t i = 0; i < 3; ++i) {
    conversion.sources_[i] = coordinate(order[i]);
    conversion.signs_[i] = order[i] >= Axis::minus_x ? -1 : 1;
  }
  conversion.length_unit_ = axes.length_unit;
  conversion.force_unit_ = axes.force_unit;
  return conversion;
}

Conversion Conversion::inverse() const {
  Conversion back = *this;
  for (std::size_t i = 0; i < 3; ++i) {
    back.sources_[sources_[i]] = i;
    back.signs_[sources_[i]] = signs_[i];
  }
  back.to_up_ = sources_[to_up_];
  back.inverted_ = !inverted_;
  return back;
}

Vec3 Conversion::direction(const Vec3& v) const {
  const std::array from{v.x, v.y, v.z};
  return {from[sources_[0]] * signs_[0], from[sources_[1]] * signs_[1], from[sources_[2]] * signs_[2]};
}

Vec3 Conversion::axial(const Vec3& v) const {
  return direction(v) * dot(cross(direction({1, 0, 0}), direction({0, 1, 0})), direction({0, 0, 1}));
}

Vec3 Conversion::operator()(const Vec3& place) const {
  return direction({length(place.x), length(place.y), length(place.z)});
}

Vec2 Conversion::operator()(Vec2 place) const {
  const std::array<Vec3, 3> by_vertical{
      {{0, place.x, place.y}, {place.x, 0, place.y}, {place.x, place.y, 0}}};
  const Vec3 to = (*this)(by_vertical[sources_[to_up_]]);
  return {to_up_ == 0 ? to.y : to.x, to_up_ == 2 ? to.y : to.z};
}

Box2 Conversion::operator()(const Box2& box) const {
  // Swapped by the direction of each axis, and not by value, so that an empty box stays empty.
  Box2 to{(*this)(box.min), (*this)(box.max)};
  const Vec2 sense = (*this)(Vec2{1, 1});
  if (sense.x < 0) std::swap(to.min.x, to.max.x);
  if (sense.y < 0) std::swap(to.min.y, to.max.y);
  return to;
}

Box3 Conversion::operator()(const Box3& box) const {
  const Vec3 a = (*this)(box.min);
  const Vec3 b = (*this)(box.max);
  return {{std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)},
          {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}};
}

HeightLattice Conversion::operator()(const HeightLattice& lattice) const {
  HeightLattice to{(*this)(lattice.origin), (*this)(lattice.step), lattice.columns, lattice.rows};
  if (transposes()) std::swap(to.columns, to.rows);
  return to;
}

Vertex Conversion::operator()(const Vertex& vertex) const {
  return {(*this)(vertex.position), vertex.uv, direction(vertex.normal)};
}

Triangle Conversion::operator()(Triangle triangle) const {
  for (Vertex& vertex : triangle.vertices) vertex = (*this)(vertex);
  return triangle;
}

Pose Conversion::operator()(const Pose& pose) const {
  const Vec3 axis = axial({pose.orientation.x, pose.orientation.y, pose.orientation.z});
  return {(*this)(pose.position), {pose.orientation.w, axis.x, axis.y, axis.z},
          (*this)(pose.velocity), axial(pose.angular_velocity),
          force(pose.load),       length(pose.belt_speed)};
}

Reaction Conversion::operator()(Reaction reaction) const {
  reaction.force = direction(reaction.force) * force(1);
  reaction.moment = axial(reaction.moment) * force(length(1));
  reaction.position = (*this)(reaction.position);
  reaction.normal = direction(reaction.normal);
  for (double* value : {&reaction.resistance, &reaction.traction}) *value = force(*value);
  for (double* value : {&reaction.stiffness, &reaction.damping, &reaction.shear_stiffness})
    *value = force(*value) / length(1);
  return reaction;
}

GroundSample Conversion::operator()(GroundSample sample) const {
  sample.height = height(sample.height);
  sample.normal = direction(sample.normal);
  return sample;
}

Explosion Conversion::operator()(Explosion explosion) const {
  explosion.at = (*this)(explosion.at);
  return explosion;
}

RammingHull Conversion::operator()(RammingHull hull) const {
  hull.at = (*this)(hull.at);
  hull.travel = (*this)(hull.travel);
  return hull;
}

FeatureState Conversion::operator()(FeatureState state) const {
  for (Opening& breach : state.breaches) breach.at = (*this)(breach.at);
  return state;
}

Feature Conversion::operator()(Feature feature) const {
  for (Vec2& point : feature.points) point = (*this)(point);
  for (std::vector<Vec2>& hole : feature.holes) hole = (*this)(std::span<const Vec2>(hole));
  for (Opening& entrance : feature.entrances) entrance.at = (*this)(entrance.at);
  feature.state = (*this)(std::move(feature.state));
  return feature;
}

}  // namespace dtc
