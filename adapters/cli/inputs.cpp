#include "adapters/cli/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "services/base/plain_text.hpp"

namespace dtc::cli {
namespace {

scenario::TerrainSource source_named(std::span<const std::string> names) {
  std::error_code ignored;
  const bool builtin = names.size() == 1 && std::ranges::count(scenario::builtin_terrains(), names[0]) > 0 &&
                       !std::filesystem::is_regular_file(names[0], ignored);
  if (builtin) return {.builtin = names[0]};
  return {.files = {names.begin(), names.end()}};
}

void override_with(const scenario::TerrainSource& options, scenario::TerrainSource& source) {
  if (options.origin) source.origin = options.origin;
  if (!options.crs.empty()) source.crs = options.crs;
  if (!options.band.empty()) source.band = options.band;
  if (options.vertical_unit) source.vertical_unit = options.vertical_unit;
  if (options.horizontal_unit) source.horizontal_unit = options.horizontal_unit;
  if (options.nodata) source.nodata = options.nodata;
  if (options.up) source.up = options.up;
}

}  // namespace

bool is_scenario(const std::filesystem::path& path) {
  return lower_case(path.extension().string()) == ".toml";
}

scenario::TerrainSource chosen_terrain(scenario::TerrainSource own, std::span<const std::string> names,
                                       const scenario::TerrainSource& options) {
  if (!names.empty()) own = source_named(names);
  override_with(options, own);
  return own;
}

Result<std::unique_ptr<scenario::Exercise>> prepare(scenario::Scenario scenario,
                                                    std::span<const std::string> terrain,
                                                    const scenario::TerrainSource& options,
                                                    std::unique_ptr<scenario::Network> network,
                                                    const scenario::Exercise::MakeCore& make) {
  scenario.terrain = chosen_terrain(scenario.terrain, terrain, options);
  auto exercise = scenario::Exercise::create(std::move(scenario), std::move(network), make);
  if (exercise) warn((*exercise)->warnings());
  return exercise;
}

void warn(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) fmt::print(stderr, "dtcsim: warning: {}\n", warning);
}

}  // namespace dtc::cli
