#pragma once

#include <optional>

#include <dtc/sqlite/store.hpp>

#include "adapters/cli/commands.hpp"
#include "adapters/scenario/exercise.hpp"

namespace dtc::cli {

/// Keeps a run's ground in its store, if it has one.
class Keeper {
 public:
  /// Resumes the store's ground, takes up its baked data, and starts saving.
  Status start(const RunRequest& request, scenario::Exercise& exercise);
  /// Returns once all of the ground is durable.
  Status finish(scenario::Exercise& exercise);

 private:
  std::optional<sqlite::Store> store_;
};

}  // namespace dtc::cli
