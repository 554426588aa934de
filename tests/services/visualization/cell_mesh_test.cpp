#include <set>

#include "services/visualization/cell_meshes.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/fake_ig.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

double hill(double x, double y) {
  return std::sin(x / 5) + 0.05 * y;
}

/// Where the manual puts a triangle, with cells of 12.8 m.
CellIndex home_of(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.vertices;
  const Vec3 sum = a.position + b.position + c.position;
  return {static_cast<int>(std::floor(sum.x / 3 / 12.8)), static_cast<int>(std::floor(sum.y / 3 / 12.8))};
}

/// An engine that swaps whole cells, and supplies what it draws.
struct Engine {
  explicit Engine(const std::vector<Triangle>& triangles = lattice({-20.3, -20.1}, 2, 24, 24, hill),
                  const Axes& axes = {})
      : core(must(create_core({.axes = axes}))), view(must(core.add_view({.form = ViewForm::meshes}))) {
    load(triangles);
    must(core.set_command(view, SupplyTriangles(&Engine::supply, this)));
    must(core.set_command(view, ApplyMeshes(&Engine::apply, this)));
  }

  void load(const std::vector<Triangle>& triangles) {
    for (const Triangle& triangle : triangles) {
      originals[triangle.id] = triangle;
      drawn[triangle.id] = {triangle, triangle.id};
    }
  }

  Status supply(const Box2& area, std::vector<Triangle>& triangles) {
    if (overlap(area, late)) return pending();
    for (const auto& [id, each] : drawn) {
      if (overlap(bounds(each.triangle), area)) triangles.push_back(each.triangle);
    }
    return {};
  }

  Status apply(std::span<const CellMesh> meshes) {
    if (broken) return Error{ErrorCode::internal, "out of buffers"};
    for (const CellMesh& mesh : meshes) {
      std::set<TriangleId> parents;
      for (const IndexedTriangle& each : mesh.triangles) parents.insert(each.parent);
      std::erase_if(drawn, [&](const auto& entry) { return parents.contains(entry.second.parent); });
      for (const auto& [corners, id, parent, surface] : mesh.triangles) {
        const Triangle triangle{
            id, {mesh.vertices[corners[0]], mesh.vertices[corners[1]], mesh.vertices[corners[2]]}};
        REQUIRE(drawn.emplace(id, MeshTriangle{triangle, parent, surface}).second);
      }
      for (const Vertex& vertex : mesh.vertices) {
        const Vec3 low = vertex.position - mesh.bounds.min;
        const Vec3 high = mesh.bounds.max - vertex.position;
        REQUIRE(std::min({low.x, low.y, low.z, high.x, high.y, high.z}) >= 0);
        REQUIRE(length(vertex.normal) == near(1, 1e-9));
        REQUIRE(std::ranges::count(mesh.vertices, vertex) == 1);
      }
      cells[mesh.cell] = {parents, mesh.whole, mesh.restored};
    }
    return {};
  }

  void blast(Vec2 at, double tnt = 2) {
    must(core.detonate({at, tnt}));
    settle(core);
  }

  std::set<TriangleId> parents_in(CellIndex cell) const {
    std::set<TriangleId> ids;
    for (const auto& [id, triangle] : originals) {
      if (home_of(triangle) == cell) ids.insert(id);
    }
    return ids;
  }

  /// Checks that it draws what an IG that takes deltas does.
  void check_against(const FakeIg& ig) const {
    REQUIRE(drawn.size() == ig.drawn().size());
    for (const auto& [id, expected] : ig.drawn()) {
      const MeshTriangle& own = drawn.at(id);
      REQUIRE(own.parent == expected.parent);
      if (id >= first_made_id) REQUIRE(own.surface == expected.surface);
      for (std::size_t i = 0; i < 3; ++i) {
        REQUIRE(own.triangle.vertices[i].position == expected.triangle.vertices[i].position);
        REQUIRE(own.triangle.vertices[i].uv == expected.triangle.vertices[i].uv);
      }
    }
  }

  struct Delivered {
    std::set<TriangleId> parents;
    bool whole = false;
    bool restored = false;
  };

  Core core;
  ViewId view;
  std::map<TriangleId, Triangle> originals;
  std::map<TriangleId, MeshTriangle> drawn;
  std::map<CellIndex, Delivered> cells;
  Box2 late = nowhere;
  bool broken = false;
};

TEST_CASE("cell meshes draw what deltas do, with each of the IG's triangles in the cell of its centre") {
  for (unsigned seed = 0; seed < seeds(6); ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    const double step = std::array{0.9, 4.0, 60.0}[seed % 3];
    const int side = static_cast<int>(16 / step) + 2;
    const std::vector<Triangle> triangles = lattice({-8.03, -8.01}, step, side, side, hill);
    Engine engine(triangles);
    FakeIg ig(triangles);
    const ViewId deltas = ig.attach(engine.core);
    for (int i = 0; i < 3; ++i) {
      engine.blast({dice(-4, 4), dice(-4, 4)}, dice(0.2, 2));
      must(engine.core.pick_up(engine.view));
      must(engine.core.pick_up(deltas));
      engine.check_against(ig);
    }
    CHECK(!engine.cells.empty());
    for (const auto& [cell, delivered] : engine.cells) CHECK(delivered.parents == engine.parents_in(cell));
  }
}

