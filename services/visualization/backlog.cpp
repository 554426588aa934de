#include "services/visualization/backlog.hpp"

namespace dtc {

double moved(const ChangedPosts& posts) {
  return std::min(posts.moved, 2 * posts.peak) * height_unit;
}

void Backlog::uncount(double moved) {
  const auto count = moves_.find(moved);
  if (--count->second == 0) moves_.erase(count);
}

void Backlog::add(CellIndex cell, Mail mail) {
  Entry* found = cells_.find(cell);
  const bool is_new = !found;
  Entry& entry = found ? *found : cells_.add(cell, {});
  const double before = entry.moved;
  entry.mail.add(std::move(mail));
  for (const ChangedPosts& posts : entry.mail.changed) entry.moved = std::max(entry.moved, dtc::moved(posts));
  if (is_new || entry.moved != before) {
    if (!is_new) uncount(before);
    ++moves_[entry.moved];
  }
  unplaced_.push_back(cell);
}

void Backlog::order(const Grid& grid, const Assessor& assessor,
                    const std::function<bool(CellIndex)>& go_first) {
  const auto place = [&](CellIndex cell, Entry& entry) {
    constexpr float first = Assessor::urgent / 100;
    entry.priority = go_first(cell) ? first : assessor.weigh(entry.moved, area_of(grid, cell));
    order_.emplace_back(*entry.priority, cell);
  };
  if (std::exchange(stale_, false) || order_.size() > 2 * cells_.size()) {
    order_.clear();
    cells_.for_each(place);
    std::make_heap(order_.begin(), order_.end());
  } else {
    for (const CellIndex cell : unplaced_) {
      place(cell, *cells_.find(cell));
      std::push_heap(order_.begin(), order_.end());
    }
    skip_outdated();
  }
  unplaced_.clear();
}

void Backlog::skip_outdated() {
  for (; has_next(); order_.pop_back()) {
    const Entry* entry = cells_.find(next());
    if (entry && entry->priority == priority()) return;
    std::pop_heap(order_.begin(), order_.end());
  }
}

void Backlog::pass_over() {
  unplaced_.push_back(next());
  cells_.find(next())->priority.reset();
  skip_outdated();
}

Mail Backlog::take() {
  constexpr std::size_t most_tiles = 64;
  Entry& entry = *cells_.find(next());
  std::vector<ChangedPosts>& changed = entry.mail.changed;
  if (changed.size() > most_tiles) {
    Mail part{{changed.end() - most_tiles, changed.end()}};
    changed.resize(changed.size() - most_tiles);
    return part;
  }
  Entry taken = std::move(entry);
  cells_.erase(next());
  uncount(taken.moved);
  skip_outdated();
  return std::move(taken.mail);
}

}  // namespace dtc
