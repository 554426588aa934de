#include "services/modification/pad.hpp"

namespace dtc {
namespace {

constexpr std::size_t max_mesh_triangles = 100'000;
constexpr std::size_t max_mesh_vertices = 3 * max_mesh_triangles;

}  // namespace

ToolResult make_tool(const Track& track, const Ground& ground) {
  const Grid& grid = ground.grid();
  const Status valid = first_failure(
      {check_size("a track's length", track.length, grid), check_size("a track's width", track.width, grid),
       check_range("a track's suspension_stiffness", track.suspension_stiffness, 0, 1e11),
       check_range("a track's suspension_damping", track.suspension_damping, 0, 1e9),
       check_range("a track's grouser_height", track.grouser_height, 0, track.width)});
  if (!valid) return valid.error();
  const Vec2 size{track.length, track.width};
  return make_pad({size, nullptr, length(size) / 2, true, track.suspension_stiffness,
                   track.suspension_damping, track.grouser_height},
                  grid);
}

ToolResult make_tool(const Foot& foot, const Ground& ground) {
  const Grid& grid = ground.grid();
  const Status valid = first_failure(
      {check_size("a foot's length", foot.length, grid), check_size("a foot's width", foot.width, grid)});
  if (!valid) return valid.error();
  const Vec2 size{foot.length, foot.width};
  return make_pad({size, nullptr, length(size) / 2}, grid);
}

ToolResult make_tool(const MeshShape& mesh, const Ground& ground) {
  if (mesh.triangles.size() > max_mesh_triangles) {
    return fail(ErrorCode::limit_exceeded,
                {"a mesh has ", mesh.triangles.size(), " triangles, and the limit is ", max_mesh_triangles});
  }
  if (mesh.vertices.size() > max_mesh_vertices) {
    return fail(ErrorCode::limit_exceeded,
                {"a mesh has ", mesh.vertices.size(), " vertices, and the limit is ", max_mesh_vertices});
  }
  double radius = 0;
  for (const auto& triangle : mesh.triangles) {
    for (const std::uint32_t corner : triangle) {
      if (corner >= mesh.vertices.size() || !finite(mesh.vertices[corner])) {
        return fail(ErrorCode::invalid_argument, {"a mesh's vertex ", corner, " is missing, or not finite"});
      }
      radius = std::max(radius, length(mesh.vertices[corner]));
    }
  }
  if (Status status = check_size("the distance of a mesh's furthest vertex", radius, ground.grid()); !status)
    return status.error();
  return make_pad({{}, std::make_shared<MeshShape>(mesh), radius}, ground.grid());
}

}  // namespace dtc
