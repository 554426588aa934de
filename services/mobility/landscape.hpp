#pragma once

#include <bitset>

#include <dtc/mobility.hpp>

#include "services/base/text.hpp"
#include "services/mobility/feature_cache.hpp"

namespace dtc::mobility {

/// All that mobility knows of the world, whoever moves in it.
class Landscape {
 public:
  Landscape(const Source& source, const MobilitySettings& chosen)
      : ground(source), settings(chosen), features(source), winter(source.winter()), tide(source.tide()) {}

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
  /// Whether posts may have changed in a node's cell.
  bool has_changed(GridPoint node) const;

  /// The queries, with voids made plain. The answers are sized here.
  Status heights(std::span<const Vec2> places, std::vector<double>& answers) const;
  Status samples(std::span<const Vec2> places, std::vector<GroundSample>& answers) const;
  Status conditions(std::span<const Vec2> places, std::vector<Condition>& answers) const;
  Status snow(std::span<const Vec2> places, std::vector<SnowSample>& answers) const;
  /// The heights of what shows: the sea, snow, ice, or else the ground.
  Status surfaces(std::span<const Vec2> places, std::vector<double>& answers) const;

  const Source& ground;
  const MobilitySettings settings;
  MovementCost movement_cost;
  FeatureCache features;
  Winter winter;  ///< As of the last change of the snow.
  std::optional<Tide> tide;

 private:
  struct Changed {
    Box2 box = nowhere;
    std::bitset<std::size_t{square_side} * square_side> cells;
  };

  GridMap<Changed> changed_;  ///< By square.
};

}  // namespace dtc::mobility
