#pragma once

#include <atomic>
#include <map>
#include <set>

#include "adapters/nats/bucket.hpp"
#include "adapters/nats/layout.hpp"
#include "adapters/nats/worker.hpp"

namespace dtc::nats {

/// Merges a core's entries into the bucket, on threads of its own. An entry waits until it is acknowledged,
/// and in a replicated bucket until it has been read back after a later write.
class Saver {
 public:
  Saver(const Bucket& bucket, const Layout& layout, std::size_t max_queue);

  /// Takes the whole batch, or fails if the queue is full.
  Status take(const SaveBatch& batch);

  bool full() const;
  std::uint64_t unstored() const;
  std::uint64_t written() const { return written_; }
  std::string trouble() const;

 private:
  struct Waiting {
    std::shared_ptr<const Bytes> data;  ///< A later entry holds all of an earlier one.
    std::uint64_t acknowledged = 0;     ///< The tick at which its last write was, if that is in doubt.
  };

  Result<bool> step();
  /// Returns false if it needs another turn: another writer came between, or still may have.
  Result<bool> merge(const std::string& key, const Bytes& data, std::uint64_t& acknowledged);
  void note_acknowledged(std::uint64_t begun);

  const Bucket& bucket_;
  const Layout& layout_;
  std::size_t max_queue_;
  mutable std::mutex mutex_;
  std::map<EntryKey, Waiting> waiting_;
  std::set<EntryKey> busy_;  // Those that a worker is storing.
  std::size_t bytes_ = 0;
  EntryKey last_;  // The keys take turns, so that neither a busy nor a failing one holds up the rest.
  std::atomic<std::uint64_t> written_ = 0;
  std::atomic<std::uint64_t> ticks_ = 0;
  std::atomic<std::uint64_t> fenced_ = 0;  // The latest tick at which a write began that is acknowledged.
  std::deque<Worker> workers_;
};

}  // namespace dtc::nats
