#include "tests/support/checks.hpp"
#include "tests/support/studio.hpp"

namespace dtc::test {
namespace {

/// Four small squares lie against the side of a large one, `gap` from it.
Database t_junctions(double gap) {
  Database database;
  database.add(lattice({-4, 0}, 4, 1, 1, flat));
  database.add(lattice({gap, 0}, 1, 4, 4, flat));
  return database;
}

/// The heights of the vertices that have this x, by their y.
std::map<double, double> heights_on(const FakeIg& ig, double x, TriangleId first_parent,
                                    TriangleId last_parent) {
  std::map<double, double> heights;
  for (const auto& [id, drawn] : ig.drawn()) {
    if (drawn.parent < first_parent || drawn.parent > last_parent) continue;
    for (const Vertex& vertex : drawn.triangle.vertices) {
      if (vertex.position.x == x) heights[std::round(vertex.position.y * 1e6) / 1e6] = vertex.position.z;
    }
  }
  return heights;
}

TEST_CASE("a T-junction does not open, whether it is exact or within the weld") {
  for (const auto& [gap, weld] : {std::pair{0.0, 0.001}, {0.0007, 0.001}, {-0.0007, 0.001}, {0.02, 0.03}}) {
    CAPTURE(gap);
    Studio studio(t_junctions(gap), {.weld = weld});
    studio.bowl({0.13, 1.97}, 1.7, 1);
    studio.finish();
    const std::map<double, double> large = heights_on(studio.ig(), 0, 0, 1);
    CHECK(large.at(2) < -0.9);
    CHECK((large == heights_on(studio.ig(), gap, 2, 99)));
    CHECK(studio.excess() <= (gap == 0 ? 0 : studio.steepest() * weld));
  }
}

TEST_CASE("a T-junction stays shut when there are no triangles to spare") {
  Studio studio(t_junctions(0), {.budgets = {.max_triangles = 0}});
  studio.bowl({0.13, 1.97}, 1.7, 1);
  studio.finish();
  CHECK(heights_on(studio.ig(), 0, 2, 99).at(2) == 0);
  CHECK(heights_on(studio.ig(), 1, 2, 99).at(2) < -0.5);
}

TEST_CASE("slivers, duplicates and overlays move with the ground, and what has no width is left alone") {
  Database database;
  database.add(
      {facet({-4, 0.03, 0}, {4, 0.03, 0}, {0, 0.0301, 0}), facet({-4, 0.03, 0}, {0, 0.0301, 0}, {0, 4, 0}),
       facet({0, 0.0301, 0}, {4, 0.03, 0}, {0, 4, 0}), facet({4, 0.03, 0}, {-4, 0.03, 0}, {0, -4, 0}),
       facet({4, 0.03, 0}, {-4, 0.03, 0}, {0, -4, 0}), facet({-1, -1, 0.4}, {1, -1, 0.4}, {0, 1, 0.4})});
  const std::size_t moving = database.triangles.size();
  database.add({facet({-1, 1, 0}, {1, 1, 0}, {0, 1 + 5e-7, 0}), facet({1, 0, 0}, {1, 0, 0}, {1, 0, 0})});
  Studio studio(database);
  studio.bowl({0.2, 0.1}, 2, 1);
  CHECK(studio.finish().error <= 0.02 + error_slack);
  for (const Triangle& original : database.triangles)
    CHECK(studio.ig().drawn().contains(original.id) == (original.id >= moving));
}

TEST_CASE("the ground moves under a deck, and under a wall that stands on its edges") {
  Database database;
  database.add(lattice({-6, -6}, 3, 4, 4, flat));
  database.add(wall({0, -3, 0}, {0, 0, 0}, 2));
  database.add({facet({1, -2, 0}, {1, 2, 0}, {1.05, 0, 2})});  // 88.6 degrees
  database.add_decks(lattice({-4, 0.5}, 2, 4, 1, [](double, double) { return 0.6; }));
  Studio studio(database);
  studio.bowl({0.2, 0.1}, 2.5, 1);
  CHECK(studio.finish().error <= 0.02 + error_slack);
  for (std::size_t id = 32; id < database.triangles.size(); ++id)
    CHECK(studio.ig().drawn().at(id).triangle == database.triangles[id]);
}

TEST_CASE("a deck is found over a gap in unwelded ground, whichever way the gap runs") {
  for (int degrees = 0; degrees < 180; degrees += 6) {
    CAPTURE(degrees);
    const Vec2 along{std::cos(radians(degrees)), std::sin(radians(degrees))};
    Database database;
    for (const double side : {-1.0, 1.0}) {
      const Vec2 edge = left_of(along) * (side * 4e-4);
      database.add({facet(with_z(edge - along * 3, 0), with_z(edge + along * 3, 0),
                          with_z(left_of(along) * (side * 3), 0))});
    }
    database.add_decks({facet({-0.2, -0.1, 4}, {0.2, -0.1, 4}, {0, 0.2, 4})});
    Studio studio(database);
    studio.bowl({0, 0}, 0.5, 0.1);
    studio.finish();
    CHECK(studio.ig().drawn().at(2).triangle == database.triangles[2]);
  }
}

TEST_CASE("a steep bank is ground") {
  Studio studio(lattice({-2, -2}, 4, 1, 1, [](double x, double /*y*/) { return x * std::tan(radians(87)); }));
  studio.bowl({0, 0}, 1, 0.5);
  studio.finish();
  CHECK(studio.ig().extra() > 20);
  CHECK(studio.excess() <= 0);
}

TEST_CASE("an edge where the ground ends at a wall or a deck is held, and its error is reported") {
  Database database;
  database.add(lattice({-4, 0}, 4, 1, 1, flat));
  SUBCASE("a quay") {
    database.add(wall({0, 0, 0}, {0, 4, 0}, -3));
  }
  SUBCASE("a bridge over lower ground") {
    database.add(lattice({0, -1}, 6, 1, 1, [](double, double) { return -5; }));
    database.add_decks(lattice({0, 0}, 4, 1, 1, flat));
  }
  Studio studio(database);
  studio.bowl({-0.2, 2}, 1.5, 1);
  CHECK(studio.finish().error > 0.9);
  CHECK((heights_on(studio.ig(), 0, 0, 1) == std::map<double, double>{{0, 0}, {4, 0}}));
  CHECK(studio.excess() <= 0);
}

TEST_CASE("under a deck, the core's heights are the ground's") {
  Database database;
  database.add_decks(lattice({-2, -2}, 4, 1, 1, [](double, double) { return 6; }));
  database.add(lattice({-8, -8}, 4, 4, 4, [](double, double) { return 1; }));
  database.add_decks(lattice({-1, -1}, 4, 1, 1, [](double, double) { return 9; }));
  database.add(wall({-3, 0, 1}, {3, 0, 1}, 4));
  Core core = core_on("dry-sand");
  must(core.set_command(must(triangles_from(database.triangles))));
  for (const Vec2 at : {Vec2{0, 0}, {-1.5, 0.33}, {2.5, 2.5}}) CHECK(must(core.height(at)) == near(1, 1e-6));
}

/// Shows an IG to a host whose y is up, and whose z is north times `sense`.
struct Upright {
  double sense;

