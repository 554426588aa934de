// DTC_TEST_SEED=N runs one seed, and DTC_TEST_SEEDS=N the first N.

#include "tests/support/checks.hpp"
#include "tests/support/studio.hpp"

namespace dtc::test {
namespace {

/// One seed's database, and a random life on it. The studio checks each delta.
class Trial {
 public:
  Trial(unsigned seed, const Triangulate& triangulate)
      : dice_(seed),
        database_(any_database(dice_)),
        studio_(database_, {}, {dice_.one_of({0.1, 0.1, 0.25}), dice_.one_in(2) ? 128 : 32}) {
    studio_.view().set(triangulate);
  }

  /// The first fault, if any.
  std::string run() {
    try {
      play();
      return "";
    } catch (const std::exception& fault) {
      return database_.description + "; " + stage_ + ": " + fault.what();
    }
  }

 private:
  static constexpr int enough = 10;

  static void require(bool holds, const std::string& otherwise) {
    if (!holds) throw std::logic_error(otherwise);
  }

  void play() {
    for (int round = 0; round < 5; ++round) {
      stage_ = "round " + std::to_string(round);
      if (round == 0 || dice_.one_in(2)) set_any_budgets();
      if (dice_.one_in(3)) studio_.set_eye(any_place());
      if (dice_.one_in(5)) studio_.set_region(dice_.one_in(3) ? everywhere : around(any_place(), 2));
      do {
        edit();
      } while (dice_.one_in(2));
      // Without the ground around it, a wall or deck is another thing.
      if (dice_.one_in(4) && !database_.structures) page();
      pick_up(4);
      if (dice_.one_in(3)) idle(3);
    }
    check_error_with_budgets_lifted();
    stage_ = "restored";
    studio_.restore();
    pick_up(enough);
    idle(enough);
    require(studio_.ig().pristine(), "the originals are not back");
  }

  Vec2 any_place() { return database_.centre + Vec2{dice_(-1, 1), dice_(-1, 1)} * database_.reach; }

  std::size_t any_count(double most) {
    if (dice_.one_in(2)) return unlimited;
    return dice_.one_in(5) ? 0 : static_cast<std::size_t>(std::pow(most, dice_(0, 1)));
  }

  void set_any_budgets() {
    studio_.set_budgets({dice_.one_of({0.005, 0.02, 0.1}), dice_.one_of({0, 0, 0.02}), any_count(400),
                         any_count(1500),
                         dice_.one_of({0, 10 * Studio::tick, 100 * Studio::tick, infinity, infinity})});
  }

  void edit() {
    const Vec2 at = any_place();
    const double size = dice_(0.3, 2);
    const double depth = dice_(-0.5, 1.2);
    const Vec2 across = dice_.one_in(2) ? Vec2{0, 1} : Vec2{0.6, 0.8};
    if (dice_.one_in(3)) {
      studio_.bowl(at, size, depth);
    } else if (dice_.one_in(2)) {
      studio_.edit(around(at, 1.5 * size), [&](double x, double y) {
        return std::abs(dot(Vec2{x, y} - at, across)) < 0.2 ? -depth : 0;
      });
    } else if (dice_.one_in(2)) {
      studio_.edit(around(at, size / 4), [&](double /*x*/, double /*y*/) { return dice_(-0.2, 0.2); });
    } else {
      studio_.edit(around(at, 1.5 * size), flat);
    }
  }

  void page() {
    const auto count = static_cast<double>(database_.triangles.size());
    const auto first = static_cast<TriangleId>(dice_(0, count));
    const Page page{everywhere, first, first + static_cast<TriangleId>(dice_(0, count / 2))};
    const std::vector<Triangle> tile = studio_.page_out(page);
    if (dice_.one_in(2)) edit();
    if (dice_.one_in(2)) pick_up(2);
    studio_.page_in(page, tile);
  }

  /// Stops early when finished. An edit may well fall into a hole, or beside the database.
  PickUp pick_up(int most) {
    PickUp last{.unfinished = true};
    for (int i = 0; i < most && last.unfinished; ++i) {
      const Result<PickUp> done = studio_.pick_up();
      if (!done.is(ErrorCode::no_ground)) last = sure(done);
    }
    return last;
  }

  void idle(int most) {
    studio_.wait(Budgets{}.idle_time + 0.1);
    pick_up(most);
  }

  void check_error_with_budgets_lifted() {
    stage_ = "budgets lifted";
    const double max_error = dice_.one_of({0.005, 0.02, 0.1});
    // Within three welds of a loose corner, the mesh has no vertex but that corner.
    const double play = database_.loose ? studio_.steepest() * 3 * ViewSettings{}.weld : 0;
    studio_.set_budgets({.max_error = max_error});
    studio_.set_region(everywhere);
    const PickUp done = pick_up(enough);
    const auto check_excess = [&] {
      const double excess = studio_.excess();
      require(excess <= play, "the error is " + std::to_string(excess) + " m too large");
    };
    require(!done.unfinished, "the pick-up is unfinished");
    check_excess();
    require(
        done.error <= max_error + play + error_slack || done.waiting > 0 || studio_.ig().seams().any_held(),
        "an error of " + std::to_string(done.error) + " m is reported");
    stage_ = "budgets lifted, idle";
    idle(enough);
    check_excess();
  }

  Dice dice_;
  RandomDatabase database_;
  Studio studio_;
  std::string stage_;
};

TEST_CASE("on any database, after any edits and under any budgets, each delta leaves a whole mesh") {
  for (const NamedMesher& mesher : meshers()) {
    SUBCASE(mesher.name.c_str()) {
      for (const unsigned seed : chosen_seeds(60)) {
        CAPTURE(seed);
        const std::string fault = Trial(seed, mesher.triangulate).run();
        CHECK(fault == "");
      }
    }
  }
}

}  // namespace
}  // namespace dtc::test
