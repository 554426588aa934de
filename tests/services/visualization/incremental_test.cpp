#include "tests/support/allocations.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/studio.hpp"

namespace dtc::test {
namespace {

TEST_CASE("a later change keeps the triangles that are far from it") {
  Studio studio(lattice({0, 0}, 32, 1, 1, hills));
  studio.bowl({8, 8}, 3, 1.5);
  studio.finish();
  const auto before = studio.ig().drawn();
  studio.bowl({24, 20}, 2, 1);
  studio.bowl({10.5, 8}, 0.3, 0.2);
  studio.finish();
  std::size_t kept = 0;
  for (const auto& [id, drawn] : before) {
    if (!overlap(bounds(drawn.triangle), {{6, 6}, {8.5, 10}})) continue;
    ++kept;
    CHECK(studio.ig().drawn().at(id).triangle == drawn.triangle);
  }
  CHECK(kept > 40);
}

TEST_CASE("a change on a huge triangle leaves distant ground exactly the IG's own") {
  Studio studio(lattice({-5e5, -5e5}, 1e6, 1, 1, flat));
  studio.bowl({1, 0}, 3, 1.5);
  CHECK(studio.finish().error <= 0.02 + error_slack);
  for (const auto& [id, drawn] : studio.ig().drawn()) {
    const auto& vertices = drawn.triangle.vertices;
    if (std::ranges::all_of(vertices, [](const Vertex& vertex) { return vertex.position.z == 0; })) continue;
    CHECK(std::ranges::all_of(vertices, [](const Vertex& vertex) { return length(vertex.position) < 15; }));
  }
}

TEST_CASE("small triangles are modified under their own ids") {
  Studio studio(lattice({-2, -2}, 0.1, 40, 40, hills));
  studio.bowl({0, 0}, 1.5, 0.3);
  studio.finish();
  CHECK(studio.ig().drawn().rbegin()->first < first_made_id);
  CHECK(studio.error() < 0.02);
}

TEST_CASE("a cell that goes idle raises its flag once more, and sheds what a new view would not need") {
  const std::vector<Triangle> terrain = lattice({-1, -1}, 7, 2, 2, hills);
  const ViewSettings settings{.budgets = {.idle_time = 5}};
  Studio studio(terrain, settings);
  Studio fresh(terrain, settings);
  for (int i = 0; i < 20; ++i) {
    for (Studio* each : {&studio, &fresh}) each->bowl({6.2, 6.4}, 1 + 0.1 * i, 2 - 0.07 * i);
    studio.finish();
  }
  std::vector<CellIndex> heard;
  studio.view().set(CellsChanged(
      [&](std::span<const CellIndex> cells) { heard.insert(heard.end(), cells.begin(), cells.end()); }));
  studio.wait(4.9);
  CHECK(heard.empty());
  studio.wait(0.2);
  CHECK(heard == std::vector<CellIndex>{{0, 0}});
  CHECK(studio.finish().triangles <= fresh.finish().triangles * 115 / 100);
  CHECK(studio.excess() <= 0);

  const std::size_t deltas = studio.ig().deltas();
  studio.rest();
  CHECK(heard.size() == 1);
  CHECK(studio.ig().deltas() == deltas);
}

TEST_CASE("ground that is restored, or that the region has left, gets its original triangles back") {
  Studio studio(lattice({-1, -1}, 1.7, 20, 7, hills));
  studio.bowl({5, 5}, 2, 1);
  studio.bowl({20, 5}, 2, 1);
  studio.finish();
  const Box2 west{{-1, -1}, {12, 12}};
  REQUIRE_FALSE(studio.ig().pristine(west));
  SUBCASE("restored") {
    studio.edit(around({5, 5}, 2), flat);
  }
  SUBCASE("left") {
    studio.set_region(around({20, 5}, 1));
  }
  studio.set_budgets({.max_time = 20 * Studio::tick});
  CHECK(studio.rest().triangles > 100);
  CHECK(studio.ig().pristine(west));
  CHECK(studio.excess() <= 0);
}

TEST_CASE("a region that moves catches up on what it missed, in memory that does not grow") {
  constexpr int stops = 60;
  const auto stop = [](int i) { return Vec2{6.4 * i + 1.6, 1.6}; };
  Studio studio(lattice({-1, -1}, 1.3, 5 * stops + 2, 4, hills), {.region = around({-50, 0}, 1)}, {0.1, 32});
  for (int i = 0; i < stops; ++i) studio.bowl(stop(i), 1.2, 0.6);
  studio.finish();
  const std::ptrdiff_t at_first = live_bytes();
  std::ptrdiff_t early = 0;
  for (int i = 0; i < stops; ++i) {
    CAPTURE(i);
    studio.set_region(around(stop(i), 1));
    REQUIRE(studio.rest().error <= 0.02 + error_slack);
    if (i < 10) early = std::max(early, live_bytes() - at_first);
  }
  CHECK(live_bytes() - at_first < early * 3 / 2);
  CHECK(studio.ig().pristine({{-1, -1}, stop(stops - 2) + Vec2{2, 2}}));
}

}  // namespace
}  // namespace dtc::test
