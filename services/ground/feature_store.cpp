#include "services/ground/feature_store.hpp"

#include "services/base/hash.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc {

void FeatureStore::set_supplier(SupplyFeatures supplier) {
  supplier_ = std::move(supplier);
  for (const FeatureId id : supplied_) index_.remove(id);
  supplied_.clear();
  blocks_.clear();
}

Status FeatureStore::fetch(const Box2& area) {
  constexpr double widest = 1000 * block_side;
  if (!supplier_) return {};
  if (!(area.max.x - area.min.x <= widest && area.max.y - area.min.y <= widest &&
        std::abs(area.min.x) < 1e11 && std::abs(area.min.y) < 1e11)) {
    return fail(ErrorCode::limit_exceeded,
                {"features are supplied for an area within the world, of at most ", widest, " m a side"});
  }
  const auto block = [](double at) { return static_cast<std::int32_t>(std::floor(at / block_side)); };
  Status result;
  for (std::int32_t y = block(area.min.y); y <= block(area.max.y); ++y) {
    for (std::int32_t x = block(area.min.x); x <= block(area.max.x); ++x) {
      if (blocks_.contains(packed(x, y))) continue;
      Status status = fetch_block(x, y);
      if (status) continue;
      if (!status.is(ErrorCode::pending)) return status;
      result = std::move(status);  // The others are still asked for, so that they load side by side.
    }
  }
  return result;
}

Status FeatureStore::fetch_block(std::int32_t x, std::int32_t y) {
  const Vec2 corner{x * block_side, y * block_side};
  const Box2 block{corner, corner + Vec2{block_side, block_side}};
  std::vector<Feature> features;
  if (Status status = supplier_(block, features); !status) return status;
  for (const Feature& feature : features) {
    if (const Status status = validate(feature); !status) {
      return fail(ErrorCode::command_failed, {"the 'supply features' command: ", status.error().message});
    }
  }
  for (Feature& feature : features) {
    if (overridden_.contains(feature.id) || !overlap(extent(feature), block)) continue;
    if (!supplied_.insert(feature.id).second) continue;
    if (const auto state = states_.find(feature.id); state != states_.end()) feature.state = state->second;
    keep(std::move(feature));
  }
  blocks_.insert(packed(x, y));
  return {};
}

void FeatureStore::keep(Feature feature) {
  if (feature.kind == FeatureKind::road) fastest_road_ = std::max(fastest_road_, feature.speed_limit);
  index_.put(std::move(feature));
}

Status FeatureStore::put(std::span<const Feature> features, std::vector<Box2>& changed) {
  for (const Feature& feature : features) {
    if (Status status = validate(feature); !status) return status;
  }
  for (const Feature& feature : features) {
    remove(feature.id, changed);
    changed.push_back(extent(feature));
    keep(feature);
  }
  return {};
}

void FeatureStore::remove(FeatureId id, std::vector<Box2>& changed) {
  if (const Feature* feature = index_.get(id)) changed.push_back(extent(*feature));
  index_.remove(id);
  supplied_.erase(id);
  states_.erase(id);
  overridden_.insert(id);
}

void FeatureStore::set_state(FeatureId id, const FeatureState& valid_state, std::vector<Box2>& changed) {
  if (!overridden_.contains(id)) states_[id] = valid_state;
  const Feature* feature = index_.get(id);
  if (!feature || feature->state == valid_state) return;
  changed.push_back(extent(*feature));
  Feature damaged = *feature;
  damaged.state = valid_state;
  index_.put(std::move(damaged));
}

}  // namespace dtc
