#pragma once

#include <filesystem>
#include <optional>

#include "adapters/cli/commands.hpp"

namespace dtc::cli {

struct BakeRequest {
  RunRequest run;            ///< Its scenario, terrain and store.
  std::optional<Box2> area;  ///< By default, where the scenario's actors go.
  double margin = 5;         ///< m about those.
};

struct ReplayRequest {
  RunRequest
      run;  ///< Its store and folder; and a scenario and terrain, in place of those that the store names.
  std::optional<double> time;
};

Status bake(const BakeRequest& request);
Status replay(const ReplayRequest& request);

}  // namespace dtc::cli
