#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace dtc::environment {

/// A moment at which smoke left its source, and that parts two puffs.
struct Parting {
  double birth = 0;
  std::int64_t number = 0;  ///< The puff before it keeps this for life.
};

/// How a stream of smoke is cut into puffs, which grow longer with age. So their number grows only with the
/// logarithm of the stream's age. Two become one by degrees: the parting between them slides back to the one
/// before, so nothing jumps. The partings depend on the times alone, so replicas have the same.
struct Slicing {
  double shortest = 0.25;  ///< s
  double per_octave = 4;   ///< Puffs between one age and twice that: a whole number, from 2 up.

  /// For what was let out from `first` to `last`, both of which are among the partings; the oldest first.
  void cut(double first, double last, double now, std::vector<Parting>& partings) const {
    partings.assign(1, {first});
    if (last <= first) return;
    const double unit = per_octave * shortest;
    double before = -1e300;  // The last parting, even if it is before the first moment.
    for (int octave = std::max(std::ilogb((now - first) / unit + 1e-9), 0) + 1; octave >= 0; --octave) {
      const std::int64_t stride = std::int64_t{1} << octave;
      const double length = shortest * static_cast<double>(stride);
      const double youngest = unit * static_cast<double>(stride);  // Of this octave, but for the first.
      auto step = static_cast<std::int64_t>(std::floor((now - 2 * youngest) / length)) + 1;
      for (; octave == 0 || static_cast<double>(step) * length <= now - youngest; ++step) {
        double birth = static_cast<double>(step) * length;
        const double slide = step % 2 == 0 ? 0 : std::clamp(2 * (now - birth) / youngest - 3, 0.0, 1.0);
        birth += slide * (std::max(before, birth - 2 * length) - birth);
        before = birth;
        if (birth > first) partings.push_back({std::min(birth, last), step * stride});
        if (birth >= last) return;
      }
    }
  }
};

}  // namespace dtc::environment
