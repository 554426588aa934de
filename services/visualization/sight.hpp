#pragma once

#include <optional>

#include <dtc/view.hpp>

#include "services/base/vector_math.hpp"

namespace dtc {

/// How much an error matters at a place.
class Sight {
 public:
  Sight() = default;
  Sight(const Budgets& budgets, std::optional<Vec2> eye)
      : max_error_(budgets.max_error), growth_(budgets.error_per_distance), eye_(eye) {}

  const std::optional<Vec2>& eye() const { return eye_; }
  double max_error() const { return max_error_; }
  double growth() const { return growth_; }
  /// In m, and at least 10. Without an eye, everything is as near as that.
  double distance(const Box2& area) const {
    if (!eye_) return 10;
    const Vec2 nearest{std::clamp(eye_->x, area.min.x, area.max.x),
                       std::clamp(eye_->y, area.min.y, area.max.y)};
    return std::max(length(nearest - *eye_), 10.0);
  }
  bool has_moved(const std::optional<Vec2>& from, double limit) const {
    return eye_ && (!from || length(*eye_ - *from) > limit);
  }
  /// Whether an area that was judged from another eye is to be looked at again.
  bool is_stale(const std::optional<Vec2>& from, const Box2& area) const {
    return has_moved(from, stale_share * distance(area));
  }
  /// In m: the eye can go this far, by any way, before that is so.
  double leeway(const std::optional<Vec2>& from, const Box2& area) const {
    if (!eye_ || !from) return 0;
    return (stale_share * distance(area) - length(*eye_ - *from)) / (1 + stale_share);
  }
  /// The error allowed, in m. It is low enough to hold for as long as a cell is not stale.
  double tolerance(double distance) const { return std::max(max_error_, growth_ * 0.8 * (distance - 10)); }
  /// A cell in which no change is larger than this, in m, need not be shown at all.
  double unseen(const Box2& cell) const { return growth_ * 0.4 * (distance(cell) - 10); }

 private:
  static constexpr double stale_share = 0.1;

  double max_error_ = 0;
  double growth_ = 0;
  std::optional<Vec2> eye_;
};

}  // namespace dtc
