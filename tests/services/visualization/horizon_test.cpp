#include "tests/support/checks.hpp"
#include "tests/support/studio.hpp"

namespace dtc::test {
namespace {

constexpr Vec2 here{3, 3};
constexpr Vec2 there{403, 3};

/// At 400 m it allows 0.8 m.
struct Plain : Studio {
  std::vector<Box2> asked;
  int flags = 0;

  Plain() : Studio(lattice({-16, -16}, 4, 110, 10, flat), {.budgets = {.error_per_distance = 0.002}}) {
    view().set(SupplyTriangles([this, own = supply()](const Box2& area, std::vector<Triangle>& triangles) {
      asked.push_back(area);
      return own(area, triangles);
    }));
    view().set(CellsChanged([this](std::span<const CellIndex> /*cells*/) { ++flags; }));
    set_eye(here);
    finish();
  }

  bool shows(Vec2 at) const { return !ig().pristine(around(at, 3)); }
};

TEST_CASE_FIXTURE(
    Plain, "a view hears nothing of a small, far change until the eye comes near, and drops it after") {
  bowl(there, 2, 0.2);
  CHECK(rest().error >= 0.2);
  CHECK(flags == 0);
  CHECK(asked.empty());

  set_eye(there);
  finish();
  CHECK(error(around(there, 3)) <= 0.0201);

  set_eye(here);
  CHECK(rest().triangles == 0);
  CHECK(!shows(there));
  CHECK(excess() <= 0);

  // What happens meanwhile is not lost.
  bowl(there + Vec2{4, 4}, 1.5, 0.1);
  set_eye(there);
  finish();
  CHECK(error(around(there, 8)) <= 0.0201);
}

TEST_CASE_FIXTURE(Plain, "a far change that grows is shown, with the small ones of its cell") {
  bowl(there + Vec2{4, 4}, 1.5, 0.1);
  finish();
  bowl(there, 2, 2);
  CHECK(flags == 1);
  finish();
  CHECK(shows(there));
  CHECK(excess() <= 0);
  set_eye(there);
  finish();
  CHECK(error(around(there, 8)) <= 0.0201);
}

TEST_CASE_FIXTURE(Plain, "a budget that no longer grows with distance shows what was hidden") {
  bowl(there, 2, 0.2);
  finish();
  set_budgets({});
  finish();
  CHECK(error(around(there, 3)) <= 0.0201);
}

TEST_CASE_FIXTURE(Plain, "a hidden cell that leaves the region and comes back near the eye is shown") {
  bowl(there, 2, 0.2);
  set_eye(there);
  finish();
  set_eye(here);
  must(pick_up());
  set_region(around(here, 50));
  rest();
  set_eye(there);
  CHECK(rest().triangles == 0);
  set_region(around(there, 50));
  finish();
  CHECK(error(around(there, 3)) <= 0.0201);
}

TEST_CASE_FIXTURE(Plain, "a view that never catches up still lets go of what the eye has left") {
  bowl(there, 2, 0.2);
  set_eye(there);
  finish();
  REQUIRE(shows(there));
  set_eye(here);
  set_budgets({.error_per_distance = 0.002, .max_time = 10 * tick});
  for (int i = 0; i < 500; ++i) {
    bowl(here, 1, i % 2 == 0 ? 0.5 : 1);
    REQUIRE(must(pick_up()).unfinished);
  }
  CHECK(!shows(there));
}

}  // namespace
}  // namespace dtc::test
