#include "services/visualization/horizon.hpp"

#include <utility>

#include "services/ground/post.hpp"

namespace dtc {
namespace {

constexpr double look_distance = 2;  ///< m that the eye moves from one look to the next.
/// A shown cell is hidden below this share of what would reveal it, so that none flickers.
constexpr double hysteresis = 0.7;

}  // namespace

double Horizon::unseen(CellIndex cell) const {
  return sight_.unseen(area_of(grid_, cell)) / height_unit;
}

double Horizon::peak() const {
  return peak_ * height_unit;
}

Horizon::Showing Horizon::note(CellIndex cell, std::int32_t peak) {
  Cell* found = cells_.find(cell);
  const bool is_new = !found;
  Cell& known = found ? *found : cells_.add(cell, {});
  if (!is_new && peak <= known.peak) return known.shown ? Showing::shown : Showing::hidden;
  known.peak = peak;
  if (known.shown) return Showing::shown;
  known.shown = peak >= unseen(cell);
  if (known.shown) return is_new ? Showing::shown : Showing::revealed;
  peak_ = std::max(peak_, peak);
  return Showing::hidden;
}

Horizon::Turns Horizon::look(const Sight& sight) {
  Turns turns;
  if (sight.growth() == sight_.growth() &&
      (sight.growth() == 0 || !sight.has_moved(sight_.eye(), look_distance)))
    return turns;
  sight_ = sight;
  peak_ = 0;
  cells_.for_each([&](CellIndex cell, Cell& known) {
    const bool shown = known.peak >= unseen(cell) * (known.shown ? hysteresis : 1);
    if (std::exchange(known.shown, shown) != shown) (shown ? turns.revealed : turns.hidden).push_back(cell);
    if (!shown) peak_ = std::max(peak_, known.peak);
  });
  return turns;
}

std::vector<CellIndex> Horizon::keep(const PostBox& posts) {
  std::vector<CellIndex> left;
  cells_.for_each([&](CellIndex cell, const Cell& /*known*/) {
    if (!contains(posts, posts_of(grid_, cell))) left.push_back(cell);
  });
  std::erase_if(left, [&](CellIndex cell) {
    const bool shown = cells_.find(cell)->shown;
    cells_.erase(cell);
    return !shown;
  });
  std::ranges::sort(left);
  return left;
}

}  // namespace dtc
