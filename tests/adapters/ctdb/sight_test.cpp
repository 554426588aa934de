#include "tests/adapters/ctdb/stores.hpp"
#include "tests/support/databases.hpp"

namespace dtc::test {
namespace {

/// The least height of a line over a core's ground, at every 2 cm, until it is plainly under.
double least_clearance(const Core& core, const Vec3& from, const Vec3& to, double plainly) {
  const auto steps = static_cast<std::size_t>(length(plan(to - from)) / 0.02) + 1;
  const Vec3 step = (to - from) * (1 / static_cast<double>(steps));
  constexpr std::size_t batch = 128;
  Vec2 places[batch];
  double heights[batch];
  double least = infinity;
  for (std::size_t first = 0; first <= steps && least > -plainly; first += batch) {
    const std::size_t count = std::min(batch, steps + 1 - first);
    for (std::size_t i = 0; i < count; ++i) {
      const auto n = static_cast<double>(first + i);
      places[i] = {from.x + n * step.x, from.y + n * step.y};
    }
    sure(core.heights({places, count}, {heights, count}));
    for (std::size_t i = 0; i < count; ++i) {
      const double clearance = from.z + static_cast<double>(first + i) * step.z - heights[i];
      if (clearance < least) least = clearance;
    }
  }
  return least;
}

double exposure(const Handle& store, dtc_vec3 eye, dtc_vec3 foot) {
  double share = -1;
  ok(dtc_ctdb_exposure(store.get(), eye, foot, 3.6, 2.4, &share));
  return share;
}

}  // namespace

TEST_CASE("intervisibility agrees with a walk over the core's ground on 10,000 random rays") {
  // The walk sees the posts' own surface, and the store a mesh of it.
  constexpr double grazing = 0.05;
  const auto knolls = [](double x, double y) { return 200 + 1.2 * std::sin(x / 4) * std::cos(y / 5); };
  for (const bool on_posts : {true, false}) {
    CAPTURE(on_posts);
    Joined joined(on_posts ? store_of(knolls, 30, 2.5)
                           : store_of(lattice({-30, -30}, 2.5, 24, 24, knolls), around({}, 30)));
    Dice dice(2 * chosen_seeds(1)[0] + (on_posts ? 1 : 2));
    for (int edit = 0; edit < 12; ++edit) {
      edit_at_random(joined.core, dice);
      joined.catch_up();
    }
    const auto any_place = [&](double x) {
      const Vec2 at{x, dice(-15, 15)};
      // Above the posts around it, since an eye against a cliff would graze that.
      const std::vector<Vec2> posts = posts_in(around(at, 0.1));
      std::vector<double> heights(posts.size());
      sure(joined.core.heights(posts, heights));
      return with_z(at, std::ranges::max(heights) + dice(0.1, 1.3));
    };
    int clear = 0, blocked = 0, grazed = 0, wrong = 0, misplaced = 0;
    while (clear + blocked < 5000) {
      const Vec3 from = any_place(dice(-15, 15));
      const Vec3 to = any_place(dice.one_in(20) ? from.x : dice(-15, 15));
      const double clearance = least_clearance(joined.core, from, to, grazing);
      if (std::abs(clearance) < grazing) {
        ++grazed;
        continue;
      }
      ++(clearance > 0 ? clear : blocked);
      const dtc_ctdb_sight found = sight(joined.store, from, to);
      if (found.visibility != (clearance > 0 ? 1 : 0)) {
        ++wrong;
        MESSAGE("the walk clears by ", clearance, " m; where the store's line ends, its mesh is off by ",
                found.end.z - sure(joined.core.height({found.end.x, found.end.y})), " m");
      }
      if (found.blocked &&
          std::abs(found.end.z - elevation(joined.store, {found.end.x, found.end.y})) > 0.001)
        ++misplaced;
    }
    MESSAGE(clear, " clear, ", blocked, " blocked, ", grazed, " grazing");
    CHECK(wrong == 0);
    CHECK(misplaced == 0);
    CHECK(std::min(clear, blocked) > 1000);
    CHECK(grazed < 500);
  }
}

TEST_CASE("a berm hides a tank, and a lower one leaves it hull-down") {
  Joined joined(store_of(level_ground, 600, 30));
  const dtc_vec3 eye{-500, 0, 2.4};
  const dtc_vec3 tank{12, 0, 0};
  CHECK(exposure(joined.store, eye, tank) == 1);
  SUBCASE("3 m") {
    must(joined.core.order(Berm{{0, 6}, {0, -6}, 3}));
    joined.catch_up();
    CHECK(exposure(joined.store, eye, tank) == 0);
    const dtc_ctdb_sight turret = sight(joined.store, {-500, 0, 2.4}, {12, 0, 2.4});
    CHECK(turret.blocked == DTC_CTDB_BLOCKED_BY_TERRAIN);
    CHECK(turret.end.x == near(-1, 1));
    CHECK(exposure(joined.store, {-500, 0, 400}, tank) == 1);
  }
  SUBCASE("1.5 m") {
    must(joined.core.order(Berm{{0, 6}, {0, -6}, 1.5}));
    joined.catch_up();
    CHECK(exposure(joined.store, eye, tank) == near((2.4 - 1.5) / 2.4, 0.1));
  }
}

TEST_CASE("a cut opens a line that the posts blocked") {
  Joined joined(store_of([](double x, double) { return x == 0 ? 1 : 0; }, 12, 3));
  CHECK(sight(joined.store, {-9, 0, 0.6}, {9, 0, 0.6}).end.x == near(-1.2, 0.01));
  must(joined.core.order(Trench{{-4, 0}, {4, 0}, 3, 0.9}));
  joined.catch_up();
  CHECK(sight(joined.store, {-9, 0, 0.6}, {9, 0, 0.6}).visibility == 1);
}

TEST_CASE("lines that are upright, of no length, underground or outside have answers") {
  const Handle store = store_of([](double x, double) { return std::abs(x) < 1 ? 5 : 0; }, 30, 10);
  CHECK(sight(store, {15, 5, 100}, {15, 5, 0}).visibility == 1);
  CHECK(sight(store, {15, 5, 100}, {15, 5, -9}).end.z == near(0, 1e-9));
  CHECK(sight(store, {15, 5, 1}, {15, 5, 1}).visibility == 1);
  CHECK(sight(store, {15, 5, -1}, {25, 5, 9}).end.x == 15);
  CHECK(sight(store, {12, 0, 0}, {28, 9, 0}).visibility == 1);
  CHECK(sight(store, {-10, 0, 0}, {10, 0, 0}).visibility == 0);
  CHECK(sight(store, {-1e9, 0, 4}, {1e9, 0, 4}).end.x == near(-2, 0.01));
  CHECK(sight(store, {-99, 0, -4}, {99, 0, -4}).end.x == near(-30, 1e-6));
  CHECK(sight(store, {-99, 40, -4}, {99, 40, -4}).visibility == 1);
}

TEST_CASE("a deck and a wall block what crosses them, and nothing else") {
  Database database;
  database.add(lattice({-20, -20}, 40, 1, 1, level_ground));
  database.add(lattice({-3, -3}, 6, 1, 1, [](double, double) { return 5; }));
  database.add(wall({10, -2, 0}, {10, 2, 0}, 3));
  const Handle store = store_of(database.triangles, around({}, 20));
  CHECK(sight(store, {0, -9, 2}, {0, 9, 2}).visibility == 1);
  CHECK(sight(store, {1, 0, 9}, {0, 0, 1}).end.z == near(5, 1e-6));
  CHECK(sight(store, {0, 0, 2}, {15, 0, 2}).end.x == near(10, 1e-6));
  CHECK(sight(store, {0, 0, 4}, {15, 0, 4}).visibility == 1);
}

}  // namespace dtc::test
