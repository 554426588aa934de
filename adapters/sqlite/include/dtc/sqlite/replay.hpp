#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include <dtc/sqlite/store.hpp>

namespace dtc::sqlite {

/// s by the `Clock` of the core that saved.
struct TimeSpan {
  double first = 0;
  double last = 0;
};

/// Takes one core to any time in a store's journal, which may still be growing. The core starts undisturbed.
class Replay {
 public:
  /// Fails if the store has no journal.
  static Result<Replay> open(const Store& store);
  Replay(Replay&& other) noexcept;
  Replay& operator=(Replay&& other) noexcept;
  ~Replay();

  /// Of the first and last saves.
  Result<TimeSpan> span() const;
  /// Gives the core the ground and the features of the last save at or before that time, as local changes,
  /// which its next update shows. Returns how many tiles that took: those saved between the two times, or
  /// across a reset those of both.
  Result<std::size_t> seek(Core& core, double time);

 private:
  class State;
  explicit Replay(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace dtc::sqlite
