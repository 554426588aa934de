#pragma once

// A thin layer over SQLite. It throws `Failure`, which `guarded` turns back into a value.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "services/base/guard.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace dtc::sqlite {

using Bytes = std::vector<std::byte>;

/// An error that begins with the file's name.
Error fault(const std::filesystem::path& path, std::string_view what, ErrorCode code = ErrorCode::bad_file);

Status guarded(auto&& work) {
  return guarded_in("the store", [&] {
    work();
    return Status{};
  });
}

/// The same, for work that gives a value.
template <class Work>
auto guarded_value(Work&& work) -> Result<decltype(work())> {
  return guarded_in("the store", [&] { return Result<decltype(work())>(work()); });
}

class Database;

/// A statement that is being run. Its arguments must last until its last `next`.
class Rows {
 public:
  Rows(const Database& database, sqlite3_stmt* statement, const auto&... arguments)
      : database_(database), statement_(statement) {
    (bind(arguments), ...);
  }
  Rows(const Rows&) = delete;
  Rows& operator=(const Rows&) = delete;
  ~Rows();

  bool next();
  std::int64_t integer(int column) const;
  double real(int column) const;
  std::string text(int column) const;
  /// Until the next row.
  std::span<const std::byte> blob(int column) const;
  Bytes bytes(int column) const;

 private:
  void bind(std::integral auto value) { bind_integer(static_cast<std::int64_t>(value)); }
  void bind_integer(std::int64_t value);
  void bind(double value);
  void bind(std::string_view value);
  void bind(std::span<const std::byte> value);

  const Database& database_;
  sqlite3_stmt* statement_;
  int bound_ = 0;
};

/// One connection, for one thread at a time. Its SQL has `seal(...)`, a checksum of the arguments, and
/// `sound(seal, ...)`, which is true or else fails the statement.
class Database {
 public:
  enum class Use : std::uint8_t { read, write, create };

  /// Reads nothing yet. The path must be absolute, so that SQLite cannot take it for a URI.
  Database(std::filesystem::path path, Use use);

  Rows query(std::string_view sql, const auto&... arguments) { return {*this, prepared(sql), arguments...}; }
  void run(std::string_view sql, const auto&... arguments) { query(sql, arguments...).next(); }
  /// The first column of the first row, or zero.
  std::int64_t integer(std::string_view sql, const auto&... arguments) {
    Rows rows = query(sql, arguments...);
    return rows.next() ? rows.integer(0) : 0;
  }
  /// Commits the work, or else undoes it.
  void transact(auto&& work) {
    try {
      run("BEGIN IMMEDIATE");
      work();
      run("COMMIT");
    } catch (...) {
      roll_back();
      throw;
    }
  }

  /// The file's first bytes, without the recovery that a query may start. Empty for an empty file.
  Bytes header() const;
  const std::filesystem::path& path() const { return path_; }
  void check(int code) const;
  [[noreturn]] void damaged(std::string_view how) const;

 private:
  struct Closer {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  sqlite3_stmt* prepared(std::string_view sql);
  void roll_back();

  std::filesystem::path path_;
  std::unique_ptr<sqlite3, Closer> connection_;
  std::map<std::string, std::unique_ptr<sqlite3_stmt, Closer>, std::less<>> statements_;
};

}  // namespace dtc::sqlite
