// What the vector kernels share. Highway includes this once for each instruction set, so its guard toggles.
#if defined(DTC_SEA_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef DTC_SEA_LANES
#undef DTC_SEA_LANES
#else
#define DTC_SEA_LANES
#endif

#include <hwy/highway.h>

#include "services/sea/instructions.hpp"
#include "services/sea/train_sum.hpp"

HWY_BEFORE_NAMESPACE();
namespace dtc::sea::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using LaneTag = hn::CappedTag<float, block_size>;
using Floats = hn::Vec<LaneTag>;
inline constexpr LaneTag tag;

HWY_INLINE Floats all(float value) {
  return hn::Set(tag, value);
}

HWY_INLINE float total(Floats values) {
  return hn::GetLane(hn::SumOfLanes(tag, values));
}

}  // namespace dtc::sea::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
