#include "adapters/scenario/feature_places.hpp"

#include "services/base/outline.hpp"

namespace dtc::scenario {

bool covers(const Feature& feature, Vec2 at) {
  if (feature.form == FeatureForm::point) {
    const Vec2 foot = feature.points[0];
    if (feature.kind != FeatureKind::tree || !feature.state.destroyed)
      return length(at - foot) <= feature.width / 2;
    const double angle = feature.state.fall_direction;
    const Vec2 tip = foot + Vec2{std::cos(angle), std::sin(angle)} * feature.height;
    return distance({foot, tip}, at) <= feature.trunk / 2;
  }
  return is_area(feature) ? encloses(feature, at) : distance_to_outline(feature, at) <= feature.width / 2;
}

Result<std::vector<Feature>> features_at(const Core& core, Vec2 at) {
  Result<std::vector<Feature>> found = core.features({at, at});
  if (found) std::erase_if(*found, [&](const Feature& each) { return !remains(each) || !covers(each, at); });
  return found;
}

bool remains(const Feature& feature) {
  return !feature.state.destroyed || feature.kind == FeatureKind::tree ||
         feature.kind == FeatureKind::building;
}

}  // namespace dtc::scenario
