#include "tests/support/checks.hpp"
#include "tests/support/studio.hpp"

namespace dtc::test {
namespace {

/// Two tiles side by side, with a bowl across their border.
struct Tiles : Studio {
  static constexpr Page east{{{0, -8}, {16, 8}}, 1000, 1999};

  static std::vector<Triangle> tile(double west, double step, TriangleId first_id) {
    const auto squares = static_cast<int>(16 / step);
    std::vector<Triangle> triangles =
        lattice({west, -8}, step, squares, squares, [](double x, double y) { return x / 8 + y / 4; });
    for (Triangle& triangle : triangles) triangle.id += first_id;
    return triangles;
  }

  static std::vector<Triangle> both() {
    std::vector<Triangle> triangles = tile(-16, 4, 0);
    std::ranges::copy(tile(0, 4, east.first), std::back_inserter(triangles));
    return triangles;
  }

  Tiles() : Studio(both()) {
    bowl({0.3, 0.7}, 2.5, 1);
    finish();
  }
};

TEST_CASE_FIXTURE(Tiles, "a tile that is paged out costs nothing, and its changes are no error") {
  const std::size_t before = ig().extra();
  page_out(east);
  bowl({14, 3}, 1, 1);
  bowl({0, -4}, 1, 1);
  const PickUp done = finish();
  CHECK(done.waiting == 0);
  CHECK(done.triangles < before);
  CHECK(done.error <= 0.02 + error_slack);
}

TEST_CASE_FIXTURE(Tiles,
                  "a tile that comes back, at any level and under the same ids, gets the changes again") {
  for (const double step : {4.0, 1.0, 16.0, 4.0}) {
    CAPTURE(step);
    page_out(east);
    bowl({step / 2, -4}, 1, 0.5);
    if (step > 2) finish();
    page_in(east, tile(0, step, east.first));
    CHECK(finish().error <= 0.02 + error_slack);
  }
  restore();
  rest();
  CHECK(ig().pristine());
}

TEST_CASE_FIXTURE(Tiles, "the first delta after a tile comes in closes its border, whatever the budgets") {
  Budgets budgets{.max_time = 0};
  const std::vector<Triangle> triangles = page_out(east);
  SUBCASE("with no time") {}
  SUBCASE("with no triangles to spare") {
    budgets.max_triangles = ig().extra();
  }
  set_budgets(budgets);
  page_in(east, triangles);
  const std::size_t deltas = ig().deltas();
  while (must(pick_up()).unfinished && ig().deltas() == deltas) continue;
  CHECK(ig().deltas() > deltas);
  CHECK(ig().faults() == "");
}

TEST_CASE_FIXTURE(Tiles, "a page holds only the triangles in both its area and its ids") {
  for (const Page& page :
       {Page{east.area}, Page{everywhere, east.first, east.last}, Page{east.area, 0, 1015}}) {
    const std::vector<Triangle> triangles = page_out(page);
    finish();
    page_in(page, triangles);
    CHECK(finish().error <= 0.02 + error_slack);
  }
}

TEST_CASE("each resident level gets the changes, and the physics notices neither them nor paging") {
  const auto play = [](bool watched) {
    Core core = core_on("dry-sand");
    std::array levels{FakeIg(lattice({-16, -16}, 2, 16, 16, flat)),
                      FakeIg(lattice({-16, -16}, 16, 2, 2, flat))};
    const std::array errors{0.01, 0.08};
    std::vector<ViewId> views;
    for (std::size_t i = 0; watched && i < 2; ++i)
      views.push_back(levels[i].attach(core, {.budgets = {.max_error = errors[i]}}));
    must(core.detonate({{1, 1}, 20}));
    settle(core);
    const Page page{{{0, -16}, {16, 16}}};
    std::vector<std::vector<Triangle>> tiles;
    for (std::size_t i = 0; i < views.size(); ++i) {
      must(core.pick_up(views[i]));
      tiles.push_back(levels[i].unload(page));
      must(core.page_out(views[i], page));
      must(core.pick_up(views[i]));
    }
    const Reaction reaction = drive(core, {}, 6000, {-6, -1}, {7, 2});
    for (std::size_t i = 0; i < views.size(); ++i) {
      levels[i].load(tiles[i]);
      must(core.page_in(views[i], page));
      must(core.pick_up(views[i]));
      CHECK(levels[i].faults() == "");
      CHECK(levels[i].error({}, {{-90, -60}, {90, 60}}, [&](Vec2 at) { return sure(core.height(at)); }) <=
            errors[i] + error_slack);
    }
    if (watched) CHECK(levels[1].extra() < levels[0].extra() / 2);
    return std::pair{must(core.digest()), reaction.force};
  };
  CHECK((play(true) == play(false)));
}

TEST_CASE("a border between skirted tiles is held while one is out, and moves when it is back at any level") {
  const auto skirted = [](double west, double step, TriangleId first_id) {
    Database tile{Tiles::tile(west, step, 0)};
    for (int i = 0; i * step < 16; ++i) {
      const double y = i * step - 8;
      tile.add(wall({0, y, y / 4}, {0, y + step, (y + step) / 4}, -2));
    }
    for (Triangle& triangle : tile.triangles) triangle.id += first_id;
    return tile.triangles;
  };
  std::vector<Triangle> both = skirted(-16, 4, 0);
  std::ranges::copy(skirted(0, 8, Tiles::east.first), std::back_inserter(both));
  Studio studio(both);
  studio.bowl({0.3, 0.7}, 2.5, 1);
  for (const double step : {1.0, 16.0, 4.0}) {
    CAPTURE(step);
    CHECK(studio.finish().error <= 0.02 + error_slack);
    studio.page_out(Tiles::east);
    CHECK(studio.finish().error > 0.9);
    studio.page_in(Tiles::east, skirted(0, step, Tiles::east.first));
  }
  studio.restore();
  studio.rest();
  CHECK(studio.ig().pristine());
}

}  // namespace
}  // namespace dtc::test
