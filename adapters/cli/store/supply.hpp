#pragma once

#include <dtc/sqlite/bake.hpp>

#include "adapters/scenario/exercise.hpp"

namespace dtc::cli {

/// An exercise's undisturbed ground, named after all that decides it.
Result<sqlite::Supply> supply_of(const scenario::Exercise& exercise);

}  // namespace dtc::cli
