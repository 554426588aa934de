#include "adapters/sqlite/store_file.hpp"

#include <algorithm>

#include "adapters/sqlite/format.hpp"

namespace dtc::sqlite {
namespace {

namespace fs = std::filesystem;

/// Without links, so that all names of a file share one lock.
fs::path resolved(const fs::path& path, Access access) {
  if (path.empty() || path.native().find('\0') != std::string::npos)
    throw Failure{{ErrorCode::invalid_argument, "a store's path is empty, or holds a null character"}};
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  fs::path whole = error ? absolute : fs::weakly_canonical(absolute, error);
  if (error) throw Failure{fault(path, error.message())};
  const fs::file_status status = fs::symlink_status(whole, error);
  if (fs::exists(status) && !fs::is_regular_file(status)) throw Failure{fault(path, "this is not a file")};
  if (!fs::exists(status) && access != Access::create) throw Failure{fault(path, "there is no such file")};
  return whole;
}

}  // namespace

StoreFile::StoreFile(const fs::path& path, const StoreSettings& settings)
    : path_(resolved(path, settings.access)) {
  const bool create = settings.access == Access::create;
  if (settings.access != Access::read_only) {
    lock_.emplace(path_);
    writer_.emplace(path_, create ? Database::Use::create : Database::Use::write);
  }
  reader_.emplace(path_, Database::Use::read);
  const bool empty = !check_format(*reader_);
  if (empty && !create) throw Failure{fault(path_, "the file is empty, and so not a DTC store")};
  if (!writer_) return;
  writer_->run("PRAGMA synchronous = EXTRA");
  if (empty) create_format(*writer_);
  const std::uint64_t pages = settings.max_size / writer_->integer("PRAGMA page_size");
  writer_->run("PRAGMA max_page_count = " + std::to_string(std::clamp<std::uint64_t>(pages, 1, 1U << 30U)));
}

StoreFile::~StoreFile() {
  reader_.reset();
  // At rest a store is one file, which can be copied, and read where nothing may be written. If a reader or a
  // full disk prevents that, the log stays beside it and nothing is lost.
  if (logging_) static_cast<void>(guarded([&] { writer_->run("PRAGMA journal_mode = DELETE"); }));
}

void StoreFile::require_writable() const {
  if (!writer_) throw Failure{fault(path_, "the store was opened read only", ErrorCode::invalid_argument)};
}

void StoreFile::write(const std::function<void(Database&)>& work) {
  require_writable();
  const std::scoped_lock lock(writing_);
  // Not before now, as it changes the file, which the core might yet have refused.
  if (!logging_) writer_->run("PRAGMA journal_mode = WAL");
  logging_ = true;
  writer_->transact([&] { work(*writer_); });
}

std::string read_note(Database& database, std::string_view name) {
  Rows rows = database.query("SELECT text FROM notes WHERE name = ? AND sound(seal, name, text)", name);
  return rows.next() ? rows.text(0) : "";
}

void write_note(Database& database, std::string_view name, std::string_view text) {
  database.run("REPLACE INTO notes VALUES(?1, ?2, seal(?1, ?2))", name, text);
}

}  // namespace dtc::sqlite
