#pragma once

#include <bit>
#include <string>

#include <dtc/assimp/mesh_terrain.hpp>

#include "services/base/vector_math.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"

namespace dtc::test {

template <class T>
void append_bytes(std::string& bytes, T value, std::endian order = std::endian::little) {
  auto raw = std::bit_cast<std::array<char, sizeof(T)>>(value);
  if (order != std::endian::native) std::ranges::reverse(raw);
  bytes.append(raw.data(), raw.size());
}

inline Result<assimp::MeshTerrain> open_mesh(std::string_view name, std::string_view bytes,
                                             const assimp::MeshOptions& options = {}) {
  const TemporaryFolder folder;
  return assimp::open_mesh_terrain(folder.write(name, bytes), options);
}

/// In plan; a triangle that turns clockwise counts against it.
inline double covered_area(const assimp::MeshTerrain& terrain) {
  double area = 0;
  for (const Triangle& triangle : terrain.triangles) {
    const auto& [a, b, c] = triangle.vertices;
    area += cross(plan(b.position - a.position), plan(c.position - a.position)) / 2;
  }
  return area;
}

/// The tests' mesh is 10 m from west to east and 20 m from south to north. Its centre is 4.5 m high, and it
/// rises 0.1 to the east and 0.2 to the north.
inline void check_slope(const assimp::MeshTerrain& terrain) {
  CHECK(terrain.triangles.size() == 2);
  CHECK(covered_area(terrain) == near(200, 1e-4));
  CHECK(terrain.bounds.max.x == near(5, 1e-5));
  CHECK(terrain.bounds.min.y == near(-10, 1e-5));
  for (const Triangle& triangle : terrain.triangles) {
    for (const auto& [at, uv, normal] : triangle.vertices)
      CHECK(at.z == near(4.5 + 0.1 * at.x + 0.2 * at.y, 1e-5));
  }
}

}  // namespace dtc::test
