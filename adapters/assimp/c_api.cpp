#include <dtc/assimp.h>

#include <dtc/assimp/glb_writer.hpp>
#include <dtc/assimp/mesh_terrain.hpp>

#include "capi/adapters.hpp"

using namespace dtc;
using namespace dtc::capi;

struct dtc_assimp_terrain {  // NOLINT(readability-identifier-naming)
  assimp::MeshTerrain terrain;
};

namespace {

static_assert(static_cast<int>(assimp::Up::z) == DTC_ASSIMP_UP_Z);

constexpr dtc_assimp_mesh_options default_options{.size = sizeof(dtc_assimp_mesh_options),
                                                  .up = DTC_ASSIMP_UP_AUTOMATIC,
                                                  .horizontal_unit = no_height,
                                                  .vertical_unit = no_height,
                                                  .origin = {no_height, no_height}};

assimp::MeshOptions read_options(const dtc_assimp_mesh_options* given) {
  const dtc_assimp_mesh_options c = given ? read_sized(given, default_options, "options") : default_options;
  assimp::MeshOptions options;
  auto& [up, horizontal_unit, vertical_unit, origin] = options;
  if (c.up > DTC_ASSIMP_UP_AUTOMATIC) refuse({"'up' is ", c.up, ", and must be a DTC_ASSIMP_UP_ constant"});
  if (c.up != DTC_ASSIMP_UP_AUTOMATIC) up = static_cast<assimp::Up>(c.up);
  horizontal_unit = unless_nan(c.horizontal_unit);
  vertical_unit = unless_nan(c.vertical_unit);
  origin = unless_nan(c.origin);
  return options;
}

}  // namespace

dtc_status dtc_assimp_is_mesh_file(const char* path, uint32_t* is_mesh) {
  return capi::guarded([&] { *not_null(is_mesh, "is_mesh") = assimp::is_mesh_file(not_null(path, "path")); });
}

dtc_status dtc_assimp_default_mesh_options(dtc_assimp_mesh_options* options, size_t size) {
  return capi::guarded([&] { Room(options, size, "options").fill(default_options); });
}

dtc_status dtc_assimp_open_terrain(const char* path, const dtc_assimp_mesh_options* options,
                                   dtc_assimp_terrain** terrain) {
  return make_handle(terrain, "terrain", [&] {
    return assimp::open_mesh_terrain(not_null(path, "path"), read_options(options));
  });
}

dtc_status dtc_assimp_get_terrain_info(const dtc_assimp_terrain* terrain, dtc_assimp_terrain_info* info,
                                       size_t size) {
  return capi::guarded([&] {
    const auto& [triangles, name, bounds, origin, unit, up] = not_null(terrain, "terrain")->terrain;
    Room(info, size, "info")
        .fill({0, lend(std::span(triangles)), triangles.size(), name.c_str(), to_c(bounds), to_c(origin),
               unit, static_cast<uint32_t>(up)});
  });
}

void dtc_assimp_destroy_terrain(dtc_assimp_terrain* terrain) {
  delete terrain;
}

dtc_status dtc_assimp_write_glb(const char* path, const dtc_triangle* triangles, const float* colours,
                                size_t count) {
  return capi::guarded([&] {
    const std::span<const Triangle> all = borrow<Triangle>(triangles, count, "triangles");
    std::vector<assimp::Colour> own(colours ? count : 0);
    for (std::size_t i = 0; i < own.size(); ++i) std::copy_n(colours + 3 * i, 3, own[i].begin());
    return assimp::write_glb(not_null(path, "path"), all, own);
  });
}