TEST_CASE("cell meshes come in the host's axes and units, with its own corners bit for bit") {
  const std::vector<Triangle> triangles = lattice({-30.3, -30.1}, 7.7, 8, 8, hill);
  Engine engine(triangles, {Axis::y, Axis::minus_x, Axis::z, 0.3048});
  FakeIg ig(triangles);
  const ViewId deltas = ig.attach(engine.core);
  engine.blast({3, 5});
  must(engine.core.pick_up(engine.view));
  must(engine.core.pick_up(deltas));
  CHECK(engine.drawn.size() > triangles.size());
  engine.check_against(ig);
}

TEST_CASE_FIXTURE(Engine, "a cell's untouched triangles have their soil, and the chosen material") {
  must(core.set_command(view,
                        ChooseMaterial([](const Triangle&, Surface& surface) { surface.material = 77; })));
  blast({6, 6});
  must(core.pick_up(view));
  REQUIRE(cells.size() == 1);
  const MeshTriangle& far = drawn.at(*parents_in({0, 0}).begin());
  CHECK(far.surface == Surface{must(core.find_soil("sandy-loam")), 77, 0});
}

TEST_CASE_FIXTURE(Engine, "a cell whose ground is restored is delivered once more, as the IG's own") {
  const SnapshotId before = must(core.take_snapshot());
  for (int round = 0; round < 2; ++round) {
    blast({6, 6});
    must(core.pick_up(view));
    CHECK(!cells.at({0, 0}).restored);
    must(core.restore_snapshot(before));
    must(core.update(0.01));
    must(core.pick_up(view));
    CHECK(cells.at({0, 0}).restored);
    CHECK(cells.at({0, 0}).parents == parents_in({0, 0}));
    CHECK(drawn.size() == originals.size());
  }
}

TEST_CASE_FIXTURE(Engine, "meshes that the engine could not take are offered again") {
  blast({0, 6});
  broken = true;
  CHECK(outcome(core.pick_up(view)).find("out of buffers") != std::string::npos);
  broken = false;
  must(core.pick_up(view));
  CHECK(cells.at({-1, 0}).parents == parents_in({-1, 0}));
  CHECK(cells.at({0, 0}).parents == parents_in({0, 0}));
}

TEST_CASE_FIXTURE(Engine, "a cell's mesh loses a page that goes out, and shows the changes on the next") {
  blast({6, 6});
  must(core.pick_up(view));
  const Page page{{{-21, -21}, {30, 30}}};
  drawn.clear();
  originals.clear();
  must(core.page_out(view, page));
  must(core.pick_up(view));
  CHECK(cells.at({0, 0}).parents.empty());

  load(lattice({-20.3, -20.1}, 4, 12, 12, [](double, double) { return 0; }));
  must(core.page_in(view, page));
  must(core.pick_up(view));
  CHECK(cells.at({0, 0}).parents == parents_in({0, 0}));
  double lowest = 0;
  for (const auto& [id, each] : drawn) lowest = std::min(lowest, each.triangle.vertices[0].position.z);
  CHECK(lowest == near(must(core.height({6, 6})), 0.05));
}

TEST_CASE("a cell whose supply is late goes out in part, and whole once it answers") {
  const auto corner = [](double x, double y) { return Vertex{{x, y, 0}}; };
  const Triangle large{1, {corner(0, 0), corner(90, 0), corner(0, 18)}};
  const Triangle small{2, {corner(36, 12), corner(38, 11), corner(38, 12)}};
  const auto ground = bare_ground();
  Engine engine({large, small});
  engine.late = {{30, 5}, {31, 6}};
  const CellMeshes::Commands commands{
      SupplyTriangles(&Engine::supply, &engine), {}, ApplyMeshes(&Engine::apply, &engine)};
  const auto& [a, b, c] = large.vertices;
  const Vertex pit{{2, 2, -1}};
  const std::array<MeshTriangle, 3> fan{{{{first_made_id, {a, b, pit}}, 1},
                                         {{first_made_id + 1, {b, c, pit}}, 1},
                                         {{first_made_id + 2, {c, a, pit}}, 1}}};
  CellMeshes meshes(*ground, 5);
  must(meshes.apply({std::array{large.id}, fan}, commands));
  CHECK(!engine.cells.at({2, 0}).whole);
  CHECK(engine.drawn.size() == 4);

  FirstError errors;
  CHECK(meshes.catch_up(commands, 0, errors) == 1);
  must(errors.status());
  meshes.catch_up(commands, 6, errors);
  check_error(errors.status(), ErrorCode::pending, "cell (2, 0)");
  engine.late = nowhere;
  CHECK(meshes.catch_up(commands, 7, errors) == 0);
  CHECK(engine.cells.at({2, 0}).parents == std::set<TriangleId>{1, 2});

  const std::array made{first_made_id, first_made_id + 1, first_made_id + 2};
  CHECK(meshes.held() == 1);
  must(meshes.apply({made, std::array{MeshTriangle{large, 1}}}, commands));
  CHECK(meshes.held() == 0);
}

}  // namespace
}  // namespace dtc::test
