#pragma once

// What a picture shows beside the ground. The core knows nothing of it.

#include <vector>

#include "adapters/scenario/vehicle_model.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::scenario {

struct Tree {
  Vec3 foot;
  double height = 0;  ///< m
  bool conifer = false;
};

struct House {
  Vec3 foot;           ///< The middle of its floor.
  double heading = 0;  ///< Of its ridge, in radians counter-clockwise from east.
  Vec3 size;           ///< m along the ridge, across it, and up to the eaves.
  Colour walls{};
  Colour roof{};
};

/// Water covers the ground in the area that is below its level.
struct Lake {
  Box2 area;
  double level = 0;
};

/// A box in a body's own axes.
struct Block {
  Vec3 origin;
  Basis axes;
  Box3 box;
  Colour colour{};
};

struct Tyre {
  Vec3 centre;
  Vec3 axle;  ///< A unit vector.
  Wheel size;
};

struct Scenery {
  std::vector<Tree> trees;
  std::vector<House> houses;
  std::vector<Lake> lakes;
  std::vector<Block> blocks;
  std::vector<Tyre> tyres;
};

}  // namespace dtc::scenario
