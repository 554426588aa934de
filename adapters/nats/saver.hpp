#pragma once

#include <atomic>
#include <map>
#include <set>

#include "adapters/nats/bucket.hpp"
#include "adapters/nats/layout.hpp"
#include "adapters/nats/worker.hpp"

namespace dtc::nats {

/// Merges a core's entries into the bucket, on threads of its own. An entry waits until it is acknowledged.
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
  Result<bool> step();
  /// Returns false if another writer came between the reading and the writing.
  Result<bool> merge(const std::string& key, const Bytes& data);

  const Bucket& bucket_;
  const Layout& layout_;
  std::size_t max_queue_;
  mutable std::mutex mutex_;
  std::map<EntryKey, std::shared_ptr<const Bytes>> waiting_;  // A later entry holds all of an earlier one.
  std::set<EntryKey> busy_;                                   // Those that a worker is storing.
  std::size_t bytes_ = 0;
  EntryKey last_;  // The keys take turns, so that neither a busy nor a failing one holds up the rest.
  std::atomic<std::uint64_t> written_ = 0;
  std::deque<Worker> workers_;
};

}  // namespace dtc::nats
