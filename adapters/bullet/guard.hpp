#pragma once

#include "services/base/guard.hpp"

namespace dtc::bullet {

auto guarded(auto&& work) -> decltype(work()) {
  return guarded_in("the Bullet adapter", work);
}

}  // namespace dtc::bullet
