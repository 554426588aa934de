#pragma once

// Where features are, in plan.

#include <vector>

#include <dtc/core.hpp>

namespace dtc::scenario {

/// Openings do not count. A tree covers the ground under its crown or, once felled, under its trunk.
bool covers(const Feature& feature, Vec2 at);

/// Those that cover a place, and have not been destroyed without a trace.
Result<std::vector<Feature>> features_at(const Core& core, Vec2 at);

/// Whether anything of it stands or lies there.
bool remains(const Feature& feature);

}  // namespace dtc::scenario
