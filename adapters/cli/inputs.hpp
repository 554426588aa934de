#pragma once

#include <memory>
#include <span>
#include <string>

#include "adapters/scenario/exercise.hpp"

namespace dtc::cli {

/// Sets up a scenario, on another terrain if any is named, and prints its warnings. The scenario's own
/// terrain options describe its own terrain, and so go with it.
Result<std::unique_ptr<scenario::Exercise>> prepare(scenario::Scenario scenario,
                                                    std::span<const std::string> terrain,
                                                    const scenario::TerrainSource& options);

}  // namespace dtc::cli
