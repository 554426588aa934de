#include "services/visualization/backlog.hpp"

#include <map>
#include <set>

#include "tests/support/checks.hpp"
#include "tests/support/dice.hpp"

namespace dtc::test {
namespace {

/// A backlog, beside a plain list of how far each cell's ground has moved.
struct Desk {
  Grid grid;
  Mesh mesh{grid, 0.001, 1};
  Assessor assessor{mesh};
  Backlog backlog;
  std::map<CellIndex, std::int32_t> waiting;
  Vec2 eye;

  void look_from(Vec2 at) {
    eye = at;
    assessor.set_sight({{}, eye});
    backlog.forget_order();
  }

  void file(CellIndex cell, std::int32_t moved) {
    const PostIndex post = posts_of(grid, cell).min;
    backlog.add(cell, {{{{post, post}, moved, 100'000}}});
    waiting[cell] += moved;
  }

  double urgency(CellIndex cell) const {
    return waiting.at(cell) / Sight({}, eye).distance(area_of(grid, cell));
  }

  void check(const std::set<CellIndex>& passed) const {
    double most_urgent = 0;
    std::int32_t furthest = 0;
    for (const auto& [cell, moved] : waiting) {
      furthest = std::max(furthest, moved);
      if (!passed.contains(cell)) most_urgent = std::max(most_urgent, urgency(cell));
    }
    REQUIRE(backlog.moved() == furthest * height_unit);
    REQUIRE(backlog.has_next() == (passed.size() < waiting.size()));
    if (!backlog.has_next()) return;
    REQUIRE(!passed.contains(backlog.next()));
    REQUIRE(urgency(backlog.next()) >= most_urgent * (1 - 1e-6));
  }
};

TEST_CASE("mail that waits over many pick-ups is taken worst and nearest first, and none is lost") {
  for (unsigned seed = 0; seed < seeds(10); ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    const auto whole = [&](double low, double high) { return static_cast<std::int32_t>(dice(low, high)); };
    Desk desk;
    for (int pick_up = 0; pick_up < 200; ++pick_up) {
      if (pick_up % 40 == 0) desk.look_from({dice(0, 80), dice(0, 80)});
      for (int left = whole(0, 9); left > 0; --left) desk.file({whole(0, 6), whole(0, 6)}, whole(0, 4) * 10);
      desk.backlog.order(desk.grid, desk.assessor, [](CellIndex /*cell*/) { return false; });
      std::set<CellIndex> passed;
      desk.check(passed);
      for (int steps = dice.one_in(30) ? 100 : whole(0, 5); steps > 0 && desk.backlog.has_next(); --steps) {
        const CellIndex cell = desk.backlog.next();
        if (dice.one_in(3)) {
          desk.backlog.pass_over();
          passed.insert(cell);
        } else {
          REQUIRE(desk.backlog.take().changed.at(0).moved == desk.waiting.extract(cell).mapped());
        }
        desk.check(passed);
      }
    }
  }
}

}  // namespace
}  // namespace dtc::test
