#pragma once

#include <map>

#include "services/ground/lattice.hpp"

namespace dtc {

/// The cells for which a supply command has yet to give a usable answer.
class Waits {
 public:
  explicit Waits(double max_wait) : max_wait_(max_wait) {}

  /// Notes an answer at the simulated time `now`. Fails, naming the cell, if it is an error or overdue.
  Status note(CellIndex cell, const Status& answer, double now) {
    if (answer) {
      forget(cell);
      return {};
    }
    Wait& wait = waits_.try_emplace(cell, Wait{now}).first->second;
    wait.turn = ++turns_;
    const std::string name = "cell (" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + "): ";
    if (!answer.is(ErrorCode::pending)) return fail(answer.error().code, {name, answer.error().message});
    if (now - wait.since <= max_wait_) return {};
    return fail(ErrorCode::command_failed,
                {name, "a supply command has been pending for longer than max_wait, ", max_wait_, " s"});
  }
  void forget(CellIndex cell) { waits_.erase(cell); }

  /// Zero unless the cell waits; then the lower, the longer ago it was asked for.
  std::uint64_t turn(CellIndex cell) const {
    const auto found = waits_.find(cell);
    return found == waits_.end() ? 0 : found->second.turn;
  }
  std::size_t size() const { return waits_.size(); }

 private:
  struct Wait {
    double since = 0;
    std::uint64_t turn = 0;
  };

  double max_wait_;
  std::map<CellIndex, Wait> waits_;
  std::uint64_t turns_ = 0;
};

}  // namespace dtc
