#pragma once

// The bodies of the C functions that stand for a command of the library's own, such as dtc_terrain_heights.

#include "capi/handles.hpp"

namespace dtc::capi {

/// The handle that such a function gets as its context.
template <class Handle>
Handle& context_of(void* context, const char* name) {
  return *static_cast<Handle*>(not_null(context, name));
}

Status relay(const SupplyHeights& supply, const dtc_vec2* at, double* heights, std::size_t count);
Status relay(const SupplyTriangles& supply, const dtc_box2* area, dtc_triangle_list* list);
Status relay(const SupplyProfiles& supply, const dtc_vec2* at, dtc_soil_profile* profiles, std::size_t count);
Status relay(const Send& send, const void* message, std::size_t size, const dtc_address* address);
Status relay(const Receive& receive, dtc_byte_list* message);
Status relay(const Save& save, const dtc_save_batch* batch);

}  // namespace dtc::capi
