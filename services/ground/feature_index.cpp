#include "services/ground/feature_index.hpp"

#include <algorithm>

namespace dtc {

void FeatureIndex::put(Feature feature) {
  const FeatureId id = feature.id;
  remove(id);
  boxes_.insert(extent(feature), id);
  features_.emplace(id, std::move(feature));
}

bool FeatureIndex::remove(FeatureId id) {
  const auto found = features_.find(id);
  if (found == features_.end()) return false;
  boxes_.erase(extent(found->second), id);
  features_.erase(found);
  return true;
}

const Feature* FeatureIndex::get(FeatureId id) const {
  const auto found = features_.find(id);
  return found == features_.end() ? nullptr : &found->second;
}

std::vector<const Feature*> FeatureIndex::find(const Box2& area) const {
  std::vector<FeatureId> ids;
  boxes_.find(area, ids);
  std::ranges::sort(ids);
  std::vector<const Feature*> found;
  found.reserve(ids.size());
  for (const FeatureId id : ids) found.push_back(get(id));
  return found;
}

}  // namespace dtc
