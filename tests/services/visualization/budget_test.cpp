#include "tests/support/checks.hpp"
#include "tests/support/mesh_workloads.hpp"
#include "tests/support/studio.hpp"

namespace dtc::test {
namespace {

/// Two places in different cells, on squares of 8 m. The studio itself checks that budgets are kept.
struct Field : Studio {
  static constexpr Vec2 west{5.3, 6.1};
  static constexpr Vec2 east{19.4, 6.7};

  Field() : Studio(lattice({-3, -3}, 8, 4, 2, hills)) {}

  double error_at(Vec2 place) const { return error(around(place, 3)); }
};

TEST_CASE("the benchmarks' crater and ruts take at most 1.15 times hmm's triangles") {
  for (const auto& [ground, hmm] : {std::pair{&crater, hmm_crater_triangles}, {&ruts, hmm_ruts_triangles}}) {
    Plot plot(Plot::Ig::draws);
    plot.lay(ground);
    plot.mesh();
    CHECK(plot.triangles() <= hmm * 115 / 100);
    CHECK(plot.error() <= 0.02 + error_slack);
  }
}

TEST_CASE("growing ruts take at most 1.5 times hmm's triangles while live, and 1.15 times once idle") {
  const RutGrowth growth = grow_ruts();
  CHECK(growth.most <= hmm_ruts_triangles * 150 / 100);
  CHECK(growth.idle <= hmm_ruts_triangles * 115 / 100);
  CHECK(growth.error <= 0.02 + error_slack);
}

TEST_CASE_FIXTURE(Field, "the error gives way to the view's budget, and falls as that is raised") {
  bowl(west, 2, 1);
  double last = infinity;
  for (const std::size_t most : {0U, 21U, 80U}) {
    CAPTURE(most);
    set_budgets({.max_triangles = most});
    const PickUp done = finish();
    CHECK(done.triangles <= most);
    CHECK(done.triangles >= most * 3 / 4);
    CHECK(error() < last);
    last = error();
  }
  set_budgets({});
  CHECK(finish().error <= 0.02 + error_slack);
}

TEST_CASE_FIXTURE(Field, "a cell that is full takes nothing from another's budget") {
  set_budgets({.max_cell_triangles = 120});
  edit(around(west, 1), [](double x, double y) { return 0.3 * std::sin(20 * x) * std::sin(17 * y); });
  bowl(east, 0.6, 0.1);
  CHECK(finish().triangles <= 240);
  CHECK(error_at(west) > 0.1);
  CHECK(error_at(east) <= 0.02 + error_slack);
}

TEST_CASE("with a budget of no triangles, the IG's own corners still move") {
  Studio studio(lattice({-4, -4}, 0.5, 16, 16, hills), {.budgets = {.max_triangles = 0}});
  studio.bowl({0, 0}, 3, 1);
  CHECK(studio.finish().triangles == 0);
  CHECK(studio.error() < 0.15);
}

TEST_CASE_FIXTURE(Field, "one pick-up meets a lowered budget, even with no time") {
  bowl(west, 2, 1);
  bowl(east, 2, 1);
  REQUIRE(finish().triangles > 200);
  SUBCASE("of the view") {
    set_budgets({.max_triangles = 50, .max_time = 0});
  }
  SUBCASE("of each cell") {
    set_budgets({.max_cell_triangles = 25, .max_time = 0});
  }
  CHECK(must(pick_up()).triangles <= 50);
  CHECK(error() < 0.7);
}

TEST_CASE_FIXTURE(Field, "when a budget is full, a large new change takes triangles from a small old one") {
  Vec2 later = east;
  SUBCASE("of the view") {
    set_budgets({.max_triangles = 100});
  }
  SUBCASE("of the cell") {
    set_budgets({.max_cell_triangles = 100});
    later = west + Vec2{4.5, 3};
  }
  edit(around(west, 1), [](double x, double y) { return 0.06 * std::sin(20 * x) * std::sin(17 * y); });
  REQUIRE(finish().triangles > 90);
  bowl(later, 2, 2);
  CHECK(finish().error < 0.5);
}

TEST_CASE_FIXTURE(Field, "with no time, each pick-up takes a step, and together they catch up") {
  set_budgets({.max_time = 0});
  bowl(west, 1, 0.4);
  CHECK(must(pick_up()).unfinished);
  CHECK(ig().extra() < 10);
  CHECK(finish().error <= 0.02 + error_slack);
  CHECK(ig().deltas() > 10);
}

TEST_CASE_FIXTURE(Field, "a pick-up ends when its time is up, and raises no flag for the rest") {
  int flags = 0;
  view().set(CellsChanged([&](std::span<const CellIndex> /*cells*/) { ++flags; }));
  set_budgets({.max_error = 0.003, .max_time = 40 * tick});
  bowl(west, 3, 1.5);
  int pick_ups = 1;
  for (; must(pick_up()).unfinished; ++pick_ups) {
    REQUIRE(elapsed() <= 50 * tick);
    REQUIRE(pick_ups < 2000);
    wait(0);
  }
  CHECK(pick_ups > 2);
  CHECK(flags == 1);
  CHECK(excess() <= 0);
}

TEST_CASE("thousands of faces that wait while the eye leaps about are all mended in the end") {
  Studio studio(lattice({0, 0}, 0.4, 60, 60, flat), {.budgets = {.max_time = 1500 * Studio::tick}});
  studio.edit({{0, 0}, {24, 24}}, [](double x, double y) {
    return -0.03 * square(std::sin(x * std::numbers::pi / 0.4) * std::sin(y * std::numbers::pi / 0.4));
  });
  int pick_ups = 0;
  for (bool unfinished = true; unfinished; ++pick_ups) {
    REQUIRE(pick_ups < 1000);
    studio.set_eye({pick_ups % 2 * 24.0, 0});
    unfinished = must(studio.pick_up()).unfinished;
  }
  CHECK(pick_ups > 5);
  CHECK(studio.error() <= 0.02 + error_slack);
}

TEST_CASE("the worst change is drawn first, and of two alike the nearer") {
  Vec2 first = Field::east;
  Vec2 second = Field::west;
  SUBCASE("west first") {
    std::swap(first, second);
  }
  SUBCASE("east first") {}
  for (const bool by_eye : {false, true}) {
    CAPTURE(by_eye);
    Field field;
    field.set_budgets({.max_time = 0});
    if (by_eye) field.set_eye(first);
    field.bowl(first, 1.5, 1);
    field.bowl(second, 1.5, by_eye ? 1 : 0.1);
    while (field.error_at(first) > 0.6) REQUIRE(must(field.pick_up()).unfinished);
    CHECK(field.error_at(second) > (by_eye ? 0.7 : 0.09));  // The IG's own corners may have moved.
  }
}

TEST_CASE_FIXTURE(Field, "the error may grow with distance, and shrinks where the eye comes near") {
  set_budgets({.max_error = 0.01, .error_per_distance = 0.01});
  set_eye(west);
  bowl(west, 2, 1);
  bowl(east, 2, 1);
  finish();
  CHECK(excess() <= 0);
  CHECK(error_at(east) > 0.04);
  set_eye(east);
  finish();
  CHECK(excess() <= 0);
  CHECK(error_at(east) <= 0.043);
}

TEST_CASE("in a full cell, a deep change takes triangles from a shallow one that the eye has left behind") {
  Studio studio(lattice({-3, -3}, 3, 6, 6, flat), {.budgets = {.max_cell_triangles = 60}});
  studio.set_eye({3, 3});
  studio.bowl({3.2, 3.3}, 2.5, 0.3);
  REQUIRE(studio.rest().triangles >= 58);
  studio.set_eye({5000, 0});
  studio.bowl({10.4, 10.3}, 1.2, 2);
  studio.finish();
  CHECK(studio.error(around({10.4, 10.3}, 1.2)) < 0.7);
}

TEST_CASE("a pick-up that finishes has moved a full budget's triangles to where the eye went") {
  Studio studio(lattice({-6, -6}, 6, 40, 2, flat),
                {.budgets = {.max_triangles = 150, .idle_time = infinity}});
  studio.set_eye({0, 0});
  for (const double x : {1.3, 200.3}) studio.bowl({x, 1.7}, 2, 1);
  studio.finish();
  const double near_error = studio.error(around({1.3, 1.7}, 3));
  studio.set_eye({200, 0});
  studio.finish();
  CHECK(studio.error(around({200.3, 1.7}, 3)) < 3 * near_error);
}

TEST_CASE("under a full budget, many cells that go idle take a few steps for each triangle between them") {
  constexpr std::size_t triangles = 1000;
  Studio studio(lattice({-5e5, -4.9e5}, 1e6, 1, 1, flat),
                {.budgets = {.max_triangles = triangles, .max_time = 1e6}}, {0.1, 32});
  studio.set_eye({200, 20});
  studio.edit({{0, -2}, {200, 22}},
              [](double x, double y) { return std::abs(std::abs(y - x / 10) - 0.9) < 0.16 ? -0.1 : 0; });
  studio.rest();
  CHECK(studio.elapsed() / Studio::tick < 10 * triangles);
}

}  // namespace
}  // namespace dtc::test
