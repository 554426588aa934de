#include <dtc/assimp.h>

#include "tests/capi/misuse.hpp"
#include "tests/support/checks.hpp"

namespace dtc::test {
namespace {

/// 20 units square with z up, and 2 higher in the east.
constexpr const char* ramp = "v 0 0 0\nv 20 0 2\nv 20 20 2\nv 0 20 0\nf 1 2 3\nf 1 3 4\n";

struct CMesh : Owned<dtc_assimp_terrain, dtc_assimp_destroy_terrain> {
  explicit CMesh(const std::filesystem::path& path, const dtc_assimp_mesh_options* options = nullptr) {
    ok(dtc_assimp_open_terrain(path.c_str(), options, &handle));
    ok(dtc_assimp_get_terrain_info(handle, &info, sizeof info));
  }

  double height(dtc_vec2 at) const {
    Owned<dtc_terrain, dtc_destroy_terrain> terrain;
    ok(dtc_terrain_from_triangles(info.triangles, info.triangle_count, DTC_AXIS_Z, &terrain.handle));
    const CCore core;
    ok(dtc_set_supply_triangles(core, dtc_terrain_triangles, terrain.handle));
    return core.height(at);
  }

  dtc_assimp_terrain_info info{};
};

struct Bench {
  std::vector<Call> calls() {
    return {
        DEFAULTS(dtc_assimp_default_mesh_options),
        CALL(dtc_assimp_is_mesh_file, path.c_str(), Out{}),
        CALL(dtc_assimp_open_terrain, path.c_str(), Optional{by(dtc_assimp_default_mesh_options)},
             &made.handle),
        CALL(dtc_assimp_get_terrain_info, mesh.handle, Out{}, Size{sizeof(dtc_assimp_terrain_info)}),
        CALL(dtc_assimp_write_glb, copy.c_str(), mesh.info.triangles, nullptr, Count{2}),
    };
  }

  TemporaryFolder folder;
  std::string path = folder.write("ramp.obj", ramp);
  std::string copy = folder / "ramp.glb";
  CMesh mesh{path};
  Owned<dtc_assimp_terrain, dtc_assimp_destroy_terrain> made;
};

TEST_CASE("each function of assimp.h takes a sound call, and refuses a spoilt argument by name") {
  check_misuse<Bench>(C_HEADER);
}

TEST_CASE("in C, a mesh is read in its options' units, and written as glTF") {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder.write("ramp.obj", ramp);
  CHECK(CMesh(path).height({0, 0}) == near(1, 1e-6));

  dtc_assimp_mesh_options options = by(dtc_assimp_default_mesh_options);
  options.up = DTC_ASSIMP_UP_Z;
  options.horizontal_unit = 2;
  options.vertical_unit = 3;
  options.origin = {0, 0};
  const CMesh mesh(path, &options);
  CHECK(mesh.info.bounds.max.x == 40);
  CHECK(mesh.info.unit == 2);
  CHECK(mesh.info.up == DTC_ASSIMP_UP_Z);
  CHECK(mesh.height({30, 10}) == near(4.5, 1e-6));

  const float colours[] = {1, 0, 0, 0, 1, 0};
  ok(dtc_assimp_write_glb((folder / "ramp.glb").c_str(), mesh.info.triangles, colours, 2));
  CHECK(read_file(folder / "ramp.glb").find("COLOR_0") != std::string::npos);
  const CMesh copy(folder / "ramp.glb");
  CHECK(copy.info.up == DTC_ASSIMP_UP_Y);
  CHECK(copy.height({10, 0}) == near(4.5, 1e-5));

  uint32_t is_mesh = 1;
  ok(dtc_assimp_is_mesh_file("ramp.tif", &is_mesh));
  CHECK(is_mesh == 0);
  options.up = 3;
  dtc_assimp_terrain* refused = nullptr;
  check_status(dtc_assimp_open_terrain(path.c_str(), &options, &refused), DTC_INVALID_ARGUMENT, "'up' is 3");
}

}  // namespace
}  // namespace dtc::test
