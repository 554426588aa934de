#include "capi/feature_twins.hpp"

namespace dtc::capi {
namespace {

Feature read_feature(const dtc_feature& c) {
  std::vector<std::vector<Vec2>> holes;
  for (const dtc_ring& hole : items(c.holes, c.hole_count, "holes"))
    holes.push_back(copy_of(borrow<Vec2>(hole.points, hole.point_count, "points")));
  return {c.id,
          to_own<FeatureKind>(c.kind, "kind"),
          to_own<FeatureForm>(c.form, "form"),
          copy_of(borrow<Vec2>(c.points, c.point_count, "points")),
          std::move(holes),
          c.width,
          c.height,
          c.depth,
          c.trunk,
          c.trunk_spacing,
          c.crown_base,
          c.extinction,
          c.speed_limit,
          c.paved != 0,
          c.bridge != 0,
          copy_of(borrow<Opening>(c.entrances, c.entrance_count, "entrances")),
          read_state(c.state)};
}

}  // namespace

dtc_feature_state lend_state(const FeatureState& state) {
  const auto& [destroyed, fall_direction, breaches] = state;
  return {destroyed, 0, fall_direction, lend(std::span(breaches)), breaches.size()};
}

FeatureState read_state(const dtc_feature_state& state) {
  if (state.reserved != 0) refuse({"'state' sets its reserved field: start from zeros"});
  return {state.destroyed != 0, state.fall_direction,
          copy_of(borrow<Opening>(state.breaches, state.breach_count, "breaches"))};
}

LentFeature::LentFeature(const Feature& feature) {
  const auto& [id, kind, form, points, holes, width, height, depth, trunk, trunk_spacing, crown_base,
               extinction, speed_limit, paved, bridge, entrances, state] = feature;
  for (const std::vector<Vec2>& hole : holes) holes_.push_back({lend(std::span(hole)), hole.size()});
  c_ = {sizeof c_,
        id,
        static_cast<uint32_t>(kind),
        static_cast<uint32_t>(form),
        lend(std::span(points)),
        points.size(),
        holes_.data(),
        holes_.size(),
        width,
        height,
        depth,
        trunk,
        trunk_spacing,
        crown_base,
        extinction,
        speed_limit,
        paved,
        bridge,
        lend(std::span(entrances)),
        entrances.size(),
        lend_state(state)};
}

const dtc_feature& default_feature() {
  static const dtc_feature c = LentFeature(Feature{}).c();  // Its arrays are empty.
  return c;
}

std::vector<Feature> read_features(const dtc_feature* features, std::size_t count, const char* name) {
  std::vector<Feature> all;
  read_each(features, count, default_feature(), name,
            [&](const dtc_feature& c) { all.push_back(read_feature(c)); });
  return all;
}

}  // namespace dtc::capi
