#pragma once

#include <filesystem>

namespace dtc::sqlite {

/// Keeps other writers from a store, in this process too, until it goes or the process dies. SQLite's own
/// locks last for one transaction, or else keep readers out as well.
class WriterLock {
 public:
  explicit WriterLock(const std::filesystem::path& store);
  WriterLock(const WriterLock&) = delete;
  WriterLock& operator=(const WriterLock&) = delete;
  ~WriterLock();

 private:
  std::filesystem::path path_;
  int descriptor_ = -1;
};

}  // namespace dtc::sqlite
