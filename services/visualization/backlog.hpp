#pragma once

#include "services/visualization/assessor.hpp"
#include "services/visualization/mailbox.hpp"

namespace dtc {

/// Mail that a view has collected and not yet taken in, nearest and worst first.
class Backlog {
 public:
  void add(CellIndex cell, Mail mail);
  /// Puts all cells in order, those that were passed over too. Those that `go_first` chooses come before all
  /// others.
  void order(const Grid& grid, const Assessor& assessor, const std::function<bool(CellIndex)>& go_first);

  bool has_next() const { return !order_.empty(); }
  CellIndex next() const { return order_.front().second; }
  float priority() const { return order_.front().first; }
  /// Leaves the next cell for a later pick-up.
  void pass_over();
  /// Takes the next cell's mail, or as much as one step should.
  Mail take();

  bool holds(CellIndex cell) const { return cells_.contains(cell); }
  /// In m: the furthest that the ground may have moved where mail waits.
  double moved() const;

 private:
  struct Entry {
    Mail mail;
    double moved = 0;
  };

  std::map<CellIndex, Entry> cells_;
  std::vector<std::pair<float, CellIndex>> order_;  // A heap.
};

/// In m: the furthest that the ground may have moved.
double moved(const ChangedPosts& posts);

}  // namespace dtc
