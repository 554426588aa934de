#pragma once

// What stands behind the handle of ctdb.h.

#include <mutex>
#include <shared_mutex>

#include "adapters/ctdb/interface.hpp"
#include "adapters/ctdb/landmarks.hpp"
#include "adapters/ctdb/terrain.hpp"
#include "capi/arguments.hpp"

namespace dtc::ctdb {

struct SoilAttributes {
  std::uint32_t material = material::loam;
  std::uint32_t flags = 0;
  double wetness = 0;
};

struct Store {
  Store(Base built, std::size_t limit);

  Terrain terrain() const { return Terrain(base, &microterrain); }
  std::size_t bytes() const { return sizeof *this + base.bytes() + microterrain.bytes() + landmarks.bytes(); }
  Allowance allowance() const { return {memory_limit, bytes()}; }

  const Base base;
  mutable std::shared_mutex mutex;  ///< Guards the rest.
  Microterrain microterrain;
  Landmarks landmarks;
  std::array<SoilAttributes, max_soils> soils;
  std::size_t memory_limit;
};

inline const Store& store_of(const dtc_ctdb* handle) {
  return *reinterpret_cast<const Store*>(capi::not_null(handle, "store"));
}

/// The body of a C function that reads the store.
dtc_status reading(const dtc_ctdb* handle, auto&& work) noexcept {
  return capi::guarded([&] {
    const Store& store = store_of(handle);
    const std::shared_lock lock(store.mutex);
    return work(store);
  });
}

/// The same for one that changes it.
dtc_status writing(dtc_ctdb* handle, auto&& work) noexcept {
  return capi::guarded([&] {
    Store& store = *reinterpret_cast<Store*>(capi::not_null(handle, "store"));
    const std::scoped_lock lock(store.mutex);
    return work(store);
  });
}

inline Vec2 own(dtc_vec2 place) {
  return {place.x, place.y};
}
inline Vec3 own(const dtc_vec3& place) {
  return {place.x, place.y, place.z};
}
inline Box2 own(const dtc_box2& box) {
  return {own(box.min), own(box.max)};
}
inline dtc_vec3 for_c(const Vec3& place) {
  return {place.x, place.y, place.z};
}

/// These refuse NaN, and the first also what is out of range.
Vec3 checked(const Vec3& place, const char* name);
Box2 checked(const Box2& area, const char* name);

}  // namespace dtc::ctdb
