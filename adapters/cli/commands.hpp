#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "adapters/cli/live/joined_network.hpp"
#include "adapters/cli/output_folder.hpp"
#include "adapters/cli/serve/remote.hpp"
#include "adapters/scenario/exercise.hpp"

namespace dtc::cli {

struct RunRequest {
  std::filesystem::path scenario;
  std::vector<std::string> terrain;  ///< In place of the scenario's: files, or a built-in terrain's name.
  scenario::TerrainSource options;   ///< What is set here overrides the scenario.
  std::filesystem::path out;
  int picture_width = 1600;
  JoinRequest live;
  RemoteRequest remote;
  std::optional<std::filesystem::path> store;
  bool journal = false;
};

struct ProbeRequest {
  std::vector<std::string> inputs;  ///< One scenario, or a terrain as in `RunRequest`.
  scenario::TerrainSource options;
  Vec2 at;
  double range = 1000;  ///< m of the path whose transmittance is given.
  double bearing = 0;   ///< Degrees clockwise from +y, of that path.
  bool json = false;
};

Status run(const RunRequest& request);
/// Writes and publishes the files that describe the ground after a play.
Status write_outputs(const scenario::Exercise& exercise, OutputFolder& out, const RunRequest& request);
Status probe(const ProbeRequest& request);

}  // namespace dtc::cli
