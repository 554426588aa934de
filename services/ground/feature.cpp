#include <dtc/feature.hpp>

#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/ground/feature_index.hpp"

namespace dtc {
namespace {

constexpr double farthest = 1e10;  // m: the edge of the world at the widest spacing of posts.
constexpr double largest = 1e4;

Status check_place(Vec2 place) {
  if (std::abs(place.x) <= farthest && std::abs(place.y) <= farthest) return {};
  return fail(ErrorCode::invalid_argument, {"the place ", place, " is outside the world"});
}

Status check_openings(const std::vector<Opening>& openings) {
  if (openings.size() > max_feature_openings) {
    return fail(ErrorCode::limit_exceeded, {"there are over ", max_feature_openings, " openings"});
  }
  for (const Opening& opening : openings) {
    Status status = first_failure({check_place(opening.at),
                                   check_range("an opening's width", opening.width, 0.01, largest),
                                   check_range("an opening's height", opening.height, 0.01, infinity)});
    if (!status) return status;
  }
  return {};
}

Status check_form(FeatureKind kind, FeatureForm form) {
  const auto unless = [](bool fits, const char* rule) {
    return fits ? Status{} : Error{ErrorCode::invalid_argument, rule};
  };
  if (form > FeatureForm::area) return unless(false, "its form is unknown");
  switch (kind) {
    case FeatureKind::building:
      return unless(form == FeatureForm::area, "a building must be an area");
    case FeatureKind::tree:
      return unless(form == FeatureForm::point, "a tree must be a point");
    case FeatureKind::road:
    case FeatureKind::wood:
    case FeatureKind::water:
      return unless(form != FeatureForm::point, "a road, a wood or water must be a line or an area");
    case FeatureKind::obstacle:
      return {};
  }
  return unless(false, "its kind is unknown");
}

Status check_points(const Feature& feature) {
  const std::size_t count = feature.points.size();
  const std::size_t least = static_cast<std::size_t>(feature.form) + 1;
  if (count < least || (feature.form == FeatureForm::point && count > 1)) {
    return fail(ErrorCode::invalid_argument,
                {"it has ", count, " points, where a point has 1, a line 2 or more, and an area 3 or more"});
  }
  std::size_t total = count;
  for (const std::vector<Vec2>& hole : feature.holes) {
    if (feature.form != FeatureForm::area || hole.size() < 3) {
      return fail(ErrorCode::invalid_argument, {"a hole needs 3 or more points, and an area to be in"});
    }
    total += hole.size();
  }
  if (total > max_feature_points) {
    return fail(ErrorCode::limit_exceeded, {"it has over ", max_feature_points, " points"});
  }
  for (std::size_t ring = 0; ring <= feature.holes.size(); ++ring) {
    for (const Vec2 point : ring == 0 ? feature.points : feature.holes[ring - 1]) {
      if (Status status = check_place(point); !status) return status;
    }
  }
  return {};
}

}  // namespace

Status validate(const FeatureState& state) {
  return first_failure(
      {check_range("fall_direction", state.fall_direction, -1e6, 1e6), check_openings(state.breaches)});
}

Status validate(const Feature& feature) {
  if (feature.id == 0) return fail(ErrorCode::invalid_argument, {"a feature's id may not be 0"});
  const bool flat = feature.kind == FeatureKind::road || feature.kind == FeatureKind::water;
  const Status status = first_failure(
      {check_form(feature.kind, feature.form), check_points(feature),
       check_range("width", feature.width, feature.form == FeatureForm::area ? 0 : 0.01, largest),
       check_range("height", feature.height, flat ? 0 : 0.01, largest),
       check_range("depth", feature.depth, 0, 2 * largest), check_range("trunk", feature.trunk, 0.001, 20),
       check_range("trunk_spacing", feature.trunk_spacing, 0.01, largest),
       check_range("crown_base", feature.crown_base, 0, feature.height),
       check_range("extinction", feature.extinction, 0, infinity),
       check_range("speed_limit", feature.speed_limit, 0.01, infinity), check_openings(feature.entrances),
       validate(feature.state)});
  if (status) return {};
  return fail(status.error().code, {"feature ", feature.id, ": ", status.error().message});
}

Box2 extent(const Feature& feature) {
  Box2 box = nowhere;
  for (const Vec2 point : feature.points) box = joined(box, point);
  for (const std::vector<Vec2>& hole : feature.holes) {
    for (const Vec2 point : hole) box = joined(box, point);
  }
  if (feature.kind == FeatureKind::tree) {
    return padded(box, std::max(feature.width / 2, feature.height + feature.trunk / 2));
  }
  return feature.form == FeatureForm::area ? box : padded(box, feature.width / 2);
}

Result<SupplyFeatures> features_from(std::vector<Feature> features) {
  if (const Status status = check_batch(features.size()); !status) return status.error();
  const auto index = std::make_shared<FeatureIndex>();
  for (Feature& feature : features) {
    if (const Status status = validate(feature); !status) return status.error();
    if (index->get(feature.id)) {
      return fail(ErrorCode::invalid_argument, {"two features have the id ", feature.id});
    }
    index->put(std::move(feature));
  }
  return SupplyFeatures([index](const Box2& area, std::vector<Feature>& found) {
    for (const Feature* feature : index->find(area)) found.push_back(*feature);
  });
}

}  // namespace dtc
