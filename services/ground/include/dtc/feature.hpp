#pragma once

// What stands or lies on the ground. Sizes are in metres, and heights are above the undisturbed ground at
// each place, so a feature drapes over a slope.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <dtc/command.hpp>
#include <dtc/geometry.hpp>

namespace dtc {

/// Chosen by whoever makes the feature, and the same on every machine. Never zero.
using FeatureId = std::uint64_t;

enum class FeatureKind : std::uint8_t {
  road = 0,      ///< A line or an area. It carries traffic over any water that it crosses.
  building = 1,  ///< An area, with walls along its rings and a roof.
  tree = 2,      ///< A point.
  wood = 3,      ///< An area, or a line for a row of trees.
  water = 4,     ///< A line or an area.
  obstacle = 5,  ///< Of any form: a boulder, a wall, a fence.
};

enum class FeatureForm : std::uint8_t {
  point = 0,  ///< A disc, `width` across.
  line = 1,   ///< All within half of `width` of two or more points, joined in order.
  area = 2,   ///< A ring of three or more points, turning either way, less its holes.
};

/// A gap in a feature: all of it that is within half of `width` of a place, from the ground up to `height`.
struct Opening {
  Vec2 at;
  double width = 1;
  double height = 2;
  friend bool operator==(const Opening&, const Opening&) = default;
};

/// The height of a building's rubble, as a share of its own.
inline constexpr double rubble_share = 0.1;

/// What damage has done.
struct FeatureState {
  /// A tree lies on the ground, a building is rubble, and any other feature is gone.
  bool destroyed = false;
  double fall_direction = 0;  ///< Of a tree, in radians counter-clockwise from east.
  /// Through a building's walls or an obstacle, or clearings in a wood. A core does not keep their order.
  std::vector<Opening> breaches;
  friend bool operator==(const FeatureState&, const FeatureState&) = default;
};

struct Feature {
  FeatureId id = 0;
  FeatureKind kind = FeatureKind::obstacle;
  FeatureForm form = FeatureForm::point;
  std::vector<Vec2> points;
  std::vector<std::vector<Vec2>> holes;  ///< Of an area.
  double width = 0;                      ///< Of a line or a point. A tree's is its crown's.
  double height = 0;
  double depth = 0;          ///< Of water.
  double trunk = 0.3;        ///< Of a tree or a wood: a trunk's diameter.
  double trunk_spacing = 4;  ///< Of a wood.
  double crown_base = 0;     ///< Of a tree or a wood: the height at which foliage starts.
  /// Per m, of foliage or an obstacle: d metres of it pass exp(-extinction d) of the light.
  double extinction = infinity;
  double speed_limit = infinity;   ///< Of a road, in m/s.
  bool paved = true;               ///< Of a road.
  bool bridge = false;             ///< Of a road: the ground below does not matter.
  std::vector<Opening> entrances;  ///< Of a building, or gates in an obstacle.
  FeatureState state;
  friend bool operator==(const Feature&, const Feature&) = default;
};

inline constexpr std::size_t max_feature_points = 1'000'000;
inline constexpr std::size_t max_feature_openings = 10'000;
/// Of a feature that is put into a running core, and so sent to its peers: points and openings together.
inline constexpr std::size_t max_put_points = 1500;

/// Names the feature, and the first of its values that makes no sense.
Status validate(const Feature& feature);
Status validate(const FeatureState& state);

/// Holds all of a valid feature, standing or fallen.
Box2 extent(const Feature& feature);

/// Appends every feature that touches the area, whole; others do no harm. A feature keeps its id between
/// calls. It may return `pending()`.
DTC_COMMAND(SupplyFeatures, "supply features", const Box2&, std::vector<Feature>&);

/// A feature as it is now. Of one that is removed, or that this core was never supplied with, only the id and
/// the state hold, and there are no points.
struct FeatureChange {
  Feature feature;
  bool removed = false;
};

/// Hears, once a frame, of the features that were put, removed or damaged, here or at a peer, and of those
/// that a reset has brought back. When it is set, it hears of all that differ from what was supplied.
DTC_COMMAND(FeaturesChanged, "features changed", std::span<const FeatureChange>);

/// From features in memory, which are checked and indexed once. Any thread may call it.
Result<SupplyFeatures> features_from(std::vector<Feature> features);

}  // namespace dtc
