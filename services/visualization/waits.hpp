#pragma once

#include <map>
#include <utility>

#include "services/ground/lattice.hpp"

namespace dtc {

inline Error in_cell(CellIndex cell, const Error& error) {
  return fail(error.code, {"cell (", cell.x, ", ", cell.y, "): ", error.message});
}

/// The cells for which a supply command has yet to give a usable answer.
class Waits {
 public:
  explicit Waits(double max_wait) : max_wait_(max_wait) {}

  /// Notes an answer at the simulated time `now`. Fails, naming the cell, if it is an error or overdue; but
  /// only once in a row for one cause, so that one bad cell does not hide every pick-up's result.
  Status note(CellIndex cell, Status answer, double now) {
    if (answer) {
      forget(cell);
      return {};
    }
    Wait& wait = waits_.try_emplace(cell, Wait{now}).first->second;
    wait.turn = ++turns_;
    if (answer.is(ErrorCode::pending)) {
      if (now - wait.since <= max_wait_) return {};
      answer = fail(ErrorCode::pending,
                    {"a supply command has been pending for longer than max_wait, ", max_wait_, " s"});
    }
    if (std::exchange(wait.reported, answer.error().message) == answer.error().message) return {};
    return in_cell(cell, answer.error());
  }
  void forget(CellIndex cell) { waits_.erase(cell); }

  /// Zero unless the cell waits; then the lower, the longer ago it was asked for.
  std::uint64_t turn(CellIndex cell) const {
    const auto found = waits_.find(cell);
    return found == waits_.end() ? 0 : found->second.turn;
  }
  std::uint64_t last_turn() const { return turns_; }
  void forget_up_to(std::uint64_t turn) {
    std::erase_if(waits_, [&](const auto& entry) { return entry.second.turn <= turn; });
  }
  std::size_t size() const { return waits_.size(); }

 private:
  struct Wait {
    double since = 0;
    std::uint64_t turn = 0;
    std::string reported;
  };

  double max_wait_;
  std::map<CellIndex, Wait> waits_;
  std::uint64_t turns_ = 0;
};

}  // namespace dtc
