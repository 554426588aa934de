#pragma once

#include <span>
#include <vector>

#include <dtc/axes.hpp>
#include <dtc/damage.hpp>
#include <dtc/ground.hpp>
#include <dtc/modifier.hpp>
#include <dtc/view.hpp>

namespace dtc {

/// Takes values from one set of axes and units to another.
class Conversion {
 public:
  /// The axes must be valid.
  static Conversion to_core(const Axes& axes);
  Conversion inverse() const;

  double length(double value) const { return inverted_ ? value / length_unit_ : value * length_unit_; }
  double height(double value) const { return length(value) * signs_[to_up_]; }
  Vec3 direction(const Vec3& v) const;
  Vec3 operator()(const Vec3& place) const;
  Vec2 operator()(Vec2 place) const;
  Box2 operator()(const Box2& box) const;
  Box3 operator()(const Box3& box) const;
  /// Whether the two level coordinates change places.
  bool transposes() const { return (*this)(Vec2{1, 0}).x == 0; }
  HeightLattice operator()(const HeightLattice& lattice) const;
  Vertex operator()(const Vertex& vertex) const;
  Triangle operator()(Triangle triangle) const;
  Pose operator()(const Pose& pose) const;
  Reaction operator()(Reaction reaction) const;
  GroundSample operator()(GroundSample sample) const;
  Explosion operator()(Explosion explosion) const;
  RammingHull operator()(RammingHull hull) const;
  FeatureState operator()(FeatureState state) const;
  Feature operator()(Feature feature) const;

  template <class T>
  std::vector<T> operator()(std::span<const T> values) const {
    std::vector<T> converted;
    converted.reserve(values.size());
    for (const T& value : values) converted.push_back((*this)(value));
    return converted;
  }

 private:
  double force(double value) const { return inverted_ ? value / force_unit_ : value * force_unit_; }
  /// For an axis of rotation, which a mirror turns round.
  Vec3 axial(const Vec3& v) const;

  // Coordinate i of the result is signs_[i] times coordinate sources_[i] of the value.
  std::array<std::size_t, 3> sources_{};
  std::array<double, 3> signs_{};
  std::size_t to_up_ = 2;  // Which coordinate of the result is vertical.
  double length_unit_ = 1;
  double force_unit_ = 1;
  bool inverted_ = false;
};

}  // namespace dtc
