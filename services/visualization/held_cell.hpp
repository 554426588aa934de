#pragma once

#include <map>
#include <vector>

#include <dtc/view_forms.hpp>

namespace dtc {

/// The IG's triangles whose centre lies in one cell, and what deltas have made of them.
struct HeldCell {
  std::map<TriangleId, Triangle> originals;
  std::map<TriangleId, MeshTriangle> drawn;
  bool whole = false;  ///< No original is missing.

  /// Whether it draws its originals again.
  bool restored() const;
};

/// A cell's triangles with their equal vertices shared.
class IndexedCell {
 public:
  IndexedCell(CellIndex index, const HeldCell& cell);
  /// It points into this object.
  CellMesh mesh() const;

 private:
  CellMesh head_;
  std::vector<Vertex> vertices_;
  std::vector<IndexedTriangle> triangles_;
};

}  // namespace dtc
