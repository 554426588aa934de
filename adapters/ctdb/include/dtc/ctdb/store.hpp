#pragma once

// Builds a store of <dtc/ctdb.h> from C++ commands, and joins it to a `Core`. All of it is inline, over the C
// calls, which also answer the queries. See docs/ctdb.md.

#include <algorithm>
#include <bit>
#include <memory>
#include <vector>

#include <dtc/ctdb.h>
#include <dtc/core.hpp>

namespace dtc::ctdb {

/// Of a C call that has just returned.
inline Status status_of(dtc_status status) {
  return status == DTC_OK ? Status() : Error{static_cast<ErrorCode>(status), dtc_last_error()};
}

/// The commands that `attach` and `supply_ground` set keep the store alive.
using Handle = std::shared_ptr<dtc_ctdb>;

/// As in `dtc_ctdb_settings`. What is not set has the default there.
struct Inputs {
  Box2 bounds;
  std::optional<Vec2> spacing;
  SupplyHeights heights;
  SupplyTriangles triangles;
  SupplyProfiles profiles;
  std::optional<SoilId> soil;
  std::optional<std::uint32_t> patch_posts;
  std::optional<std::size_t> memory_limit;
};

namespace detail {

/// Runs work that returns a `Status`, for a caller in C.
dtc_status answer(const auto& work) noexcept {
  try {
    const Status status = work();
    return status ? DTC_OK
                  : dtc_fail(static_cast<dtc_status>(status.error().code), status.error().message.c_str());
  } catch (...) {
    return dtc_fail(DTC_INTERNAL, "out of memory");
  }
}

inline std::vector<Vec2> places(const dtc_vec2* at, std::size_t count) {
  std::vector<Vec2> all(count);
  std::transform(at, at + count, all.begin(), [](dtc_vec2 place) { return Vec2{place.x, place.y}; });
  return all;
}

inline dtc_status heights(void* inputs, const dtc_vec2* at, double* found, std::size_t count) {
  return answer([&] { return static_cast<Inputs*>(inputs)->heights(places(at, count), {found, count}); });
}

inline dtc_status triangles(void* inputs, const dtc_box2* area, dtc_triangle_list* list) {
  return answer([&] {
    std::vector<Triangle> found;
    Status status = static_cast<Inputs*>(inputs)->triangles(std::bit_cast<Box2>(*area), found);
    for (std::size_t i = 0; status && i < found.size(); ++i) {
      const auto triangle = std::bit_cast<dtc_triangle>(found[i]);
      status = status_of(dtc_append_triangles(list, &triangle, 1));
    }
    return status;
  });
}

inline dtc_status profiles(void* inputs, const dtc_vec2* at, dtc_soil_profile* found, std::size_t count) {
  return answer([&] {
    std::vector<SoilProfile> all(count);
    for (std::size_t i = 0; i < count; ++i)
      all[i].strata[0].soil = static_cast<SoilId>(found[i].strata[0].soil);
    Status status = static_cast<Inputs*>(inputs)->profiles(places(at, count), all);
    for (std::size_t i = 0; i < count; ++i) found[i].strata[0].soil = all[i].strata[0].soil;
    return status;
  });
}

inline dtc_status append(void* found, const dtc_ctdb_polygon* polygon) {
  return answer([&] {
    Triangle& triangle = static_cast<std::vector<Triangle>*>(found)->emplace_back();
    triangle.id = polygon->id;
    for (std::size_t i = 0; i < 3; ++i)
      triangle.vertices[i].position = std::bit_cast<Vec3>(polygon->corners[i]);
    return Status();
  });
}

inline SupplyTriangles polygons_of(const Handle& store) {
  return SupplyTriangles([store](const Box2& area, std::vector<Triangle>& found) {
    return status_of(dtc_ctdb_base_polygons(store.get(), std::bit_cast<dtc_box2>(area), append, &found));
  });
}

inline Status apply(const Handle& store, const Delta& delta) {
  std::vector<std::uint64_t> removed(delta.deleted.begin(), delta.deleted.end());
  for (const MeshTriangle& modified : delta.modified) removed.push_back(modified.triangle.id);
  std::vector<dtc_ctdb_polygon> inserted;
  for (const std::span<const MeshTriangle> list : {delta.added, delta.modified}) {
    for (const auto& [triangle, parent, surface] : list) {
      dtc_ctdb_polygon polygon{triangle.id, {}, surface.soil, surface.disturbance > 0};
      for (std::size_t i = 0; i < 3; ++i)
        polygon.corners[i] = std::bit_cast<dtc_vec3>(triangle.vertices[i].position);
      inserted.push_back(polygon);
    }
  }
  return status_of(
      dtc_ctdb_edit(store.get(), removed.data(), removed.size(), inserted.data(), inserted.size()));
}

}  // namespace detail

inline Result<Handle> build(Inputs inputs) {
  dtc_ctdb_settings settings;
  if (Status status = status_of(dtc_ctdb_default_settings(&settings, sizeof settings)); !status)
    return status.error();
  settings.bounds = std::bit_cast<dtc_box2>(inputs.bounds);
  if (inputs.spacing) settings.spacing = std::bit_cast<dtc_vec2>(*inputs.spacing);
  if (inputs.soil) settings.soil = *inputs.soil;
  if (inputs.patch_posts) settings.patch_posts = *inputs.patch_posts;
  if (inputs.memory_limit) settings.memory_limit = *inputs.memory_limit;
  if (inputs.heights) settings.heights = detail::heights;
  if (inputs.triangles) settings.triangles = detail::triangles;
  if (inputs.profiles) settings.profiles = detail::profiles;
  settings.heights_context = settings.triangles_context = settings.profiles_context = &inputs;
  dtc_ctdb* store = nullptr;
  if (Status status = status_of(dtc_ctdb_create(&settings, &store)); !status) return status.error();
  return Handle(store, dtc_ctdb_destroy);
}

/// As `dtc_ctdb_supply_ground`.
inline Status supply_ground(const Handle& store, Core& core) {
  if (!store) return Error{ErrorCode::invalid_argument, "'store' is null"};
  return core.set_command(detail::polygons_of(store));
}

/// As `dtc_ctdb_attach`.
inline Result<ViewId> attach(const Handle& store, Core& core, ViewSettings settings = {}) {
  dtc_ctdb_statistics held;
  Status status = status_of(dtc_ctdb_get_statistics(store.get(), &held, sizeof held));
  if (!status) return status.error();
  auto& [low, high] = settings.region;
  low = {std::max(low.x, held.bounds.min.x), std::max(low.y, held.bounds.min.y)};
  high = {std::min(high.x, held.bounds.max.x), std::min(high.y, held.bounds.max.y)};
  Result<ViewId> view = core.add_view(settings);
  if (!view) return view;
  status = core.set_command(*view, detail::polygons_of(store));
  if (status)
    status = core.set_command(
        *view, ApplyDelta([store](const Delta& delta) { return detail::apply(store, delta); }));
  if (status) status = status_of(dtc_ctdb_clear_microterrain(store.get()));
  if (status) return view;
  static_cast<void>(core.remove_view(*view));
  return status.error();
}

}  // namespace dtc::ctdb
