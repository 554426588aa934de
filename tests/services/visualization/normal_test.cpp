#include "tests/support/checks.hpp"
#include "tests/support/studio.hpp"

namespace dtc::test {
namespace {

Vec3 upward(Vec2 slope) {
  return normalized({-slope.x, -slope.y, 1});
}

double ramp(double x, double y) {
  return 0.3 * x - 0.1 * y;
}

TEST_CASE("in a smooth bowl on a slope, normals are near the true ones, in either winding") {
  std::vector<Triangle> triangles = lattice({-7, -7}, 5, 3, 3, ramp);
  for (std::size_t i = 0; i < triangles.size(); i += 2)
    std::swap(triangles[i].vertices[0], triangles[i].vertices[1]);
  Studio studio(triangles);
  studio.bowl({0, 0}, 3, 1.5);
  studio.finish();
  int seen = 0;
  for (const auto& [id, drawn] : studio.ig().drawn()) {
    for (const Vertex& vertex : drawn.triangle.vertices) {
      const Vec2 at = plan(vertex.position);
      if (length(at) > 2.5) continue;
      ++seen;
      // The bowl is 1.5 (r^2 / 9 - 1).
      CHECK(length(vertex.normal - upward(Vec2{0.3, -0.1} + at * (1.0 / 3))) < radians(3));
    }
  }
  CHECK(seen > 100);
}

TEST_CASE("triangles that are split but not displaced keep their parents' normals") {
  std::vector<Triangle> triangles = lattice({-20, -20}, 20, 2, 2, hills);
  bool smooth = false;
  SUBCASE("of the plane") {}
  SUBCASE("of the vertices") {
    smooth = true;
    for (Triangle& triangle : triangles) {
      for (Vertex& vertex : triangle.vertices) vertex.normal = upward(plan(vertex.position) * 0.02);
    }
  }
  Studio studio(triangles);
  studio.bowl({1, 2}, 2, 1);
  studio.finish();
  int seen = 0;
  for (const auto& [id, drawn] : studio.ig().drawn()) {
    const Triangle& parent = triangles[drawn.parent];
    const auto level = [&](const Vertex& vertex) { return std::abs(lift(parent, vertex.position)) < 1e-9; };
    if (id < first_made_id || !std::ranges::all_of(drawn.triangle.vertices, level)) continue;
    ++seen;
    for (const Vertex& vertex : drawn.triangle.vertices) {
      const Vec3 own =
          smooth ? normalized(interpolated(parent, plan(vertex.position)).normal) : plane_normal(parent);
      CHECK(length(vertex.normal - own) < 1e-9);
    }
  }
  CHECK(seen > 10);
}

TEST_CASE("a shading normal is tilted by the change, and not replaced") {
  std::vector<Triangle> triangles = lattice({-7, -6}, 16, 1, 1, flat);
  for (Triangle& triangle : triangles) {
    for (Vertex& vertex : triangle.vertices) vertex.normal = upward({0, 0.2});
  }
  Studio studio(triangles);
  studio.bowl({0, 0}, 3, 0.9);
  studio.finish();
  int seen = 0;
  for (const auto& [id, drawn] : studio.ig().drawn()) {
    const Vertex& vertex = drawn.triangle.vertices[0];
    if (length(plan(vertex.position)) > 2) continue;
    ++seen;
    CHECK(length(vertex.normal - upward(Vec2{0, 0.2} + plan(vertex.position) * 0.2)) < radians(4));
  }
  CHECK(seen > 10);
}

}  // namespace
}  // namespace dtc::test
