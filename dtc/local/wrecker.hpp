#pragma once

#include <deque>

#include <dtc/damage.hpp>

#include "dtc/local/feature_book.hpp"

namespace dtc {

/// Has blasts and hulls strike a core's features. For the driving thread.
class Wrecker {
 public:
  explicit Wrecker(FeatureBook& book) : book_(book) {}

  void set(DamageFeature command) { damage_ = std::move(command); }

  /// Keeps an explosion for `advance`, if there is room and `dig` takes it too.
  Status detonate(const Explosion& explosion, const std::function<Status()>& dig);
  /// Strikes with some of those. One whose features are pending waits.
  void advance(FirstError& errors);
  Status ram(std::span<const RammingHull> hulls, std::span<FeatureId> obstacles);

  /// Those that wait.
  std::deque<Explosion>& blasts() { return blasts_; }

 private:
  /// A failure of the command leaves that one feature as it was.
  Status strike(const Impact& impact, FeatureId* obstacle);

  FeatureBook& book_;
  DamageFeature damage_;
  std::deque<Explosion> blasts_;
  bool is_striking_ = false;
};

}  // namespace dtc
