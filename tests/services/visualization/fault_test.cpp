#include "tests/support/checks.hpp"
#include "tests/support/studio.hpp"

namespace dtc::test {
namespace {

/// A bowl in cell (0, 0), and a place in cell (3, 0), for which the IG's supply may be spoilt.
struct Spoilt : Studio {
  static constexpr Vec2 good{6, 6};
  static constexpr Vec2 bad{45, 6};
  using Spoil = std::function<Status(std::vector<Triangle>&)>;

  Spoil spoil;
  int asked = 0;

  Spoilt() : Studio(lattice({-2, -2}, 4, 14, 4, hills), {.budgets = {.idle_time = infinity}, .max_wait = 3}) {
    view().set(SupplyTriangles([this](const Box2& area, std::vector<Triangle>& triangles) {
      sure(supply()(area, triangles));
      if (area.max.x < 30 || !spoil) return Status{};
      ++asked;
      return spoil(triangles);
    }));
    bowl(good, 2, 1);
  }

  /// Picks up, and expects an error for that cell alone.
  void check_reported(ErrorCode code, std::string_view cause) {
    const std::size_t before = log().size();
    const Result<PickUp> done = pick_up();
    check_error(done, code, "cell (3, 0)");
    check_error(done, code, cause);
    CHECK(log().size() == before + 1);
    CHECK(error(around(good, 4)) <= 0.02 + error_slack);
  }

  void check_waits_in_silence() {
    const int before = asked;
    CHECK(must(pick_up()).waiting == 1);
    CHECK(asked > before);
  }

