#include "adapters/cli/store/supply.hpp"

#include <fmt/format.h>

#include <dtc/dtc.hpp>

#include "services/base/hash.hpp"

namespace dtc::cli {
namespace {

std::uint64_t hash_of_soils(const scenario::Scenario& script, std::span<const Soil> soils) {
  Hasher hasher;
  const auto add = [&](std::span<const NamedStratum> strata) {
    for (const NamedStratum& stratum : strata) hasher.text(stratum.soil).number(stratum.thickness);
  };
  for (const Soil& soil : soils) hasher.text(soil.name);
  add(script.strata);
  if (const auto& map = script.soil_map) {
    std::error_code ignored;
    hasher.text(map->file.filename().string()).word(std::filesystem::file_size(map->file, ignored));
    hasher.text(map->field).text(map->layer).text(map->crs);
    for (const auto& [key, strata] : map->classes) {
      hasher.text(key);
      add(strata);
    }
  }
  return hasher.value();
}

/// The heights that a core takes from triangles, by asking one.
Result<SupplyHeights> heights_on(const SupplyTriangles& triangles, const Grid& grid) {
  Result<Core> core = create_core({.grid = grid});
  if (!core) return core.error();
  if (const Status set = core->set_command(triangles); !set) return set.error();
  return SupplyHeights([core = *std::move(core)](std::span<const Vec2> at, std::span<double> heights) {
    return core.heights(at, heights);
  });
}

}  // namespace

Result<sqlite::Supply> supply_of(const scenario::Exercise& exercise) {
  const scenario::Terrain& terrain = exercise.terrain();
  const scenario::Scenario& script = exercise.scenario();
  const Result<SupplyHeights> heights =
      terrain.heights ? terrain.heights : heights_on(terrain.triangles, script.grid);
  if (!heights) return heights.error();
  return sqlite::Supply{
      .name = fmt::format("{}, soils {:x}", terrain.name, hash_of_soils(script, exercise.cores()[0].soils())),
      .spacing = script.grid.spacing,
      .heights = *heights,
      .profiles = exercise.profiles()};
}

}  // namespace dtc::cli
