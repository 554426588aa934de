#pragma once

// The built-in model of damage to features. docs/features.md gives its rules and their sources.

#include <optional>

#include <dtc/damage.hpp>

namespace dtc {

Status validate(const RammingHull& hull);

// All of these take valid values.

/// Holds all that an impact can strike.
Box2 reach_of(const Impact& impact);
/// The state in which it leaves a feature; none if it does not strike that.
std::optional<FeatureState> state_after(const Impact& impact, const Feature& feature);
/// Whether a feature is in a hull's way.
bool stops(const Feature& feature, const RammingHull& hull);

}  // namespace dtc
