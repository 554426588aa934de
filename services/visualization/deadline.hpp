#pragma once

#include <functional>

#include <dtc/geometry.hpp>

namespace dtc {

/// The end of a pick-up's time. Without a limit, it never reads the clock.
class Deadline {
 public:
  using Clock = std::function<double()>;

  Deadline(const Clock& clock, double seconds)
      : clock_(clock), seconds_(seconds), start_(limited() ? clock() : 0) {}

  /// One with the same start, and a share of the time.
  Deadline share(double share) const {
    Deadline part = *this;
    part.seconds_ *= share;
    return part;
  }

  bool limited() const { return seconds_ < infinity; }
  /// In s.
  double elapsed() const { return limited() ? clock_() - start_ : 0; }
  /// Whether no more than `reserve` seconds are left.
  bool passed(double reserve = 0) const { return elapsed() + reserve >= seconds_; }

 private:
  const Clock& clock_;
  double seconds_;
  double start_;
};

}  // namespace dtc
