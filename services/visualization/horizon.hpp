#pragma once

#include <vector>

#include "services/base/index_map.hpp"
#include "services/ground/lattice.hpp"
#include "services/visualization/sight.hpp"

namespace dtc {

/// Which of a view's changed cells are hidden: all their changes are too small to be seen from the eye. The
/// view hears nothing of those, so its cost follows what can be seen, and not its region.
class Horizon {
 public:
  explicit Horizon(const Grid& grid) : grid_(grid) {}

  enum class Showing : std::uint8_t {
    hidden,
    shown,
    revealed,  ///< By this change. The view has missed the earlier ones.
  };
  /// Hears that a change in a cell reaches `peak` height units.
  Showing note(CellIndex cell, std::int32_t peak);

  struct Turns {
    std::vector<CellIndex> revealed;
    std::vector<CellIndex> hidden;
  };
  /// Judges the cells anew, if the sight differs enough from the last.
  Turns look(const Sight& sight);
  /// Forgets the cells outside these posts, and returns those of them that were shown.
  std::vector<CellIndex> keep(const PostBox& posts);

  /// In m: no hidden change is larger.
  double peak() const;

 private:
  struct Cell {
    std::int32_t peak = 0;
    bool shown = false;
  };

  /// In height units.
  double unseen(CellIndex cell) const;

  Grid grid_;
  Sight sight_;
  IndexMap<CellIndex, Cell> cells_;
  std::int32_t peak_ = 0;
};

}  // namespace dtc
