#include "services/visualization/cgal/cgal_mesher.hpp"
#include "services/visualization/mesh_view.hpp"
#include "services/visualization/simple_mesher.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/fake_ig.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

/// The ground, a view and an IG, with no modifiers between.
struct Studio {
  std::unique_ptr<Ground> ground;
  FakeIg ig;
  MeshView view;

  explicit Studio(const std::vector<Triangle>& triangles, const Grid& grid = {}, double max_error = 0.02)
      : ground(bare_ground(grid)),
        ig(triangles),
        view(*ground, {.budgets = {.max_error = max_error}}, cgal_triangulate()) {
    view.set(ig.supply());
    view.set(ig.apply());
  }

  void edit(const Box2& area, const HeightFunction& change) {
    sculpt(*ground, posts_around(ground->grid(), area), change);
    sure(view.notify(ground->publish(), 0));
  }

  void bowl(Vec2 centre, double radius, double depth) {
    edit(around(centre, radius), [=](double x, double y) {
      return -depth * std::max(1 - square(length(Vec2{x, y} - centre) / radius), 0.0);
    });
  }

  double error(const Box2& area) const {
    Ground::Reader reader(*ground);
    return ig.error(ground->grid(), posts_around(ground->grid(), area), [&](Vec2 at) {
      return height_unit * bilinear(ground->grid(), at, [&](PostIndex post) { return reader(post).height; });
    });
  }
};

double hills(double x, double y) {
  return 3 * std::sin(x / 7) * std::cos(y / 5);
}

/// Triangles of one size around a centre: on the posts or not, turned or not, in both windings, with holes
/// and a wall.
std::vector<Triangle> any_database(Dice& dice, Vec2 centre) {
  const double step = dice.one_of({0.37, 1, 1, 3.2, 12.8, 30, 1e3, 5e5});
  const int squares = std::clamp(static_cast<int>(24 / step), 2, 30);
  const double turn = dice.one_in(2) ? 0 : dice(0, 1);
  const Vec2 shift = dice.one_in(2) ? Vec2{} : Vec2{dice(-1, 1), dice(-1, 1)};
  std::vector<Triangle> triangles =
      lattice(Vec2{step, step} * (-squares / 2.0), step, squares, squares, hills);
  std::erase_if(triangles, [&](const Triangle& /*triangle*/) { return dice.one_in(40); });
  triangles.push_back({1'000'000, {{{{0, 0, 0}}, {{0, 0, 5}}, {{2, 1, 0}}}}});
  for (Triangle& triangle : triangles) {
    if (dice.one_in(3)) std::swap(triangle.vertices[0], triangle.vertices[1]);
    for (Vertex& vertex : triangle.vertices) {
      const Vec2 at = plan(vertex.position);
      vertex.position =
          with_z(centre + shift + at * std::cos(turn) + left_of(at) * std::sin(turn), vertex.position.z);
    }
  }
  return triangles;
}

void any_edit(Studio& studio, Dice& dice, Vec2 centre) {
  const Vec2 at = centre + Vec2{dice(-9, 9), dice(-9, 9)};
  const double size = dice(0.3, 3);
  const double depth = dice(-0.5, 1.5);
  const Vec2 across = dice.one_in(2) ? Vec2{0, 1} : Vec2{0.6, 0.8};
  if (dice.one_in(3)) {
    studio.bowl(at, size, depth);
  } else if (dice.one_in(2)) {
    studio.edit(around(at, 2 * size), [&](double x, double y) {
      return std::abs(dot(Vec2{x, y} - at, across)) < 0.2 ? -depth : 0;
    });
  } else if (dice.one_in(2)) {
    studio.edit(around(at, size / 4), [&](double /*x*/, double /*y*/) { return dice(-0.2, 0.2); });
  } else {
    studio.edit(around(at, 2 * size), [](double /*x*/, double /*y*/) { return 0; });
  }
}

TEST_CASE("after any edits on any database, each delta leaves a whole mesh within the error") {
  Triangulate triangulate;
  SUBCASE("by CGAL") {
    triangulate = cgal_triangulate();
  }
  SUBCASE("by the simple mesher") {
    triangulate = simple_triangulate();
  }
  for (unsigned seed = 0; seed < seeds(40); ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    const Vec2 centre = dice.one_in(4) ? Vec2{5e6, -4e6} : Vec2{};
    const double max_error = dice.one_of({0.005, 0.02, 0.1});
    Studio studio(any_database(dice, centre), {dice.one_of({0.1, 0.1, 0.25}), dice.one_in(2) ? 128 : 32},
                  max_error);
    studio.view.set(triangulate);
    for (int round = 0; round < 6; ++round) {
      CAPTURE(round);
      do {
        any_edit(studio, dice, centre);
      } while (dice.one_in(2));
      const PickUp done = must(studio.view.pick_up({}));
      REQUIRE(studio.ig.faults() == "");
      CHECK(done.error <= max_error + 1e-3);
      REQUIRE(studio.error(around(centre, 24)) <= max_error + 1e-3);
    }
  }
}

