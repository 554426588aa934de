#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "tests/support/checks.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {

inline constexpr StorageSettings never_packs{.pack_time = infinity};
inline constexpr StorageSettings spills_all{.save_interval = 0.05, .pack_time = 0.05, .memory_limit = 0};

/// A core on sand, with a store in memory.
class StoredCore {
 public:
  explicit StoredCore(const StorageSettings& storage, const std::string& soil = "dry-sand")
      : core(must(create_core({.strata = {{soil}}, .storage = storage}))) {
    must(core.set_command(Save([this](const SaveBatch& batch) {
      const std::scoped_lock lock(mutex_);
      if (std::exchange(epoch_, batch.epoch) != batch.epoch) entries.clear();
      for (const Entry& entry : batch.entries)
        entries[entry.key].assign(entry.data.begin(), entry.data.end());
    })));
    must(core.set_command(load()));
  }

  Load load() {
    return Load([this](const EntryKey& key, std::vector<std::byte>& data) {
      const std::scoped_lock lock(mutex_);
      ++loads;
      data = entries.at(key);
    });
  }

  /// Lets the work finish, and then 10 s pass.
  void rest() {
    settle(core);
    for (int i = 0; i < 20; ++i) must(core.update(0.5));
  }

  std::map<EntryKey, std::vector<std::byte>> entries;
  std::atomic<int> loads = 0;
  Core core;

 private:
  std::mutex mutex_;
  std::uint64_t epoch_ = 0;
};

}  // namespace dtc::test
