#pragma once

// What blasts and vehicles do to features. Sizes are in metres.

#include <cstdint>

#include <dtc/explosion.hpp>
#include <dtc/feature.hpp>

namespace dtc {

/// A vehicle's body: an upright box over the ground.
struct RammingHull {
  Vec2 at;            ///< Its middle.
  Vec2 travel{1, 0};  ///< Along its length, the way that it moves. Trees fall that way.
  double length = 7;
  double width = 3.6;
  double height = 2.9;     ///< Of its top.
  double clearance = 0.5;  ///< What is no higher passes beneath it.
  double mass = 58'000;    ///< kg
};

/// What strikes a feature.
struct Impact {
  enum class Kind : std::uint8_t { blast, hull };
  Kind kind = Kind::blast;
  Explosion explosion;  ///< Of a blast.
  RammingHull hull;     ///< Of a hull.
};

/// A blast strikes what lies within so many metres, times the cube root of its charge in kg.
inline constexpr double blast_reach = 10;

/// Adjusts the state of a feature that is struck, which starts as the built-in model leaves it. The feature
/// still has its earlier state.
DTC_COMMAND(DamageFeature, "damage feature", const Impact&, const Feature&, FeatureState&);

}  // namespace dtc
