#pragma once

#include "adapters/ctdb/base.hpp"
#include "adapters/ctdb/landmarks.hpp"

namespace dtc::ctdb {

/// A ray's way through a feature, in shares of its length.
struct Passage {
  double entry = infinity;  ///< Where it first meets the feature.
  double share = 0;         ///< How much of it is within.
};

Passage passage(const Landmark& landmark, const Ray& ray, Stretch within, const Base& base);

}  // namespace dtc::ctdb
