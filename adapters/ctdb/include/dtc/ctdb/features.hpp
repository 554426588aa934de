#pragma once

// Puts the features of <dtc/feature.hpp> into a store.

#include <cmath>

#include <dtc/ctdb/store.hpp>
#include <dtc/feature.hpp>

namespace dtc::ctdb {

namespace detail {

inline std::uint32_t kind_of(const Feature& feature) {
  if (feature.state.destroyed) return DTC_CTDB_OBSTACLE;
  switch (feature.kind) {
    case FeatureKind::road:
      return DTC_CTDB_ROAD;
    case FeatureKind::building:
      return DTC_CTDB_BUILDING;
    case FeatureKind::tree:
      return DTC_CTDB_TREE;
    case FeatureKind::wood:
      return DTC_CTDB_WOODS;
    case FeatureKind::water:
      return DTC_CTDB_WATER;
    case FeatureKind::obstacle:
      break;
  }
  return DTC_CTDB_OBSTACLE;
}

}  // namespace detail

/// Adds a feature, or brings it up to date after damage. A felled tree and rubble become obstacles, and
/// anything else that is destroyed is removed.
inline Status put_feature(dtc_ctdb* store, const Feature& feature) {
  if (Status status = validate(feature); !status) return status;
  const bool destroyed = feature.state.destroyed;
  if (destroyed && feature.kind != FeatureKind::tree && feature.kind != FeatureKind::building) {
    const dtc_status status = dtc_ctdb_remove_feature(store, feature.id);
    return status == DTC_STALE_ID ? Status() : status_of(status);
  }

  dtc_ctdb_feature made;
  if (Status status = status_of(dtc_ctdb_default_feature(detail::kind_of(feature), &made, sizeof made));
      !status)
    return status;
  std::vector<dtc_vec2> points;
  std::vector<std::size_t> sizes;
  const auto add_part = [&](const std::vector<Vec2>& part) {
    for (const Vec2 point : part) points.push_back({point.x, point.y});
    sizes.push_back(part.size());
  };
  std::vector<dtc_ctdb_opening> openings;
  made.width = feature.form == FeatureForm::area ? 0 : feature.width;
  made.height = feature.height;
  if (destroyed && feature.kind == FeatureKind::tree) {
    const Vec2 foot = feature.points[0];
    add_part({foot,
              {foot.x + feature.height * std::cos(feature.state.fall_direction),
               foot.y + feature.height * std::sin(feature.state.fall_direction)}});
    made.width = made.height = std::max(feature.trunk, 0.01);
  } else {
    add_part(feature.points);
    if (feature.form == FeatureForm::area) std::ranges::for_each(feature.holes, add_part);
  }
  if (!destroyed) {
    for (const std::vector<Opening>* list : {&feature.entrances, &feature.state.breaches}) {
      for (const auto& [at, width, height] : *list) openings.push_back({{at.x, at.y}, width, height});
    }
    if (made.flags & DTC_CTDB_IS_WOODED) made.underside = std::min(feature.crown_base, feature.height);
    if (made.extinction > 0 && feature.kind != FeatureKind::building) made.extinction = feature.opacity;
  } else if (feature.kind == FeatureKind::building) {
    made.height *= rubble_share;
  }
  made.id = feature.id;
  made.points = points.data();
  made.point_count = points.size();
  made.part_sizes = sizes.data();
  made.part_count = sizes.size();
  made.openings = openings.data();
  made.opening_count = openings.size();
  return status_of(dtc_ctdb_put_feature(store, &made));
}

/// Puts in all that a command supplies for an area, until one fails.
inline Status put_features(dtc_ctdb* store, const SupplyFeatures& supply, const Box2& area) {
  std::vector<Feature> features;
  Status status = supply(area, features);
  for (std::size_t i = 0; status && i < features.size(); ++i) status = put_feature(store, features[i]);
  return status;
}

}  // namespace dtc::ctdb
