#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "adapters/cli/live/joined_network.hpp"
#include "adapters/scenario/scenario.hpp"

namespace dtc::cli {

struct RunRequest {
  std::filesystem::path scenario;
  std::vector<std::string> terrain;  ///< In place of the scenario's: files, or a built-in terrain's name.
  scenario::TerrainSource options;   ///< What is set here overrides the scenario.
  std::filesystem::path out;
  JoinRequest live;
};

struct ProbeRequest {
  std::vector<std::string> inputs;  ///< One scenario, or a terrain as in `RunRequest`.
  scenario::TerrainSource options;
  Vec2 at;
  bool json = false;
};

Status run(const RunRequest& request);
Status probe(const ProbeRequest& request);

}  // namespace dtc::cli
