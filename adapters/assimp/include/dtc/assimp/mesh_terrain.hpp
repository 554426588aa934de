#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <dtc/geometry.hpp>
#include <dtc/result.hpp>

namespace dtc::assimp {

/// A file's vertical axis. East is its x; north is its y where z is up, and its -z where y is up.
enum class Up : std::uint8_t { y, z };

/// What a file leaves open. Errors name each field as the scenario key `terrain.<field>`.
struct MeshOptions {
  std::optional<Up> up;                   ///< By default, found from the format and the geometry.
  std::optional<double> horizontal_unit;  ///< m. One by default.
  std::optional<double> vertical_unit;    ///< m. The horizontal unit by default.
  std::optional<Vec2> origin;             ///< In file coordinates. The centre by default.
};

/// A mesh's ground. Its file coordinates are east and north in its own unit: (x, y), or (x, -z) if y is up.
struct MeshTerrain {
  /// In local metres, z up, counter-clockwise from above, numbered from zero; ready for `triangles_from`.
  /// Where the file has no texture coordinates, they run from (0, 0) to (1, 1) across the bounds.
  std::vector<Triangle> triangles;
  std::string name;  ///< For `Settings::terrain_name`: equal wherever the data and the origin are equal.
  Box2 bounds;       ///< In local metres.
  Vec2 origin;       ///< In file coordinates.
  double unit = 1;   ///< m per unit of file coordinates.
  Up up = Up::z;

  Vec2 to_local(Vec2 file) const { return {(file.x - origin.x) * unit, (file.y - origin.y) * unit}; }
  Vec2 to_file(Vec2 local) const { return {local.x / unit + origin.x, local.y / unit + origin.y}; }
};

/// Whether the name ends in .obj, .ply, .gltf or .glb, in either case.
bool is_mesh_file(const std::filesystem::path& path);

Result<MeshTerrain> open_mesh_terrain(const std::filesystem::path& path, const MeshOptions& options = {});

}  // namespace dtc::assimp