  Vec3 to_host(const Vec3& v) const { return {v.x, v.z, sense * v.y}; }
  Vec3 from_host(const Vec3& v) const { return {v.x, sense * v.z, v.y}; }

  SupplyTriangles supply(FakeIg& ig) const {
    return SupplyTriangles([this, &ig](const Box2& area, std::vector<Triangle>& triangles) {
      sure(ig.supply()(joined(around({area.min.x, sense * area.min.y}, 0), {area.max.x, sense * area.max.y}),
                       triangles));
      for (Triangle& triangle : triangles) {
        for (Vertex& vertex : triangle.vertices)
          vertex = {to_host(vertex.position), vertex.uv, to_host(vertex.normal)};
      }
    });
  }

  std::vector<MeshTriangle> from_host(std::span<const MeshTriangle> theirs) const {
    std::vector<MeshTriangle> pieces(theirs.begin(), theirs.end());
    for (MeshTriangle& piece : pieces) {
      for (Vertex& vertex : piece.triangle.vertices) {
        vertex = {from_host(vertex.position), vertex.uv, from_host(vertex.normal)};
        CHECK(vertex.normal.z > 0.3);
      }
    }
    return pieces;
  }

  ApplyDelta apply(FakeIg& ig) const {
    return ApplyDelta([this, &ig](const Delta& delta) {
      Box3 box{from_host(delta.bounds.min), from_host(delta.bounds.max)};
      if (sense < 0) std::swap(box.min.y, box.max.y);
      return ig.apply()({delta.deleted, from_host(delta.added), from_host(delta.modified), box});
    });
  }
};

TEST_CASE("a database with y up, of either hand, gets a whole mesh, and pages in its own axes") {
  for (const Upright host : {Upright{-1}, Upright{1}}) {
    CAPTURE(host.sense);
    Database database;
    database.add(lattice({-8, 0}, 4, 4, 4, [](double x, double y) { return 0.1 * hills(x, y); }));
    database.add(wall({-1, 7, -1}, {2, 9, -1}, 4));
    FakeIg ig(database.triangles);
    Core core = must(create_core({.axes = {Axis::x, host.sense > 0 ? Axis::z : Axis::minus_z, Axis::y}}));
    const ViewId view = must(core.add_view());
    must(core.set_command(view, host.supply(ig)));
    must(core.set_command(view, host.apply(ig)));
    must(core.detonate({{0.3, host.sense * 7.6}, 20}));
    settle(core);
    must(core.pick_up(view));

    const Page page{around({0, host.sense * 12}, 4), 0, 31};
    ig.load(ig.unload({around({0, 12}, 4), 0, 31}));
    must(core.page_out(view, page));
    must(core.page_in(view, page));
    must(core.pick_up(view));
    CHECK(ig.extra() > 100);
    CHECK(ig.faults() == "");
    CHECK(ig.error({}, {{-80, 0}, {80, 160}}, [&](Vec2 at) {
      return sure(core.height({at.x, host.sense * at.y}));
    }) <= 0.02 + error_slack);
  }
}

}  // namespace
}  // namespace dtc::test
