#include "services/mobility/walking.hpp"

#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc {
namespace {

/// The equation's factor of speed and grade, which is 0.35 for a grade in per cent.
double climbing(double slope) {
  return 35 * std::max(slope, 0.0);
}

}  // namespace

double metabolic_rate(const Mover& walker, double speed, double slope, double terrain) {
  const double body = walker.mass - walker.carried_mass;
  return 1.5 * body + 2 * walker.mass * square(walker.carried_mass / body) +
         terrain * walker.mass * speed * (1.5 * speed + climbing(slope));
}

double mobility::walking_speed(const Mover& walker, double slope, double terrain, double fatigue) {
  const double power = std::lerp(walker.power, std::min(walker.power, walker.sustainable_power), fatigue);
  const double spare = (power - metabolic_rate(walker, 0, 0, 1)) / (terrain * walker.mass);
  return 2 * spare / (climbing(slope) + std::sqrt(square(climbing(slope)) + 6 * spare));
}

Status exert(const Mover& walker, std::span<const Exertion> exertions, std::span<double> fatigues) {
  if (Status status = validate(walker); !status) return status;
  if (walker.gait != Gait::feet) {
    return fail(ErrorCode::invalid_argument, {"mover '", walker.name, "' does not walk, and does not tire"});
  }
  if (exertions.size() != fatigues.size()) {
    return fail(ErrorCode::invalid_argument,
                {"there are ", exertions.size(), " exertions for ", fatigues.size(), " fatigues"});
  }
  for (std::size_t i = 0; i < exertions.size(); ++i) {
    Status status = first_failure({check_range("an exertion's power", exertions[i].power, 0, 1e8),
                                   check_range("an exertion's duration", exertions[i].duration, 0, 1e9),
                                   check_range("fatigue", fatigues[i], 0, 1)});
    if (!status) return status;
  }
  // The critical-power model: the reserve drains by the excess, and refills in proportion to what is gone.
  for (std::size_t i = 0; i < exertions.size(); ++i) {
    const double drain =
        (exertions[i].power - walker.sustainable_power) * exertions[i].duration / walker.reserve;
    fatigues[i] = drain > 0 ? std::min(1.0, fatigues[i] + drain) : fatigues[i] * std::exp(drain);
  }
  return {};
}

}  // namespace dtc
