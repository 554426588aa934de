#pragma once

#include <string>
#include <vector>

#include <dtc/axes.hpp>
#include <dtc/grid.hpp>
#include <dtc/modifier.hpp>
#include <dtc/network.hpp>
#include <dtc/soil.hpp>
#include <dtc/storage.hpp>

namespace dtc {

/// What is fixed for the life of a core. Peers must agree on the terrain's name, the grid and the soils.
struct Settings {
  std::string terrain_name = "unnamed";
  Grid grid;
  std::vector<Soil> soils;  ///< Added to the standard soils. One with a standard name takes its place.
  std::vector<NamedStratum> strata{{"sandy-loam"}};  ///< From the top down, unless `SupplyProfiles` differs.
  Axes axes;
  NetworkSettings network;
  Physics physics;
  std::size_t reserved_memory = 0;  ///< Bytes set aside for the ground, so that new tiles need no allocation.
  StorageSettings storage;
};

}  // namespace dtc
