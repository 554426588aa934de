#include <dtc/assimp/mesh_terrain.hpp>

#include <charconv>
#include <exception>

#include "adapters/assimp/import.hpp"
#include "services/base/hash.hpp"
#include "services/base/terrain_options.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::assimp {
namespace {

constexpr double max_rounding = 0.005;  // m

/// Ground shows much more area from above than from the side.
Result<Up> find_up(std::span<const Triangle> triangles, Format format) {
  Vec3 seen;
  for (const Triangle& triangle : triangles) {
    const Vec3 area = area_vector(triangle);
    seen = seen + Vec3{std::abs(area.x), std::abs(area.y), std::abs(area.z)};
  }
  constexpr double clearly = 1.5;
  if (format == Format::gltf) {
    // glTF prescribes y, though some exporters leave z.
    if (seen.z < clearly * seen.y) return Up::y;
    if (seen.z > 2 * clearly * std::max(seen.x, seen.y)) return Up::z;
  } else if (seen.x <= clearly * std::max(seen.y, seen.z)) {
    if (seen.y > clearly * seen.z) return Up::y;
    if (seen.z > clearly * seen.y) return Up::z;
  }
  return fail(ErrorCode::bad_file,
              {R"(its shape does not show which way is up: set terrain.up to "y" or "z")"});
}

/// Turns the mesh to have z up and every triangle counter-clockwise. Walls hold no ground, and go.
void stand_upright(std::vector<Triangle>& triangles, Up up) {
  for (Triangle& triangle : triangles) {
    if (up == Up::y) {
      for (Vertex& vertex : triangle.vertices)
        vertex.position = {vertex.position.x, -vertex.position.z, vertex.position.y};
    }
    if (area_vector(triangle).z < 0) std::swap(triangle.vertices[1], triangle.vertices[2]);
  }
  std::erase_if(triangles, [](const Triangle& triangle) { return area_vector(triangle).z == 0; });
}

/// Takes upright triangles from file coordinates to local ones, and fills in what follows from them.
void localise(MeshTerrain& terrain, const MeshOptions& options) {
  Box2 box = nowhere;
  for (const Triangle& triangle : terrain.triangles) box = united(box, bounds(triangle));
  terrain.origin = options.origin.value_or(centre_of(box));
  terrain.bounds = {terrain.to_local(box.min), terrain.to_local(box.max)};
  const double vertical_unit = options.vertical_unit.value_or(terrain.unit);
  Hasher hasher;
  for (TriangleId id = 0; Triangle & triangle : terrain.triangles) {
    triangle.id = id++;
    for (auto& [position, uv, normal] : triangle.vertices) {
      if (!finite(uv)) {
        uv = {(position.x - box.min.x) / (box.max.x - box.min.x),
              (position.y - box.min.y) / (box.max.y - box.min.y)};
      }
      position = with_z(terrain.to_local(plan(position)), position.z * vertical_unit);
      hasher.number(position.x).number(position.y).number(position.z);
    }
  }
  std::array<char, 16> digits{};
  terrain.name = "mesh-";
  terrain.name.append(digits.data(),
                      std::to_chars(digits.data(), digits.data() + digits.size(), hasher.value(), 16).ptr);
}

Result<MeshTerrain> read_terrain(const std::filesystem::path& path, const MeshOptions& options) {
  Result<Imported> mesh = import_mesh(path);
  if (!mesh) return mesh.error();
  if (mesh->triangles.empty()) return fail(ErrorCode::bad_file, {"it has no triangles"});
  for (const Triangle& triangle : mesh->triangles) {
    if (!finite(area_vector(triangle)))
      return fail(ErrorCode::bad_file, {"it has a vertex that is not finite"});
  }
  MeshTerrain terrain;
  terrain.unit = options.horizontal_unit.value_or(1);
  if (const double moved = mesh->rounding * terrain.unit; moved > max_rounding) {
    return fail(ErrorCode::bad_file,
                {"it is so large that float32 would move a vertex by ", moved, " m: cut out a ",
                 "smaller part, use a raster, or set terrain.horizontal_unit if it is not in metres"});
  }
  const Result<Up> up = options.up ? *options.up : find_up(mesh->triangles, format_of(path));
  if (!up) return up.error();
  terrain.up = *up;
  terrain.triangles = std::move(mesh->triangles);
  stand_upright(terrain.triangles, terrain.up);
  if (terrain.triangles.empty()) {
    return fail(ErrorCode::bad_file, {"it covers no ground when seen from above: check terrain.up"});
  }
  localise(terrain, options);
  return terrain;
}

}  // namespace

bool is_mesh_file(const std::filesystem::path& path) {
  return format_of(path) != Format::none;
}

Result<MeshTerrain> open_mesh_terrain(const std::filesystem::path& path, const MeshOptions& options) {
  try {
    if (const Status valid = check_terrain_options(options); !valid) return valid.error();
    Result<MeshTerrain> terrain = read_terrain(path, options);
    if (terrain) return terrain;
    return fail(terrain.error().code, {path.string(), ": ", terrain.error().message});
  } catch (const std::exception& exception) {
    return fail(ErrorCode::internal, {path.string(), ": reading failed: ", exception.what()});
  }
}

}  // namespace dtc::assimp
