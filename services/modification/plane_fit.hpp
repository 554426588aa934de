#pragma once

#include <utility>

#include "services/base/vector_math.hpp"

namespace dtc {

/// A plane through weighted points, by least squares.
class PlaneFit {
 public:
  void add(Vec2 at, double z, double weight) {
    const Vec2 weighted = at * weight;
    weight_ += weight;
    sum_ = sum_ + weighted;
    squares_ = squares_ + Vec2{weighted.x * at.x, weighted.y * at.y};
    product_ += weighted.x * at.y;
    z_ += weight * z;
    z_moment_ = z_moment_ + weighted * z;
  }

  double weight() const { return weight_; }

  /// The height at the origin, and the slope. Points that spread less than `blur` give no slope that way.
  std::pair<double, Vec2> solve(double blur) const {
    const Vec2 mean = sum_ * (1 / weight_);
    const double xx = squares_.x / weight_ - mean.x * mean.x + blur * blur;
    const double yy = squares_.y / weight_ - mean.y * mean.y + blur * blur;
    const double xy = product_ / weight_ - mean.x * mean.y;
    const Vec2 z = (z_moment_ - mean * z_) * (1 / weight_);
    const Vec2 slope = Vec2{z.x * yy - z.y * xy, z.y * xx - z.x * xy} * (1 / (xx * yy - xy * xy));
    return {z_ / weight_ - dot(slope, mean), slope};
  }

 private:
  double weight_ = 0;
  Vec2 sum_;
  Vec2 squares_;
  double product_ = 0;
  double z_ = 0;
  Vec2 z_moment_;
};

}  // namespace dtc
