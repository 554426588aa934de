#include "services/visualization/shown_cells.hpp"

#include <map>
#include <set>

#include "tests/support/checks.hpp"
#include "tests/support/dice.hpp"

namespace dtc::test {
namespace {

/// Each cell, and the eye from which it was last judged.
using Judged = std::map<CellIndex, std::optional<Vec2>>;

std::set<CellIndex> stale_by_scan(const Judged& judged, const Sight& sight) {
  std::set<CellIndex> stale;
  for (const auto& [cell, from] : judged) {
    if (sight.is_stale(from, area_of(Grid{}, cell))) stale.insert(cell);
  }
  return stale;
}

std::set<CellIndex> take_all(ShownCells& shown) {
  std::set<CellIndex> taken;
  while (shown.has_queue()) REQUIRE(taken.insert(shown.take()).second);
  return taken;
}

std::optional<Vec2> wander(Dice& dice, std::optional<Vec2> eye) {
  if (dice.one_in(100)) return std::nullopt;
  if (!eye || dice.one_in(50)) return Vec2{dice(0, 300), dice(0, 300)};
  return *eye + Vec2{dice(0.1, 0.9), dice(-0.7, 0.7)};
}

TEST_CASE("a wandering eye queues the very cells that a scan of them all finds stale") {
  for (unsigned seed = 0; seed < seeds(10); ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    ShownCells shown{Grid{}};
    Judged judged;
    std::optional<Vec2> eye;
    std::size_t queued = 0;
    for (int pick_up = 0; pick_up < 600; ++pick_up) {
      eye = wander(dice, eye);
      const Sight sight({}, eye);
      const bool eye_matters = pick_up % 100 < 80;
      shown.look(sight, eye_matters);
      const std::set<CellIndex> taken = take_all(shown);
      REQUIRE(taken == (eye_matters ? stale_by_scan(judged, sight) : std::set<CellIndex>{}));
      for (const CellIndex cell : taken) judged[cell] = eye;
      queued += taken.size();

      const CellIndex cell{static_cast<std::int32_t>(dice(0, 20)), static_cast<std::int32_t>(dice(0, 20))};
      if (judged.try_emplace(cell, eye).second) {
        shown.show(cell, posts_of(Grid{}, cell));
      } else {
        shown.forget(cell);
        judged.erase(cell);
      }
    }
    CHECK(queued > 1000);
  }
}

}  // namespace
}  // namespace dtc::test
