#pragma once

// Puts the features of <dtc/feature.hpp> into a store, and keeps them equal to a core's.

#include <dtc/ctdb/store.hpp>
#include <dtc/feature.hpp>

namespace dtc::ctdb {

/// As `dtc_ctdb_put_core_feature`.
inline Status put_feature(dtc_ctdb* store, const Feature& feature) {
  const auto ring = [](const std::vector<Vec2>& points) {
    return dtc_ring{reinterpret_cast<const dtc_vec2*>(points.data()), points.size()};
  };
  const auto gaps = [](const std::vector<Opening>& all) {
    return reinterpret_cast<const dtc_opening*>(all.data());
  };
  std::vector<dtc_ring> holes(feature.holes.size());
  std::ranges::transform(feature.holes, holes.begin(), ring);
  const Feature& f = feature;
  const dtc_feature lent{
      sizeof lent,
      f.id,
      static_cast<std::uint32_t>(f.kind),
      static_cast<std::uint32_t>(f.form),
      ring(f.points).points,
      f.points.size(),
      holes.data(),
      holes.size(),
      f.width,
      f.height,
      f.depth,
      f.trunk,
      f.trunk_spacing,
      f.crown_base,
      f.extinction,
      f.speed_limit,
      f.paved,
      f.bridge,
      gaps(f.entrances),
      f.entrances.size(),
      {f.state.destroyed, 0, f.state.fall_direction, gaps(f.state.breaches), f.state.breaches.size()}};
  return status_of(dtc_ctdb_put_core_feature(store, &lent));
}

/// Puts in all that a command supplies for an area, until one fails.
inline Status put_features(dtc_ctdb* store, const SupplyFeatures& supply, const Box2& area) {
  std::vector<Feature> features;
  Status status = supply(area, features);
  for (std::size_t i = 0; status && i < features.size(); ++i) status = put_feature(store, features[i]);
  return status;
}

/// As `dtc_ctdb_take_feature_changes`.
inline Status take_feature_changes(dtc_ctdb* store, std::span<const FeatureChange> changes) {
  Status last;
  for (const auto& [feature, removed] : changes) {
    if (!removed && feature.points.empty()) continue;
    Status status =
        removed ? status_of(dtc_ctdb_remove_feature(store, feature.id)) : put_feature(store, feature);
    if (!status && !status.is(ErrorCode::stale_id)) last = std::move(status);
  }
  return last;
}

/// As `dtc_ctdb_follow_features`. The core then keeps the store alive.
inline Status follow_features(const Handle& store, Core& core) {
  dtc_ctdb_statistics held;
  Status status = status_of(dtc_ctdb_get_statistics(store.get(), &held, sizeof held));
  if (!status) return status;
  const Result<std::vector<Feature>> features = core.features(std::bit_cast<Box2>(held.bounds));
  if (!features) return features.status();
  for (std::size_t i = 0; status && i < features->size(); ++i)
    status = put_feature(store.get(), (*features)[i]);
  if (!status) return status;
  return core.set_command(FeaturesChanged([store](std::span<const FeatureChange> changes) {
    return take_feature_changes(store.get(), changes);
  }));
}

}  // namespace dtc::ctdb
