#include <map>

#include "tests/behaviour/stage.hpp"
#include "tests/support/fake_ig.hpp"

namespace dtc::test {
namespace {

double level(double /*x*/, double /*y*/) {
  return 0;
}

/// An IG of 16 by 16 m about the origin, whose deltas go into the transcript.
struct NotedIg {
  NotedIg(Stage& on, Core& of, const ViewSettings& settings = {})
      : stage(on), core(of), view(ig.attach(core, settings)) {
    must(core.set_command(view, ApplyDelta([this, apply = ig.apply()](const Delta& delta) -> Status {
                            if (failing) return Error{ErrorCode::command_failed, "the database is locked"};
                            stage.note("delta", delta);
                            return apply(delta);
                          })));
  }

  PickUp pick_up() {
    const PickUp result = must(core.pick_up(view));
    stage.note("pick-up", result);
    CHECK(ig.faults() == "");
    return result;
  }

  /// Against the level base plus the changes, within 4 m of the origin.
  double error() const {
    const PostBox posts{{-40, -40}, {40, 40}};
    std::vector<Vec2> places;
    std::vector<double> drawn;
    ig.sample({}, posts, [&](const Vec3& at) {
      places.push_back({at.x, at.y});
      drawn.push_back(at.z);
    });
    std::vector<double> ground(places.size());
    must(core.heights(places, ground));
    double worst = 0;
    for (std::size_t i = 0; i < ground.size(); ++i) worst = std::max(worst, std::abs(drawn[i] - ground[i]));
    return worst;
  }

