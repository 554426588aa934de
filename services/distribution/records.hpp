#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <set>

#include <dtc/storage.hpp>

#include "services/distribution/intervals.hpp"
#include "services/ground/stamps.hpp"

namespace dtc {

/// So that one fits in an entry of a store.
inline constexpr std::size_t max_record_size = 60'000;

struct RecordKey {
  EntryKey::Kind kind = EntryKey::Kind::feature;
  std::uint64_t id = 0;
  friend auto operator<=>(const RecordKey&, const RecordKey&) = default;
};

/// The only records that an authority's client may write: damage, smoke and the like.
inline bool is_open_to_clients(const RecordKey& key) {
  return key.kind == EntryKey::Kind::feature_state || key.kind == EntryKey::Kind::breach ||
         key.kind == EntryKey::Kind::effect;
}

struct StampedRecord {
  RecordKey key;
  std::vector<std::byte> value;  ///< Empty once it is deleted.
  Stamp stamp;
  friend bool operator==(const StampedRecord&, const StampedRecord&) = default;
};

using SharedRecord = std::shared_ptr<const StampedRecord>;

inline bool supersedes(const StampedRecord& one, const StampedRecord& other) {
  return one.stamp == other.stamp ? one.value > other.value : one.stamp > other.stamp;
}
/// Whether one from outside has a kind, a size and a time that a record can have.
bool in_range(const StampedRecord& record);

/// State that is not held in posts. Per key, the greater stamp wins. Each record that wins goes to the end of
/// a *log*, where it takes a position for each of its bytes and one more, so whoever has read the log up to a
/// position needs only what lies after that. Times are in microseconds. For one thread, unless marked.
class Records {
 public:
  const StampedRecord* find(const RecordKey& key) const;
  /// Whether what it holds under a key was written here, or taken to be passed on.
  bool is_ours(const RecordKey& key) const;
  bool empty() const { return held_.empty(); }
  /// The latest that it has seen.
  std::uint64_t time() const { return time_; }

  /// Returns whether it won. With `pass_on`, it is then outgoing.
  bool merge(SharedRecord record, bool pass_on);
  /// At the clock's time, or just after the latest. Even an equal value wins over what has yet to be heard.
  void write(const RecordKey& key, std::vector<std::byte> value, Stamp now);
  /// The same, unless the value is equal.
  void change(const RecordKey& key, std::vector<std::byte> value, Stamp now);
  /// Writes whatever differs from an earlier state, under the keys that it may.
  void restore(std::span<const SharedRecord> earlier, Stamp now,
               const std::function<bool(const RecordKey&)>& may_write);
  /// Voids all for an epoch that starts at that time, but for ours that are later, which are outgoing again.
  /// Going back to an earlier epoch voids those too.
  void clear(std::uint64_t time);
  std::uint64_t times_cleared() const { return times_cleared_; }

  /// Of the log. It never falls.
  std::uint64_t end() const { return end_; }
  struct Logged {
    std::uint64_t position = 0;
    SharedRecord record;  ///< Null at the end.
  };
  /// The record that takes a position, or else the next one.
  Logged at(std::uint64_t position) const;
  /// Gives the records after a position until they have so many bytes, and moves the position past them.
  std::vector<SharedRecord> read(std::uint64_t& position, std::size_t bytes = SIZE_MAX) const;
  std::vector<SharedRecord> all() const;

  /// What has yet to be passed on.
  std::size_t outgoing() const { return outgoing_.size(); }
  std::vector<Logged> take_outgoing();

  /// Of all values and stamps; zero if there are none.
  std::uint64_t digest() const { return digest_; }
  /// Of the values alone. Any thread.
  std::uint64_t values_digest() const { return values_digest_; }

 private:
  struct Held {
    std::uint64_t position = 0;
    bool is_ours = false;
  };

  void count(const StampedRecord& record, bool in);

  std::map<RecordKey, Held> held_;
  std::map<std::uint64_t, SharedRecord> log_;
  std::set<std::uint64_t> outgoing_;
  std::uint64_t end_ = 0;
  std::uint64_t time_ = 0;
  std::uint64_t epoch_ = 0;
  std::uint64_t times_cleared_ = 0;
  std::uint64_t digest_ = 0;
  std::atomic<std::uint64_t> values_digest_ = 0;
};

}  // namespace dtc
