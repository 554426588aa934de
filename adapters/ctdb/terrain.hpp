#pragma once

#include "adapters/ctdb/microterrain.hpp"

namespace dtc::ctdb {

/// A surface over one place.
struct Level {
  double height = no_height;     ///< NaN if there is none.
  const Facet* facet = nullptr;  ///< Null for the posts.
};

/// Answers for a base, with or without its microterrain.
class Terrain {
 public:
  explicit Terrain(const Base& base, const Microterrain* changes = nullptr)
      : base_(base), changes_(changes) {}

  /// By the core's rule: the lowest surface, or an overlay just above it.
  Level ground(Vec2 at) const;
  /// The same for many places, which is faster where they are scattered.
  void heights(std::span<const Vec2> places, std::span<double> found) const;
  /// The highest surface at or under `ceiling`, such as a bridge's deck. For NaN, the ground.
  Level under(Vec2 at, double ceiling) const;
  SoilId soil(Vec2 at, const Level& level) const {
    return level.facet && level.facet->disturbed ? level.facet->soil : base_.posts().soil(at);
  }
  /// The share of the ray at which the terrain first stops it, or infinity.
  double first_crossing(const Ray& ray) const;

 private:
  bool stands(TriangleId id) const { return !changes_ || !changes_->replaced()[id]; }
  /// Starts to fetch what a look-up of each place will read, so that their waits for memory overlap.
  void fetch(std::span<const Vec2> places) const;
  void for_each_level(Vec2 at, const auto& visit) const;

  const Base& base_;
  const Microterrain* changes_;
};

}  // namespace dtc::ctdb
