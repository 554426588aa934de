#pragma once

// What a view picks up in place of deltas. See docs/height-maps.md.

#include <array>
#include <cstdint>
#include <span>

#include <dtc/view.hpp>

namespace dtc {

/// The ground at one node of a `HeightLattice`.
struct HeightNode {
  double height = no_height;  ///< As `Core::height` gives it; `no_height` in a void.
  float change = 0;           ///< m above the undisturbed surface
  float compaction = 0;       ///< m by which the soil at the nearest post has been pressed together
  Surface surface;            ///< At the nearest post.
};

struct HeightRectangle {
  std::int64_t column = 0;  ///< Of its first node.
  std::int64_t row = 0;
  std::int64_t columns = 0;
  std::int64_t rows = 0;
  std::span<const HeightNode> nodes;  ///< Row by row.
};

/// Copies rectangles into the engine's height map, in order: they may overlap. If it fails, the next pick-up
/// offers those changes again.
DTC_COMMAND(ApplyHeights, "apply heights", std::span<const HeightRectangle>);

struct IndexedTriangle {
  std::array<std::uint32_t, 3> corners{};  ///< Places in `CellMesh::vertices`, in the parent's winding.
  TriangleId id = 0;
  TriangleId parent = 0;  ///< The IG's own triangle that this lies in, or is.
  Surface surface;
};

/// All that takes the place of the IG's triangles whose centre lies in one cell, touched or not.
struct CellMesh {
  CellIndex cell;
  std::span<const Vertex> vertices;  ///< No two are equal. Their normals are of unit length.
  std::span<const IndexedTriangle> triangles;
  Box3 bounds;  ///< Of the vertices, which may reach beyond the cell; all zero if there are none.
  /// False while the cell's supply has no answer. Only the parents named are replaced then.
  bool whole = true;
  bool restored = false;  ///< These are the IG's own triangles again, and the view forgets the cell.
};

/// Replaces the meshes of these cells, all or none. If it fails, the next pick-up offers them again.
DTC_COMMAND(ApplyMeshes, "apply meshes", std::span<const CellMesh>);

}  // namespace dtc
