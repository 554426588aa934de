#pragma once

// What a scenario says of its sea and its boats.

#include <optional>
#include <vector>

#include <dtc/sea_state.hpp>

#include "adapters/scenario/role.hpp"

namespace dtc::scenario {

struct Terrain;

/// The whole state from a time on.
struct SeaChange {
  Role role;
  double time = 0;  ///< s
  double fade = 0;  ///< s
  /// Its bearings and its wind are by true north, and its coast is not yet set: see `state_of`.
  SeaState written;
  std::optional<Box2> coast_area;
  std::optional<double> coast_spacing;
};

/// A boat that steers along a path. On a path of one place, it drifts.
struct Voyage {
  Role role;
  double length = 9;    ///< m
  double beam = 3;      ///< m
  double height = 1.5;  ///< m from the keel to the deck.
  double mass = 6000;   ///< kg
  double speed = 0;     ///< m/s
  std::vector<Vec2> path;
  double time = 0;  ///< s at which it sets off.
};

struct SeaPlan {
  double level = 0;  ///< At the start. Haze, fog and clouds are measured from no lower than this.
  std::vector<SeaChange> changes;  ///< In the order of time, starting with [sea].
  std::vector<Voyage> voyages;
};

/// What is left open of the coast is fitted to the terrain. `north` is the `GeoOrigin`'s.
SeaState state_of(const SeaChange& change, const Terrain& terrain, double north);

}  // namespace dtc::scenario
