#include "services/visualization/backlog.hpp"

namespace dtc {

double moved(const ChangedPosts& posts) {
  return std::min(posts.moved, 2 * posts.peak) * height_unit;
}

void Backlog::add(CellIndex cell, Mail mail) {
  Entry& entry = cells_[cell];
  entry.mail.add(std::move(mail));
  for (const ChangedPosts& posts : entry.mail.changed) entry.moved = std::max(entry.moved, dtc::moved(posts));
}

void Backlog::order(const Grid& grid, const Assessor& assessor,
                    const std::function<bool(CellIndex)>& go_first) {
  constexpr float first = Assessor::urgent / 100;
  order_.clear();
  for (const auto& [cell, entry] : cells_)
    order_.emplace_back(go_first(cell) ? first : assessor.weigh(entry.moved, area_of(grid, cell)), cell);
  std::make_heap(order_.begin(), order_.end());
}

void Backlog::pass_over() {
  std::pop_heap(order_.begin(), order_.end());
  order_.pop_back();
}

Mail Backlog::take() {
  constexpr std::size_t most_tiles = 64;
  const auto entry = cells_.find(next());
  std::vector<ChangedPosts>& changed = entry->second.mail.changed;
  if (changed.size() > most_tiles) {
    Mail part{{changed.end() - most_tiles, changed.end()}};
    changed.resize(changed.size() - most_tiles);
    return part;
  }
  pass_over();
  return std::move(cells_.extract(entry).mapped().mail);
}

double Backlog::moved() const {
  double most = 0;
  for (const auto& entry : cells_) most = std::max(most, entry.second.moved);
  return most;
}

}  // namespace dtc
