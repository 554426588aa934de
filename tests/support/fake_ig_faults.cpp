#include "tests/support/fake_ig.hpp"

namespace dtc::test {

std::map<TriangleId, Outline> FakeIg::outlines() const {
  std::map<TriangleId, Outline> all;
  std::vector<Triangle> pieces;
  for (const auto& [id, parent] : originals_) {
    pieces.clear();
    for (const TriangleId piece : pieces_.at(id)) pieces.push_back(drawn_.at(piece).triangle);
    if (pieces.size() != 1 || pieces[0] != parent) all[id] = outline_of(parent, pieces);
  }
  return all;
}

std::string FakeIg::faults() const {
  return faults({}, {});
}

std::string FakeIg::faults(const Grid& grid, const Budgets& budgets) const {
  std::map<TriangleId, Outline> changed;
  try {
    changed = outlines();
    seams().check(changed);
  } catch (const Fault& fault) {
    return fault.what();
  }
  if (extra() > budgets.max_triangles)
    return std::to_string(extra()) + " triangles are over the view's budget";
  if (budgets.max_cell_triangles == unlimited) return "";

  std::map<CellIndex, std::size_t> costs;
  for (const auto& [parent, outline] : changed) {
    std::map<std::pair<double, double>, std::size_t> vertices;
    for (const TriangleId piece : pieces_.at(parent)) {
      for (const Vertex& vertex : drawn_.at(piece).triangle.vertices)
        vertices[{vertex.position.x, vertex.position.y}] = 2;
    }
    for (const std::vector<Vec3>& side : outline) {
      for (const Vec3& vertex : side) vertices[{vertex.x, vertex.y}] = 1;
    }
    for (const std::vector<Vec3>& side : outline) vertices.erase({side[0].x, side[0].y});
    for (const auto& [place, cost] : vertices) {
      // One that may be welded to a vertex in the next cell may be charged there.
      const Box2 welded = around({place.first, place.second}, ViewSettings{}.weld);
      const CellIndex cell = cell_of(grid, nearest_post(grid, welded.min));
      if (cell == cell_of(grid, nearest_post(grid, welded.max))) costs[cell] += cost;
    }
  }
  for (const auto& [cell, cost] : costs) {
    if (cost <= budgets.max_cell_triangles) continue;
    return std::to_string(cost) + " triangles are over the budget of cell (" + std::to_string(cell.x) + ", " +
           std::to_string(cell.y) + ")";
  }
  return "";
}

}  // namespace dtc::test
