#include "services/visualization/shown_cells.hpp"

namespace dtc {

const PostBox* ShownCells::find(CellIndex cell) const {
  const auto known = cells_.find(cell);
  return known == cells_.end() ? nullptr : &known->second.posts;
}

void ShownCells::watch(CellIndex cell, Cell& known) {
  known.due = travelled_ + sight_.leeway(known.eye, area_of(grid_, cell));
  watched_.emplace(known.due, cell);
}

void ShownCells::show(CellIndex cell, const PostBox& posts) {
  const auto [at, is_new] = cells_.try_emplace(cell, Cell{.eye = sight_.eye()});
  at->second.posts = joined(at->second.posts, posts);
  if (is_new) watch(cell, at->second);
}

void ShownCells::forget(CellIndex cell) {
  watched_.erase({cells_.extract(cell).mapped().due, cell});
}

void ShownCells::look(const Sight& sight, bool eye_matters) {
  const std::optional<Vec2> before = std::exchange(sight_, sight).eye();
  if (before == sight.eye()) return;
  if (before && sight.eye()) {
    travelled_ += length(*sight.eye() - *before);
  } else {
    lost_track_ = true;
  }
  if (!eye_matters) return;
  const double until = std::exchange(lost_track_, false) ? infinity : travelled_;
  std::vector<CellIndex> due;
  while (!watched_.empty() && watched_.begin()->first <= until)
    due.push_back(watched_.extract(watched_.begin()).value().second);
  std::erase_if(due, [&](CellIndex cell) {
    Cell& known = cells_.at(cell);
    if (sight.is_stale(known.eye, area_of(grid_, cell))) return false;
    watch(cell, known);
    return true;
  });
  queue_in_order(std::move(due));
}

void ShownCells::queue(CellIndex cell) {
  const auto known = cells_.find(cell);
  if (known == cells_.end()) return;
  news_ = true;
  if (std::exchange(known->second.queued, true)) return;
  watched_.erase({known->second.due, cell});
  queue_.push_back(cell);
}

void ShownCells::queue_in_order(std::vector<CellIndex> cells) {
  std::ranges::sort(cells);
  for (const CellIndex cell : cells) queue(cell);
}

void ShownCells::queue_all() {
  std::vector<CellIndex> all;
  all.reserve(cells_.size());
  for (const auto& entry : cells_) all.push_back(entry.first);
  queue_in_order(std::move(all));
}

CellIndex ShownCells::take() {
  const CellIndex cell = queue_.front();
  queue_.pop_front();
  Cell& known = cells_.at(cell);
  known = {known.posts, sight_.eye()};
  watch(cell, known);
  return cell;
}

}  // namespace dtc
