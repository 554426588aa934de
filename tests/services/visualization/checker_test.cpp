// The checks that the other tests rely on, shown faults that were planted by hand.

#include "tests/support/checks.hpp"
#include "tests/support/studio.hpp"

namespace dtc::test {
namespace {

/// A square of two triangles, 4 m a side, whose diagonal runs from `south_west` to `north_east`.
struct Planted {
  static constexpr Vec3 south_west{0, 0, 0};
  static constexpr Vec3 south_east{4, 0, 0};
  static constexpr Vec3 north_east{4, 4, 0};
  static constexpr Vec3 north_west{0, 4, 0};
  static constexpr Vec3 middle{2, 2, -1};

  FakeIg ig{lattice({0, 0}, 4, 1, 1, flat)};
  TriangleId next_id = first_made_id;

  Status replace(TriangleId parent, const std::vector<Triangle>& pieces) {
    std::vector<MeshTriangle> added;
    added.reserve(pieces.size());
    for (const Triangle& piece : pieces) added.push_back({{next_id++, piece.vertices}, parent});
    return ig.apply()({std::array{parent}, added, {}, {{-9, -9, -9}, {9, 9, 9}}});
  }

  /// Splits the side from one of a parent's corners to the next.
  void split(TriangleId parent, std::size_t side, const Vec3& at) {
    const Triangle& whole = ig.originals().at(parent);
    const Segment edge(whole, side);
    const Vec3 apex = whole.vertices[(side + 2) % 3].position;
    must(replace(parent, {facet(edge.from, at, apex), facet(at, edge.to, apex)}));
  }

  static std::vector<Triangle> fan(const Vec3& hub) {
    return {facet(south_west, south_east, hub), facet(south_east, north_east, hub),
            facet(north_east, south_west, hub)};
  }

  /// Puts another triangle in place of the north-western one.
  void rebuild(const std::vector<Triangle>& neighbours) {
    Database database;
    database.add({facet(south_west, south_east, north_east)});
    database.add(neighbours);
    ig = FakeIg(database.triangles);
  }

  void expect(const std::string& words, const Budgets& budgets = {}) const {
    const std::string faults = ig.faults({0.1, 16}, budgets);
    CAPTURE(faults);
    CHECK(faults.find(words) != std::string::npos);
  }
};

TEST_CASE_FIXTURE(Planted, "the checker finds faults on an edge that two triangles share") {
  split(0, 2, middle);
  SUBCASE("none") {
    split(1, 0, middle);
    CHECK(ig.faults() == "");
  }
  SUBCASE("a T-junction") {
    expect("T-junction");
  }
  SUBCASE("a crack of one bit") {
    split(1, 0, {2, 2, std::nextafter(-1.0, 0.0)});
    expect("crack");
  }
}

TEST_CASE_FIXTURE(Planted, "the checker finds faults inside a triangle") {
  std::vector<Triangle> pieces = fan({3, 1, -1});
  std::string words;
  SUBCASE("a hole") {
    pieces.pop_back();
    words = "hole";
  }
  SUBCASE("a crack") {
    pieces[1].vertices[2].position.z += 1e-9;
    words = "crack";
  }
  SUBCASE("a T-junction") {
    pieces[0] = facet(south_west, south_east, {3.5, 0.5, -0.5});
    pieces.push_back(facet(south_west, {3.5, 0.5, -0.5}, {3, 1, -1}));
    words = "T-junction";
  }
  SUBCASE("a second layer") {
    pieces.push_back(pieces[0]);
    words = "twice";
  }
  SUBCASE("a flip") {
    pieces = fan({1, 3, -1});
    words = "flipped";
  }
  SUBCASE("no area") {
    pieces = fan(middle);
    words = "no area";
  }
  SUBCASE("a jump in the texture") {
    pieces[2].vertices[2].uv.x += 1e-4;
    words = "texture";
  }
  must(replace(0, pieces));
  expect(words);
}

TEST_CASE_FIXTURE(Planted, "the checker follows edges that miss each other") {
  rebuild({facet({0, 5e-4, 0}, {4, 4.0005, 0}, north_west)});
  split(0, 2, middle);
  SUBCASE("together") {
    split(1, 0, {2, 2.0005, -1});
    CHECK(ig.faults() == "");
  }
  SUBCASE("one side alone") {
    expect("T-junction");
  }
  SUBCASE("apart") {
    split(1, 0, {2, 2.0005, -0.998});
    expect("crack");
  }
}

TEST_CASE_FIXTURE(Planted, "the checker finds an old T-junction that opens") {
  rebuild({facet(south_west, {2, 2, 0}, north_west), facet({2, 2, 0}, north_east, north_west)});
  must(replace(1, {facet(south_west, middle, north_west)}));
  must(replace(2, {facet(middle, north_east, north_west)}));
  expect("crack");
  split(0, 2, middle);
  CHECK(ig.faults() == "");
}

TEST_CASE_FIXTURE(Planted, "the checker finds a wall that is touched, or parted from the ground") {
  rebuild(wall(south_west, north_east, -2));
  CHECK(ig.seams().held({2, 2.004}));  // 2.8 mm from the diagonal: within three welds.
  CHECK_FALSE(ig.seams().held({2, 2.005}));
  check_error(replace(1, {}), ErrorCode::command_failed, "is no ground");
  split(0, 2, middle);
  CHECK(ig.faults() != "");
}

TEST_CASE_FIXTURE(Planted, "the checker counts triangles by view and by cell") {
  must(replace(0, fan({3.3, 1, -1})));
  split(1, 1, {2, 4, -1});
  CHECK(ig.faults({0.1, 16}, {.max_cell_triangles = 2, .max_triangles = 3}) == "");
  expect("3 triangles are over the view's", {.max_triangles = 2});
  expect("2 triangles are over the budget of cell (2, 0)", {.max_cell_triangles = 1});
}

TEST_CASE_FIXTURE(Planted, "the checker measures the error at posts, and on edges between them") {
  must(replace(0, fan({3, 1, -1})));
  CHECK(ig.error({}, {{0, 0}, {40, 40}}, [](Vec2) { return 0; }) == near(1, 1e-12));
  CHECK(ig.error({}, {{30, 5}, {30, 5}}, [](Vec2) { return 0; }) == near(0.5, 1e-12));
  rebuild({facet({0, 5.05, 0}, {4, 5.05, 0}, {0, 9, 0})});
  CHECK(ig.error({}, {{0, 0}, {40, 90}}, [](Vec2 at) { return std::abs(at.y - 5.05) < 0.01 ? 0.7 : 0; }) ==
        0.7);
}

TEST_CASE("the checker takes the flaws of a database for no faults, if all of it sinks alike") {
  for (const unsigned seed : chosen_seeds(60)) {
    CAPTURE(seed);
    Dice dice(seed);
    const RandomDatabase database = any_database(dice);
    FakeIg ig(database.triangles, database.decks);
    std::vector<MeshTriangle> sunk;
    for (Triangle triangle : database.triangles) {
      for (Vertex& vertex : triangle.vertices) vertex.position.z -= 0.25;
      if (!ig.seams().left_alone(triangle.id)) sunk.push_back({triangle, triangle.id});
    }
    must(ig.apply()({{}, {}, sunk, {with_z(everywhere.min, -99), with_z(everywhere.max, 99)}}));
    CHECK(ig.faults().empty() != ig.seams().any_held());
    CHECK(ig.error({}, posts_around({}, around(database.centre, 3)), [](Vec2) { return -0.25; }) < 1e-6);
  }
}

}  // namespace
}  // namespace dtc::test
