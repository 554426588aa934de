#pragma once

#include <unordered_map>
#include <vector>

#include <dtc/feature.hpp>

#include "services/base/box_index.hpp"

namespace dtc {

/// Valid features, by id and by place. A pointer holds until its feature is replaced or removed.
class FeatureIndex {
 public:
  /// Takes the place of any feature with the same id.
  void put(Feature feature);
  /// Returns whether it was there.
  bool remove(FeatureId id);

  const Feature* get(FeatureId id) const;
  /// Those whose extent touches the area, in the order of their ids.
  std::vector<const Feature*> find(const Box2& area) const;
  std::size_t size() const { return features_.size(); }

 private:
  std::unordered_map<FeatureId, Feature> features_;
  BoxIndex boxes_;
};

}  // namespace dtc
