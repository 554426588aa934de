#include "services/ground/feature_store.hpp"

#include "services/base/hash.hpp"
#include "services/base/text.hpp"
#include "services/ground/supplying.hpp"

namespace dtc {

void FeatureEdits::apply_to(FeatureState& own) const {
  if (state) {
    own.destroyed = state->destroyed;
    own.fall_direction = state->fall_direction;
  }
  for (const auto& [key, breach] : breaches) {
    if (own.breaches.size() < max_feature_openings) own.breaches.push_back(breach);
  }
}

SharedFeature FeatureStore::Slot::undamaged() const {
  if (!edits) return supplied;
  if (edits->removed) return nullptr;
  return edits->put ? edits->put : supplied;
}

void FeatureStore::renew(FeatureId id, Slot& slot) const {
  if (slot.now) boxes_.erase(extent(*slot.now), id);
  slot.now = slot.undamaged();
  if (!slot.now) return;
  if (slot.edits && (slot.edits->state || !slot.edits->breaches.empty())) {
    Feature damaged = *slot.now;
    slot.edits->apply_to(damaged.state);
    slot.now = std::make_shared<const Feature>(std::move(damaged));
  }
  boxes_.insert(extent(*slot.now), id);
}

void FeatureStore::set(SupplyFeatures supplier) {
  const std::scoped_lock lock(mutex_);
  std::swap(supplier_, supplier);  // The old one is destroyed after the lock is released.
  ++suppliers_;
  reshaped_ = everywhere;
  blocks_.clear();
  for (auto& [id, slot] : slots_) {
    slot.supplied.reset();
    renew(id, slot);
  }
  std::erase_if(slots_, [](const auto& each) { return !each.second.edits; });
}

bool FeatureStore::is_bare() const {
  const std::scoped_lock lock(mutex_);
  return !supplier_ && slots_.empty();
}

Status FeatureStore::fetch(const Box2& area) const {
  constexpr double widest = 1000 * block_side;
  if (const std::scoped_lock lock(mutex_); !supplier_) return {};
  if (!(area.max.x - area.min.x <= widest && area.max.y - area.min.y <= widest &&
        std::abs(area.min.x) < 1e11 && std::abs(area.min.y) < 1e11)) {
    return fail(ErrorCode::limit_exceeded,
                {"features are supplied for an area within the world, of at most ", widest, " m a side"});
  }
  const auto block = [](double at) { return static_cast<std::int32_t>(std::floor(at / block_side)); };
  Status result;
  for (std::int32_t y = block(area.min.y); y <= block(area.max.y); ++y) {
    for (std::int32_t x = block(area.min.x); x <= block(area.max.x); ++x) {
      Status status = fetch_block(x, y);
      if (status) continue;
      if (!status.is(ErrorCode::pending)) return status;
      result = std::move(status);  // The others are still asked for, so that they load side by side.
    }
  }
  return result;
}

Status FeatureStore::fetch_block(std::int32_t x, std::int32_t y) const {
  std::unique_lock lock(mutex_);
  if (blocks_.contains(packed(x, y))) return {};
  const SupplyFeatures supplier = supplier_;
  const std::uint64_t suppliers = suppliers_;
  lock.unlock();

  const Vec2 corner{x * block_side, y * block_side};
  const Box2 block{corner, corner + Vec2{block_side, block_side}};
  std::vector<Feature> features;
  const Supplying supplying(&supplier_);
  if (Status status = supplying.check(); !status) return status;
  if (Status status = supplier(block, features); !status) return status;
  for (const Feature& feature : features) {
    if (const Status status = validate(feature); !status)
      return fail(ErrorCode::command_failed, {"the 'supply features' command: ", status.error().message});
  }

  const std::scoped_lock again(mutex_);
  if (suppliers != suppliers_) return pending();
  for (Feature& feature : features) {
    if (!overlap(extent(feature), block)) continue;
    Slot& slot = slots_[feature.id];
    if (slot.supplied) continue;
    slot.supplied = std::make_shared<const Feature>(std::move(feature));
    renew(slot.supplied->id, slot);
  }
  blocks_.insert(packed(x, y));
  return {};
}

Result<std::vector<SharedFeature>> FeatureStore::find(const Box2& area) const {
  if (is_empty(area))
    return fail(ErrorCode::invalid_argument, {"the area from ", area.min, " to ", area.max, " is empty"});
  if (const Status status = fetch(area); !status) return status.error();
  std::vector<FeatureId> ids;
  const std::scoped_lock lock(mutex_);
  boxes_.find(area, ids);
  std::ranges::sort(ids);
  std::vector<SharedFeature> found;
  found.reserve(ids.size());
  for (const FeatureId id : ids) found.push_back(slots_.at(id).now);
  return found;
}

SharedFeature FeatureStore::get(FeatureId id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = slots_.find(id);
  return found == slots_.end() ? nullptr : found->second.now;
}

SharedFeature FeatureStore::undamaged(FeatureId id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = slots_.find(id);
  return found == slots_.end() ? nullptr : found->second.undamaged();
}

SharedFeature FeatureStore::supplied(FeatureId id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = slots_.find(id);
  return found == slots_.end() ? nullptr : found->second.supplied;
}

void FeatureStore::edit(FeatureId id, const FeatureEdits& edits) {
  const std::scoped_lock lock(mutex_);
  Slot& slot = slots_[id];
  const SharedFeature before = slot.undamaged();
  slot.edits = edits.empty() ? nullptr : std::make_unique<FeatureEdits>(edits);
  for (const SharedFeature& feature : {before, slot.undamaged()}) {
    if (!feature || before == slot.undamaged()) continue;
    const Box2 box = extent(*feature);
    reshaped_ = united(reshaped_, box);
  }
  renew(id, slot);
  if (!slot.edits && !slot.supplied) slots_.erase(id);
}

Box2 FeatureStore::take_reshaped() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(reshaped_, nowhere);
}

}  // namespace dtc
