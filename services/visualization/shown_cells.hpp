#pragma once

#include <deque>
#include <set>
#include <unordered_map>

#include "services/base/index_map.hpp"
#include "services/ground/lattice.hpp"
#include "services/visualization/sight.hpp"

namespace dtc {

/// The cells in which a view's mesh shows changes, and the queue of those whose faces are to be judged anew.
/// The eye's motion costs in proportion to the cells that it makes stale, however many there are in all.
class ShownCells {
 public:
  explicit ShownCells(const Grid& grid) : grid_(grid) {}

  /// The posts that are shown in a cell, or null.
  const PostBox* find(CellIndex cell) const;
  void show(CellIndex cell, const PostBox& posts);
  /// For a cell that is shown and not queued.
  void forget(CellIndex cell);

  /// Takes a new sight. If `eye_matters`, it queues the cells that were judged from too far away.
  void look(const Sight& sight, bool eye_matters);
  /// Passes over a cell that is not shown.
  void queue(CellIndex cell);
  void queue_all();
  bool has_queue() const { return !queue_.empty(); }
  /// Whether any cell has been queued since the last call.
  bool take_news() { return std::exchange(news_, false); }
  /// The first in the queue, which now counts as judged from the present eye.
  CellIndex take();

 private:
  struct Cell {
    PostBox posts;
    std::optional<Vec2> eye;  ///< When its faces were last judged.
    double due = 0;           ///< It is not stale until the eye has travelled further than this.
    bool queued = false;
  };

  void watch(CellIndex cell, Cell& known);
  void queue_in_order(std::vector<CellIndex> cells);

  Grid grid_;
  Sight sight_;
  double travelled_ = 0;     // By the eye, in m.
  bool lost_track_ = false;  // The eye has come or gone since the cells were last looked at.
  std::unordered_map<CellIndex, Cell, IndexHash> cells_;
  std::set<std::pair<double, CellIndex>> watched_;  // Those that are not queued, by `due`.
  std::deque<CellIndex> queue_;
  bool news_ = false;
};

}  // namespace dtc
