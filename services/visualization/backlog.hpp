#pragma once

#include "services/base/index_map.hpp"
#include "services/visualization/assessor.hpp"
#include "services/visualization/mailbox.hpp"

namespace dtc {

/// Mail that a view has collected and not yet taken in, nearest and worst first.
class Backlog {
 public:
  void add(CellIndex cell, Mail mail);
  /// Gives a place to the cells that have had mail or been passed over since the last call. Those that
  /// `go_first` chooses come before all others.
  void order(const Grid& grid, const Assessor& assessor, const std::function<bool(CellIndex)>& go_first);
  /// Has the next `order` place every cell anew.
  void forget_order() { stale_ = true; }

  bool has_next() const { return !order_.empty(); }
  CellIndex next() const { return order_.front().second; }
  float priority() const { return order_.front().first; }
  /// Leaves the next cell for a later pick-up.
  void pass_over();
  /// Takes the next cell's mail, or as much as one step should.
  Mail take();

  bool holds(CellIndex cell) const { return cells_.find(cell) != nullptr; }
  /// In m: the furthest that the ground may have moved where mail waits.
  double moved() const { return moves_.empty() ? 0 : moves_.rbegin()->first; }

 private:
  struct Entry {
    Mail mail;
    double moved = 0;
    std::optional<float> priority;  ///< Of its place in the order, if it has one.
  };

  void uncount(double moved);
  void skip_outdated();

  IndexMap<CellIndex, Entry> cells_;
  // A heap. A place is out of date if its entry has another.
  std::vector<std::pair<float, CellIndex>> order_;
  std::vector<CellIndex> unplaced_;
  bool stale_ = false;
  std::map<double, std::size_t> moves_;  // The number of entries with each `moved`.
};

/// In m: the furthest that the ground may have moved.
double moved(const ChangedPosts& posts);

}  // namespace dtc
