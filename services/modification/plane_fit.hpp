#pragma once

#include <utility>

#include "services/base/vector_math.hpp"

namespace dtc {

/// A plane through weighted points, by least squares.
class PlaneFit {
 public:
  /// Sums over points on a line, the t-th of which has weight w and height z.
  struct Line {
    double w = 0;
    double wt = 0;
    double wtt = 0;
    double wz = 0;
    double wtz = 0;

    void add(double t, double z, double weight) {
      const double moment = weight * t;
      w += weight;
      wt += moment;
      wtt += moment * t;
      wz += weight * z;
      wtz += moment * z;
    }
  };

  /// For the points `first` + t `step`. It takes half the work of adding them one by one.
  void add(Vec2 first, Vec2 step, const Line& line) {
    const Vec2 sum = first * line.w + step * line.wt;
    const Vec2 moment = first * line.wt + step * line.wtt;
    weight_ += line.w;
    sum_ = sum_ + sum;
    squares_ = squares_ + Vec2{first.x * sum.x + step.x * moment.x, first.y * sum.y + step.y * moment.y};
    product_ += first.x * sum.y + step.x * moment.y;
    z_ += line.wz;
    z_moment_ = z_moment_ + first * line.wz + step * line.wtz;
  }

  void add(Vec2 at, double z, double weight) { add(at, {}, {.w = weight, .wz = weight * z}); }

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
