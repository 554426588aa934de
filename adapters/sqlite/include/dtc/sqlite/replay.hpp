#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <set>

#include <dtc/settings.hpp>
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
  /// The settings are that core's. Fails if the store has no journal.
  static Result<Replay> open(const Store& store, const Settings& settings);

  /// Of the first and last saves.
  Result<TimeSpan> span() const;
  /// Gives the core the ground of the last save at or before that time, as local changes, which its next
  /// update shows. Returns how many tiles that took: those saved between the two times, or across a reset
  /// those of both.
  Result<std::size_t> seek(Core& core, double time);

 private:
  /// The ground at a time is what the batches from `first` to `last` left.
  struct Position {
    std::int64_t first = 0;
    std::int64_t last = 0;
  };

  Replay(const Store& store, const Settings& settings);

  void move_to(double time);
  void mark_stale(std::int64_t first, std::int64_t last);
  void show(Core& core, const EntryKey& key) const;

  std::shared_ptr<StoreFile> file_;
  double spacing_;
  Axes axes_;
  Position position_;
  std::set<EntryKey> stale_;  // Left over after an error.
  bool clearing_ = false;     // A stale tile may have posts that its entry lacks.
};

}  // namespace dtc::sqlite
