#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "adapters/sqlite/entries.hpp"
#include "adapters/sqlite/store_file.hpp"

namespace dtc::sqlite {

/// Writes batches on a thread of its own. Each stays in memory until it is durable.
class Autosave {
 public:
  Autosave(StoreFile& file, const StoreSettings& settings);
  Autosave(const Autosave&) = delete;
  Autosave& operator=(const Autosave&) = delete;
  ~Autosave();

  void save(const SaveBatch& batch);
  Bytes load(const EntryKey& key);
  void sync();
  Acknowledged acknowledged() const;
  /// Whether the store has never taken a batch.
  bool empty() const;

 private:
  struct Queued {
    Batch batch;
    std::size_t bytes = 0;
  };
  using Lock = std::unique_lock<std::mutex>;

  void work();
  void commit(Lock& lock);
  /// Has the whole queue written, whether or not it ends with a whole save.
  void release();

  StoreFile& file_;
  const StoreSettings settings_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Acknowledged acknowledged_;
  std::uint64_t epoch_;  // Of the last batch taken.
  std::deque<Queued> queue_;
  std::size_t bytes_ = 0;
  std::size_t released_ = 0;                 // How many of the queue may be written.
  std::map<EntryKey, const Bytes*> latest_;  // In the queue, and of the present epoch.
  Status failure_;                           // Of the last attempt to write.
  std::uint64_t attempts_ = 0;               // That have ended.
  bool wanted_ = false;
  bool writing_ = false;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace dtc::sqlite
