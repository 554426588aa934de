#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "adapters/cli/live/transport.hpp"
#include "adapters/scenario/scenario.hpp"

namespace dtc::cli {

/// For each of the `dtcsim exercise` commands.
struct ControlRequest {
  TransportRequest transport;
  std::filesystem::path scenario;
  std::vector<std::string> terrain;  ///< With `options`, as in `RunRequest`.
  scenario::TerrainSource options;
  // What is set here overrides the scenario.
  std::optional<std::string> terrain_name;
  std::optional<double> spacing;
  std::optional<std::int32_t> cell_posts;
  std::optional<std::uint32_t> exercise;
  std::optional<double> wait;  ///< s, for each thing that is waited for.

  bool json = false;
  std::optional<Box2> area;
  std::string checkpoint;
  std::filesystem::path folder = "checkpoints";
  bool replace = false;
};

Status exercise_status(const ControlRequest& request);
Status exercise_reset(const ControlRequest& request);
Status exercise_checkpoint(const ControlRequest& request);
Status exercise_restore(const ControlRequest& request);

}  // namespace dtc::cli
