#pragma once

#include <functional>
#include <mutex>
#include <optional>

#include <dtc/sqlite/store.hpp>

#include "adapters/sqlite/database.hpp"
#include "adapters/sqlite/writer_lock.hpp"

namespace dtc::sqlite {

/// A store's file, checked and open, for any thread. Reading does not wait for writing.
class StoreFile {
 public:
  StoreFile(const std::filesystem::path& path, const StoreSettings& settings);
  StoreFile(const StoreFile&) = delete;
  StoreFile& operator=(const StoreFile&) = delete;
  ~StoreFile();

  auto read(auto&& work) {
    const std::scoped_lock lock(reading_);
    return work(*reader_);
  }
  /// One transaction, which is durable when this returns.
  void write(const std::function<void(Database&)>& work);
  void require_writable() const;
  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  std::optional<WriterLock> lock_;
  std::mutex writing_;
  std::optional<Database> writer_;
  bool logging_ = false;
  std::mutex reading_;
  std::optional<Database> reader_;
};

std::shared_ptr<StoreFile> file_of(const Store& store);

std::string read_note(Database& database, std::string_view name);
void write_note(Database& database, std::string_view name, std::string_view text);

}  // namespace dtc::sqlite