  void check_mended() {
    spoil = nullptr;
    const PickUp done = finish();
    CHECK(done.waiting == 0);
    CHECK(done.error <= 0.02 + error_slack);
  }
};

Status with_nan(std::vector<Triangle>& triangles) {
  for (Triangle& triangle : triangles) triangle.vertices[1].position.z = no_height;
  return {};
}

Status with_one_id(std::vector<Triangle>& triangles) {
  for (Triangle& triangle : triangles) triangle.id = 777;
  return {};
}

Status throwing(std::vector<Triangle>& /*triangles*/) {
  throw std::runtime_error("disk on fire");
}

TEST_CASE_FIXTURE(Spoilt, "nonsense for one cell is an error once for each cause, while the others go on") {
  bowl(bad, 2, 1);
  for (const auto& [how, cause] :
       {std::pair{&with_nan, "finite"}, {&with_one_id, "777"}, {&throwing, "disk on fire"}}) {
    spoil = how;
    check_reported(ErrorCode::command_failed, cause);
    check_waits_in_silence();
    check_waits_in_silence();
  }
  check_mended();
}

TEST_CASE_FIXTURE(Spoilt, "an id that a triangle in another cell has already is an error") {
  finish();
  const TriangleId taken = ig().drawn().rbegin()->second.parent;
  spoil = [&](std::vector<Triangle>& triangles) {
    const auto under = std::ranges::find_if(
        triangles, [](const Triangle& each) { return overlap(bounds(each), around(bad, 0)); });
    if (under != triangles.end()) under->id = taken;
    return Status{};
  };
  bowl(bad, 2, 1);
  check_reported(ErrorCode::command_failed, std::to_string(taken));
  check_waits_in_silence();
  check_mended();
}

TEST_CASE_FIXTURE(Spoilt,
                  "a supply that is pending waits, and is an error once when it has waited too long") {
  bowl(bad, 2, 1);
  spoil = [](auto& /*triangles*/) { return pending(); };
  check_waits_in_silence();
  CHECK(error(around(good, 4)) <= 0.02 + error_slack);
  wait(2.9);
  check_waits_in_silence();
  wait(0.2);
  check_reported(ErrorCode::pending, "max_wait");
  wait(10);
  check_waits_in_silence();
  check_mended();
}

TEST_CASE_FIXTURE(Spoilt, "a changed cell with no triangles is an error once, which paging in mends") {
  const Page tile{{{34, -2}, {54, 14}}};
  const std::vector<Triangle> triangles = ig().unload(tile);  // Without a word to the view.
  bowl(bad, 2, 1);
  check_reported(ErrorCode::no_ground, "");
  must(pick_up());
  page_in(tile, triangles);
  check_mended();
}

TEST_CASE("changes that the IG failed to take are offered again, with those that came since") {
  Studio studio(lattice({-6, -6}, 3, 4, 4, hills));
  studio.bowl({0.4, 0.3}, 2, 1);
  studio.finish();
  SUBCASE("apply delta") {
    studio.view().set(ApplyDelta([](const Delta& /*delta*/) { throw std::runtime_error("out of order"); }));
  }
  SUBCASE("choose material") {
    studio.view().set(ChooseMaterial([calls = 0](const Triangle& /*triangle*/, Surface& /*surface*/) mutable {
      if (++calls > 5) throw std::runtime_error("out of order");
    }));
  }
  for (const double x : {1.0, -2.0}) {
    studio.bowl({x, -0.3}, 2, 0.7);
    check_error(studio.pick_up(), ErrorCode::command_failed, "out of order");
  }
  CHECK(studio.ig().deltas() == 1);
  studio.bowl({0, 3}, 1, 0.5);
  studio.view().set(studio.apply());
  studio.view().set(ChooseMaterial{});
  CHECK(studio.finish().error <= 0.02 + error_slack);
}

/// The default mesher, until a count runs out.
class FailingMesher final : public Mesher {
 public:
  FailingMesher(const std::array<Vec2, 3>& corners, int& steps) : steps_(steps) {
    sure(default_mesher()(corners, inner_));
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

struct Wearing : Studio {
  int steps = 0;  ///< Until a mesher throws.

  Wearing() : Studio(lattice({-6, -6}, 3, 4, 4, hills)) {
    view().set(Triangulate([this](const std::array<Vec2, 3>& corners, std::unique_ptr<Mesher>& mesher) {
      mesher = std::make_unique<FailingMesher>(corners, steps);
    }));
  }
};

TEST_CASE(
    "a host's mesher that throws at any step sends no broken delta, and the next pick-up mends the mesh") {
  for (int failing = 1; failing < 200; failing += 7) {
    CAPTURE(failing);
    Wearing studio;
    studio.bowl({0.4, 0.3}, 2, 1);
    must(studio.pick_up());
    studio.bowl({1, -0.3}, 2, 0.7);
    studio.steps = failing;
    check_error(studio.pick_up(), ErrorCode::command_failed, "'triangulate' command threw: worn out");
    CHECK(studio.ig().deltas() == 1);
    must(studio.pick_up());
    CHECK(studio.ig().faults() == "");
    CHECK(studio.excess() <= 0);
  }
}

TEST_CASE("a mesher that throws while triangles are taken away loses nothing") {
  std::function<void(Studio&)> take_away;
  SUBCASE("shedding") {
    take_away = [](Studio& studio) { studio.wait(2); };
  }
  SUBCASE("a lowered budget") {
    take_away = [](Studio& studio) { studio.set_budgets({.max_cell_triangles = 12, .max_triangles = 30}); };
  }
  SUBCASE("paging") {
    take_away = [](Studio& studio) {
      const Page east{{{0, -6}, {6, 6}}};
      studio.page_in(east, studio.page_out(east));
    };
  }
  SUBCASE("a region that leaves") {
    take_away = [](Studio& studio) { studio.set_region(around({6, 6}, 1)); };
  }
  for (const int failing : {1, 2, 3, 5, 8, 13, 21, 34, 55}) {
    CAPTURE(failing);
    Wearing studio;
    studio.bowl({0.4, 0.3}, 1.5, 0.6);
    studio.finish();
    take_away(studio);
    studio.steps = failing;
    check_error(studio.pick_up(), ErrorCode::command_failed, "worn out");
    studio.finish();
    studio.set_budgets({});
    studio.finish();
    CHECK(studio.excess() <= 0);
    studio.restore();
    studio.rest();
    CHECK(studio.ig().pristine());
  }
}

}  // namespace
}  // namespace dtc::test
