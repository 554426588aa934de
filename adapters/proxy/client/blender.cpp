#include "adapters/proxy/client/blender.hpp"

#include "services/base/vector_math.hpp"

namespace dtc::proxy {
namespace {

auto corrected_in(auto& r) {
  return std::array{&r.force.x,    &r.force.y, &r.force.z,    &r.moment.x, &r.moment.y, &r.moment.z,
                    &r.position.z, &r.sinkage, &r.resistance, &r.traction, &r.carried};
}

}  // namespace

void Blender::compare(std::span<const Reaction> predicted, std::span<const Reaction> actual) {
  for (std::size_t i = 0; i < std::min(predicted.size(), actual.size()); ++i) {
    const auto found = corrections_.find(number_of(predicted[i].id));
    if (found == corrections_.end() || found->second.contact != predicted[i].contact ||
        actual[i].contact == Contact::pending)
      continue;
    const auto ours = corrected_in(predicted[i]);
    const auto theirs = corrected_in(actual[i]);
    for (std::size_t k = 0; k < ours.size(); ++k) {
      const double difference = *theirs[k] - *ours[k];
      found->second.wanted[k] = std::isfinite(difference) ? difference : 0;
    }
  }
}

void Blender::blend(std::span<Reaction> predicted, double step) {
  const double share = blend_time_ > 0 ? -std::expm1(-step / blend_time_) : 1;
  for (Reaction& reaction : predicted) {
    Correction& correction = corrections_[number_of(reaction.id)];
    if (correction.contact != reaction.contact) correction = {reaction.contact};
    const bool pushed = reaction.contact == Contact::touching && dot(reaction.force, reaction.normal) >= 0;
    const auto values = corrected_in(reaction);
    for (std::size_t k = 0; k < values.size(); ++k) {
      correction.now[k] += share * (correction.wanted[k] - correction.now[k]);
      *values[k] += correction.now[k];
    }
    // A late correction must not make the ground pull.
    if (pushed && dot(reaction.force, reaction.normal) < 0) reaction.force = reaction.moment = {};
    for (double* never_negative : {&reaction.traction, &reaction.carried})
      *never_negative = std::max(*never_negative, 0.0);
  }
}

}  // namespace dtc::proxy