TEST_CASE("a crater needs few triangles, and a later change keeps those that are far from it") {
  Studio studio(lattice({0, 0}, 32, 1, 1, hills));
  studio.bowl({8, 8}, 3, 1.5);
  must(studio.view.pick_up({}));
  const auto before = studio.ig.drawn();
  CHECK(before.size() < 61 * 61 * 2 / 8);
  studio.bowl({24, 20}, 2, 1);
  must(studio.view.pick_up({}));
  std::size_t kept = 0;
  for (const auto& [id, drawn] : before) {
    if (!overlap(bounds(drawn.triangle), around({8, 8}, 2))) continue;
    ++kept;
    CHECK(studio.ig.drawn().at(id).triangle == drawn.triangle);
  }
  CHECK(kept > 50);
}

TEST_CASE("a change on a huge triangle leaves distant ground exactly the IG's own") {
  Studio studio(lattice({-5e5, -5e5}, 1e6, 1, 1, [](double /*x*/, double /*y*/) { return 0; }));
  studio.bowl({1, 0}, 3, 1.5);
  must(studio.view.pick_up({}));
  for (const auto& [id, drawn] : studio.ig.drawn()) {
    if (std::ranges::all_of(drawn.triangle.vertices,
                            [](const Vertex& vertex) { return vertex.position.z == 0; }))
      continue;
    CHECK(std::ranges::all_of(drawn.triangle.vertices,
                              [](const Vertex& vertex) { return length(vertex.position) < 15; }));
  }
}

TEST_CASE("small triangles are modified under their own ids") {
  Studio studio(lattice({-2, -2}, 0.1, 40, 40, hills));
  studio.bowl({0, 0}, 1.5, 0.3);
  must(studio.view.pick_up({}));
  CHECK(studio.ig.drawn().rbegin()->first < first_made_id);
  CHECK(studio.error(around({0, 0}, 2)) < 0.02);
}

TEST_CASE("a T-junction in the IG's mesh does not open") {
  // Four small squares lie against the side of a large one.
  const auto flat = [](double /*x*/, double /*y*/) { return 0; };
  std::vector<Triangle> triangles = lattice({-4, 0}, 4, 1, 1, flat);
  for (Triangle triangle : lattice({0, 0}, 1, 1, 4, flat)) {
    triangle.id += 2;
    triangles.push_back(triangle);
  }
  Studio studio(triangles, {}, 0.1);
  studio.bowl({0.13, 1.77}, 1.9, 1);
  must(studio.view.pick_up({}));
  std::array<std::map<double, double>, 2> sides;
  for (const auto& [id, drawn] : studio.ig.drawn()) {
    for (const Vertex& vertex : drawn.triangle.vertices) {
      if (vertex.position.x == 0) sides[drawn.parent < 2 ? 0 : 1][vertex.position.y] = vertex.position.z;
    }
  }
  CHECK(sides[0].at(2) < -0.9);
  CHECK(sides[0] == sides[1]);
}

/// CGAL's mesher, until a count runs out.
class FailingMesher final : public Mesher {
 public:
  FailingMesher(const std::array<Vec2, 3>& corners, int& steps) : steps_(steps) {
    sure(cgal_triangulate()(corners, inner_));
  }
  void insert(std::uint32_t vertex, Vec2 at, const Face& near, FaceChange& change) override {
    next().insert(vertex, at, near, change);
  }
  void split(std::uint32_t vertex, Vec2 at, std::uint32_t from, std::uint32_t to,
             FaceChange& change) override {
    next().split(vertex, at, from, to, change);
  }
  void remove(std::uint32_t vertex, FaceChange& change) override { next().remove(vertex, change); }
  void find(const Box2& area, std::vector<Face>& faces) override { next().find(area, faces); }

 private:
  Mesher& next() {
    if (--steps_ == 0) throw std::runtime_error("worn out");
    return *inner_;
  }
  std::unique_ptr<Mesher> inner_;
  int& steps_;
};

TEST_CASE(
    "a host's mesher that throws at any step sends no broken delta, and the next pick-up mends the mesh") {
  for (int failing = 1; failing < 200; failing += 7) {
    CAPTURE(failing);
    Studio studio(lattice({-6, -6}, 3, 4, 4, hills));
    int steps = 0;
    studio.view.set(Triangulate([&](const std::array<Vec2, 3>& corners, std::unique_ptr<Mesher>& mesher) {
      mesher = std::make_unique<FailingMesher>(corners, steps);
    }));
    studio.bowl({0.4, 0.3}, 2, 1);
    must(studio.view.pick_up({}));
    studio.bowl({1, -0.3}, 2, 0.7);
    steps = failing;
    check_error(studio.view.pick_up({}), ErrorCode::command_failed, "'triangulate' command threw: worn out");
    CHECK(studio.ig.deltas() == 1);
    must(studio.view.pick_up({}));
    CHECK(studio.ig.faults() == "");
    CHECK(studio.error(around({0, 0}, 6)) <= 0.0201);
  }
}

}  // namespace
}  // namespace dtc::test
