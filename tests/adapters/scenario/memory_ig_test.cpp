#include "adapters/scenario/memory_ig.hpp"

#include "tests/support/checks.hpp"

namespace dtc::test {
namespace {

constexpr TriangleId made = first_made_id;

MeshTriangle child(TriangleId id, TriangleId parent) {
  return {{id}, parent};
}

/// An IG of triangles 1 and 2, in which 1 has been replaced by two of the core's.
struct RefinedIg {
  RefinedIg() {
    std::vector<Triangle> supplied;
    must(ig.supply({}, supplied));
    must(apply({1}, {child(made, 1), child(made + 1, 1)}, {}));
  }

  Status apply(const std::vector<TriangleId>& deleted, const std::vector<MeshTriangle>& added,
               const std::vector<MeshTriangle>& modified) {
    return ig.apply({deleted, added, modified});
  }

  std::vector<TriangleId> ids() const {
    std::vector<TriangleId> found;
    for (const MeshTriangle& triangle : must(ig.patch(std::array{Box2{}, Box2{}})).after)
      found.push_back(triangle.triangle.id);
    return found;
  }

  scenario::MemoryIg ig{SupplyTriangles([](const Box2&, std::vector<Triangle>& triangles) {
    triangles.insert(triangles.end(), {Triangle{1}, Triangle{2}});
  })};
};

TEST_CASE_FIXTURE(RefinedIg, "the IG's patch follows the deltas, and back to its own triangles") {
  CHECK(ids() == std::vector<TriangleId>{2, made, made + 1});
  must(apply({made, made + 1}, {child(1, 1)}, {child(2, 2)}));
  CHECK(ids() == std::vector<TriangleId>{1, 2});
}

TEST_CASE_FIXTURE(RefinedIg, "a patch holds what deltas touched, though no area asks for it") {
  const scenario::Patch patch = must(ig.patch({}));
  CHECK(patch.before == std::vector{Triangle{1}});
  CHECK(patch.after.size() == 2);
}

TEST_CASE_FIXTURE(RefinedIg, "a delta with an id that does not fit is refused whole") {
  check_error(apply({2, 1}, {}, {}), ErrorCode::stale_id, "triangle 1 of a delta is not in the IG");
  check_error(apply({2}, {}, {child(made + 5, 1)}), ErrorCode::stale_id, "is not in the IG");
  check_error(apply({2}, {child(made, 2)}, {}), ErrorCode::stale_id, "is in the IG already");
  check_error(apply({made}, {}, {child(made, 1)}), ErrorCode::stale_id, "occurs twice");
  check_error(apply({2}, {child(made + 2, 7)}, {}), ErrorCode::stale_id, "never supplied");
  check_error(apply({2}, {child(3, 2)}, {}), ErrorCode::stale_id, "the IG's to give");
  CHECK(ids() == std::vector<TriangleId>{2, made, made + 1});
}

}  // namespace
}  // namespace dtc::test