  Stage& stage;
  Core& core;
  FakeIg ig{lattice({-8, -8}, 4, 4, 4, level)};
  ViewId view;
  bool failing = false;
};

TEST_CASE("an IG is told once of a crater, and its mesh follows within the error and then the budgets") {
  play([](Stage& stage) {
    Core core = stage.core();
    NotedIg ig(stage, core, {.budgets = {.max_error = 0.01}});
    std::vector<CellIndex> told;
    must(core.set_command(ig.view, CellsChanged([&](std::span<const CellIndex> cells) {
                            told.insert(told.end(), cells.begin(), cells.end());
                          })));
    must(core.detonate({{1, 1}, 1}));
    stage.settle(core);
    stage.note("told", told);
    CHECK(std::ranges::count(told, CellIndex{0, 0}) == 1);
    const PickUp fine = ig.pick_up();
    CHECK(fine.triangles == ig.ig.extra());
    CHECK(ig.error() <= 0.01 + error_slack);

    must(core.set_budgets(ig.view, {.max_error = 0.01, .max_triangles = 40}));
    const PickUp coarse = ig.pick_up();
    CHECK(ig.ig.extra() <= 40);
    CHECK(coarse.error > fine.error);
    CHECK(ig.error() <= coarse.error + error_slack);
  });
}

TEST_CASE("a view follows its eye and its region") {
  play([](Stage& stage) {
    Core core = stage.core();
    NotedIg ig(stage, core, {.budgets = {.error_per_distance = 0.001}});
    must(core.set_eye(ig.view, {150, 0, 2}));
    must(core.detonate({{1, 1}, 1}));
    stage.settle(core);
    const PickUp distant = ig.pick_up();
    must(core.set_eye(ig.view, {1, 1, 2}));
    CHECK(ig.pick_up().triangles > distant.triangles);
    CHECK(ig.error() <= 0.02 + error_slack);

    must(core.set_region(ig.view, {{100, 100}, {110, 110}}));
    stage.update(core, 0.01);
    ig.pick_up();
    CHECK(ig.ig.pristine());
  });
}

TEST_CASE("a tile that is paged out and in gets its changes again") {
  play([](Stage& stage) {
    Core core = stage.core();
    NotedIg ig(stage, core);
    must(core.detonate({{0, 1}, 1}));
    stage.settle(core);
    ig.pick_up();
    const Page east{{{0, -8}, {8, 8}}};
    const std::vector<Triangle> originals = ig.ig.unload(east);
    must(core.page_out(ig.view, east));
    ig.pick_up();
    ig.ig.load(originals);
    must(core.page_in(ig.view, east));
    CHECK(ig.error() > 0.1);
    ig.pick_up();
    CHECK(ig.error() <= 0.02 + error_slack);
  });
}

TEST_CASE("triangles that are pending, and a delta that fails, are made up for by a later pick-up") {
  play([](Stage& stage) {
    Core core = stage.core();
    NotedIg ig(stage, core);
    must(core.set_command(ig.view,
                          SupplyTriangles([](const Box2& /*area*/, auto& /*list*/) { return pending(); })));
    must(core.detonate({{3, 3}, 0.5}));
    stage.settle(core);
    CHECK(ig.pick_up().waiting > 0);
    must(core.set_command(ig.view, ig.ig.supply()));
    ig.failing = true;
    stage.refused(core.pick_up(ig.view), ErrorCode::command_failed, "the database is locked");
    CHECK(ig.ig.pristine());
    ig.failing = false;
    CHECK(ig.pick_up().waiting == 0);
    CHECK(ig.error() <= 0.02 + error_slack);
  });
}

TEST_CASE("a height map gets the ground's heights at its nodes") {
  play([](Stage& stage) {
    std::map<std::pair<std::int64_t, std::int64_t>, HeightNode> map;
    Core core = stage.core();
    must(core.set_command(heights_from([](double x, double /*y*/) { return 2 + 0.1 * x; })));
    const ViewId view =
        must(core.add_view({.form = ViewForm::heights, .lattice = {{-10, -5}, {0.5, 0.25}, 64, 48}}));
    must(core.set_command(view, ApplyHeights([&](std::span<const HeightRectangle> rectangles) {
                            stage.note("heights", rectangles);
                            for (const HeightRectangle& r : rectangles) {
                              for (std::int64_t i = 0; i < std::ssize(r.nodes); ++i)
                                map[{r.column + i % r.columns, r.row + i / r.columns}] = r.nodes[i];
                            }
                          })));
    must(core.detonate({{0, 0}, 1}));
    stage.settle(core);
    stage.note("pick-up", core.pick_up(view));
    const HeightNode centre = map.at({20, 20});
    CHECK(centre.change < -0.1);
    CHECK(centre.height == near(2 + centre.change, 1e-6));
    CHECK(map.at({21, 19}).height == near(must(core.height({0.5, -0.25})), 1e-9));
  });
}

TEST_CASE("whole meshes of cells hold the crater, and are restored after a reset") {
  play([](Stage& stage) {
    double lowest = 0;
    std::size_t triangles = 0;
    Core core = stage.core();
    must(core.set_command(must(triangles_from(lattice({-16, -16}, 4, 8, 8, level)))));
    const ViewId view = must(core.add_view({.form = ViewForm::meshes}));
    must(core.set_command(view, ApplyMeshes([&](std::span<const CellMesh> meshes) {
                            stage.note("meshes", meshes);
                            lowest = 0;
                            for (const CellMesh& mesh : meshes) {
                              triangles += mesh.triangles.size();
                              for (const IndexedTriangle& triangle : mesh.triangles)
                                lowest = std::min(lowest, mesh.vertices[triangle.corners[0]].position.z);
                            }
                          })));
    must(core.detonate({{0, 3}, 1}));
    stage.settle(core);
    const PickUp result = must(core.pick_up(view));
    stage.note("pick-up", result);
    CHECK(lowest == near(must(core.height({0, 3})), 0.03));
    CHECK(triangles > result.triangles);

    must(core.reset());
    stage.update(core, 0.01);
    stage.note("pick-up", core.pick_up(view));
    CHECK(lowest == 0);
  });
}

}  // namespace
}  // namespace dtc::test
