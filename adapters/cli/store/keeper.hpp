#pragma once

#include <optional>

#include <dtc/sqlite/store.hpp>

#include "adapters/cli/commands.hpp"
#include "adapters/scenario/exercise.hpp"

namespace dtc::cli {

/// Keeps a run's ground in its store, if it has one.
class Keeper {
 public:
  explicit Keeper(const RunRequest& request) : request_(request) {}

  /// Resumes the store's ground on the local core, and gives the command by which that now saves. A live run
  /// needs this before it joins; otherwise `start` does it.
  Result<Save> attach(Core& core);
  /// Brings the simulated peers and the clocks level with the store, and takes up its baked data.
  Status start(scenario::Exercise& exercise);
  /// Returns once all of the ground is durable.
  Status finish(scenario::Exercise& exercise);

 private:
  const RunRequest& request_;
  std::optional<sqlite::Store> store_;
};

}  // namespace dtc::cli
