#pragma once

#include <span>
#include <unordered_set>

#include "services/ground/feature_index.hpp"

namespace dtc {

/// The features of a world: those of a supplier, asked for once by square blocks, under the host's edits.
/// Each edit appends the boxes in which it changed something.
class FeatureStore {
 public:
  static constexpr double block_side = 640;  ///< m

  /// Forgets what the last supplier gave, and keeps the edits.
  void set_supplier(SupplyFeatures supplier);
  /// Asks for the blocks of an area that are not known yet. Pending if any of them is.
  Status fetch(const Box2& area);

  /// Adds or replaces all, or none if one is not valid.
  Status put(std::span<const Feature> features, std::vector<Box2>& changed);
  /// These two also hold for a feature that is supplied later.
  void remove(FeatureId id, std::vector<Box2>& changed);
  void set_state(FeatureId id, const FeatureState& valid_state, std::vector<Box2>& changed);

  const FeatureIndex& index() const { return index_; }
  /// No road that is known has a higher speed limit. Zero without roads.
  double fastest_road() const { return fastest_road_; }

 private:
  Status fetch_block(std::int32_t x, std::int32_t y);
  void keep(Feature feature);

  SupplyFeatures supplier_;
  FeatureIndex index_;
  std::unordered_set<std::uint64_t> blocks_;
  std::unordered_set<FeatureId> supplied_;
  std::unordered_set<FeatureId> overridden_;  ///< Added or removed by the host.
  std::unordered_map<FeatureId, FeatureState> states_;
  double fastest_road_ = 0;
};

}  // namespace dtc
