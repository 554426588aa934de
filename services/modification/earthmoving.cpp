#include "services/modification/earthmoving.hpp"

#include "services/base/vector_math.hpp"

namespace dtc {

Wedge weakest_wedge(const Cut& cut) {
  // Past this sum of angles no plane can slip. A body of soil then sticks to the blade, and lessens its rake.
  const double lean = std::min(cut.rake + cut.tool_friction, radians(155) - cut.soil_friction);
  const double cos_lean = std::cos(lean);
  const double sin_lean = std::sin(lean);
  const double cot_rake = 1 / std::tan(cut.rake);
  const double friction = std::tan(cut.soil_friction);
  const auto wedge_at = [&](double angle) {
    const double cot = 1 / std::tan(angle);
    const double cot_sum = (cot - friction) / (1 + cot * friction);
    const double divisor = cos_lean + sin_lean * cot_sum;
    const double length = std::max(cot_rake + cot, 0.0);
    return Wedge{length, length / (2 * divisor), (1 + cot * cot_sum) / divisor};
  };

  // A golden-section search, to a twentieth of a degree.
  constexpr double share = 1 / std::numbers::phi;
  double low = radians(1);
  double high = std::min(std::numbers::pi - lean - cut.soil_friction - radians(1), radians(89));
  double inner = low + (high - low) * share;
  double least = wedge_at(inner).force(cut);
  for (int i = 0; i < 16; ++i) {
    const double other = low + high - inner;
    const double force = wedge_at(other).force(cut);
    if (force < least) {
      (other < inner ? high : low) = inner;
      inner = other;
      least = force;
    } else {
      (other < inner ? low : high) = other;
    }
  }
  return wedge_at(inner);
}

}  // namespace dtc
