#pragma once

// Orders for hosts that have no dynamics. Each only moves soil: what is dug is laid down close by.
// Sizes are in metres, and depths are from the undisturbed ground. Hard strata are not dug.

#include <variant>

#include <dtc/geometry.hpp>

namespace dtc {

/// With upright walls, which slump if the soil cannot hold them. The spoil lies along the left side.
struct Trench {
  Vec2 from;
  Vec2 to;
  double width = 1;
  double depth = 1.5;
};

/// A bank at the soil's angle of repose, made from a shallow ditch along its right side.
struct Berm {
  Vec2 from;
  Vec2 to;
  double height = 1.5;
};

/// A pit for a vehicle, with a ramp behind it and the spoil as a parapet around its front and sides.
struct FightingPosition {
  Vec2 at;      ///< The centre of the pit.
  Vec2 facing;  ///< A place that it faces.
  double length = 7;
  double width = 4;
  double depth = 1.2;
};

/// A strip that is cut and filled to its mean height. Soil that is left over lies along the left side.
struct LevelledArea {
  Vec2 from;
  Vec2 to;
  double width = 10;
};

using Earthwork = std::variant<Trench, Berm, FightingPosition, LevelledArea>;

}  // namespace dtc
