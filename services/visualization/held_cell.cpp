#include "services/visualization/held_cell.hpp"

#include <unordered_map>

#include "services/base/facet.hpp"
#include "services/base/hash.hpp"

namespace dtc {
namespace {

struct VertexHash {
  std::size_t operator()(const Vertex& vertex) const noexcept {
    const Vec3& at = vertex.position;
    return Hasher().number(at.x).number(at.y).number(at.z).number(vertex.normal.x).value();
  }
};

bool looks_the_same(const Triangle& a, const Triangle& b) {
  for (std::size_t i = 0; i < 3; ++i) {
    if (a.vertices[i].position != b.vertices[i].position ||
        length(cross(shading_normal(a, i), shading_normal(b, i))) > 1e-6)
      return false;
  }
  return true;
}

Box3 bounds_of(std::span<const Vertex> vertices) {
  if (vertices.empty()) return {};
  Box3 box = no_space;
  for (const Vertex& vertex : vertices) extend(box, vertex.position);
  return box;
}

}  // namespace

bool HeldCell::restored() const {
  return std::ranges::equal(originals, drawn, [](const auto& original, const auto& now) {
    return original.first == now.first && looks_the_same(original.second, now.second.triangle);
  });
}

IndexedCell::IndexedCell(CellIndex index, const HeldCell& cell) {
  std::unordered_map<Vertex, std::uint32_t, VertexHash> places(cell.drawn.size());
  triangles_.reserve(cell.drawn.size());
  for (const auto& [id, drawn] : cell.drawn) {
    IndexedTriangle triangle{{}, id, drawn.parent, drawn.surface};
    for (std::size_t i = 0; i < 3; ++i) {
      Vertex vertex = drawn.triangle.vertices[i];
      vertex.normal = shading_normal(drawn.triangle, i);
      const auto [place, is_new] = places.try_emplace(vertex, static_cast<std::uint32_t>(vertices_.size()));
      if (is_new) vertices_.push_back(vertex);
      triangle.corners[i] = place->second;
    }
    triangles_.push_back(triangle);
  }
  head_ = {.cell = index, .bounds = bounds_of(vertices_), .whole = cell.whole, .restored = cell.restored()};
}

CellMesh IndexedCell::mesh() const {
  CellMesh mesh = head_;
  mesh.vertices = vertices_;
  mesh.triangles = triangles_;
  return mesh;
}

}  // namespace dtc
