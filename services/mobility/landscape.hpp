#pragma once

#include <unordered_map>

#include <dtc/mobility.hpp>

#include "services/base/hash.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/ground/feature_store.hpp"

namespace dtc::mobility {

/// Nodes along the side of a strategic square.
inline constexpr int square_side = 16;

/// A node, or a strategic square.
struct GridPoint {
  std::int32_t x = 0;
  std::int32_t y = 0;
  friend bool operator==(const GridPoint&, const GridPoint&) = default;
  friend GridPoint operator+(GridPoint a, GridPoint b) { return {a.x + b.x, a.y + b.y}; }
};

template <class T>
using GridMap = std::unordered_map<GridPoint, T, IndexHash>;

/// Counter-clockwise from east, so that the opposite of a heading is four further on.
inline constexpr std::array<GridPoint, 8> headings{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

inline GridPoint square_of(GridPoint node) {
  return {node.x >> 4, node.y >> 4};
}
/// A node's number within its square.
inline int slot_of(GridPoint node) {
  return (node.y & 15) * square_side + (node.x & 15);
}
inline Box2 common(const Box2& a, const Box2& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}
inline Box2 united(const Box2& a, const Box2& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}
inline bool is_empty(const Box2& box) {
  return !(box.min.x <= box.max.x && box.min.y <= box.max.y);
}

/// All that mobility knows of the world, whoever moves in it.
class Landscape {
 public:
  Landscape(MobilityGround source, const MobilitySettings& chosen)
      : ground(std::move(source)), settings(chosen) {}

  Vec2 place_of(GridPoint node) const { return Vec2{node.x + 0.5, node.y + 0.5} * settings.node_spacing; }
  /// The nearest, also for a place beyond the world's edge.
  GridPoint node_at(Vec2 place) const;
  GridPoint square_at(Vec2 place) const { return square_of(node_at(place)); }
  /// Fails, naming the thing, unless a place is within the world.
  Status check_place(std::string_view name, Vec2 place) const;

  /// Where some posts bear on the ground.
  Box2 box_of(const PostBox& posts) const;
  void note_change(const Box2& box);
  /// Holds all changed ground within an area, and is empty if there is none.
  Box2 changed_within(const Box2& area) const;

  /// The commands, with their answers checked. The answers are sized here.
  Status heights(std::span<const Vec2> places, std::vector<double>& answers) const;
  Status samples(std::span<const Vec2> places, std::vector<GroundSample>& answers) const;
  Status conditions(std::span<const Vec2> places, std::vector<Condition>& answers) const;

  const MobilityGround ground;
  const MobilitySettings settings;
  SupplyConditions supply_conditions;
  MovementCost movement_cost;
  FeatureStore features;

 private:
  GridMap<Box2> changed_;  ///< By square.
};

}  // namespace dtc::mobility
