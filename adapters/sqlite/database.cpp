#include "adapters/sqlite/database.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <cerrno>
#include <system_error>

#include "services/base/hash.hpp"

namespace dtc::sqlite {
namespace {

constexpr int patience = 10'000;  // ms to wait for another connection's lock.

void add_bytes(Hasher& hasher, sqlite3_value* value) {
  const auto* bytes = static_cast<const unsigned char*>(sqlite3_value_blob(value));
  const int size = sqlite3_value_bytes(value);
  int done = 0;
  for (; done + 8 <= size; done += 8) hasher.word(boost::endian::load_little_u64(bytes + done));
  for (; done < size; ++done) hasher.word(bytes[done]);
  hasher.word(size);
}

std::int64_t seal_of(std::span<sqlite3_value*> values) {
  Hasher hasher;
  for (sqlite3_value* value : values) {
    const int type = sqlite3_value_type(value);
    hasher.word(type);
    if (type == SQLITE_INTEGER) {
      hasher.word(sqlite3_value_int64(value));
    } else if (type == SQLITE_FLOAT) {
      hasher.number(sqlite3_value_double(value));
    } else {
      add_bytes(hasher, value);
    }
  }
  return static_cast<std::int64_t>(hasher.value());
}

void seal(sqlite3_context* context, int count, sqlite3_value** values) {
  sqlite3_result_int64(context, seal_of({values, values + count}));
}

void sound(sqlite3_context* context, int count, sqlite3_value** values) {
  if (count > 0 && sqlite3_value_int64(values[0]) == seal_of({values + 1, values + count})) {
    sqlite3_result_int(context, 1);
  } else {
    sqlite3_result_error(context, "a row does not match its checksum", -1);
  }
}

}  // namespace

Error fault(const std::filesystem::path& path, std::string_view what, ErrorCode code) {
  return fail(code, {path.string(), ": ", what});
}

Rows::~Rows() {
  sqlite3_reset(statement_);
}

bool Rows::next() {
  errno = 0;
  const int code = sqlite3_step(statement_);
  if (code != SQLITE_ROW && code != SQLITE_DONE) database_.check(code);
  return code == SQLITE_ROW;
}

std::int64_t Rows::integer(int column) const {
  return sqlite3_column_int64(statement_, column);
}

double Rows::real(int column) const {
  return sqlite3_column_double(statement_, column);
}

std::string Rows::text(int column) const {
  const std::span<const std::byte> bytes = blob(column);
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::span<const std::byte> Rows::blob(int column) const {
  const auto* bytes = static_cast<const std::byte*>(sqlite3_column_blob(statement_, column));
  return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

Bytes Rows::bytes(int column) const {
  const std::span<const std::byte> data = blob(column);
  return {data.begin(), data.end()};
}

void Rows::bind_integer(std::int64_t value) {
  database_.check(sqlite3_bind_int64(statement_, ++bound_, value));
}

void Rows::bind(double value) {
  database_.check(sqlite3_bind_double(statement_, ++bound_, value));
}

// A null pointer would bind NULL.
void Rows::bind(std::string_view value) {
  database_.check(sqlite3_bind_text64(statement_, ++bound_, value.empty() ? "" : value.data(), value.size(),
                                      SQLITE_STATIC, SQLITE_UTF8));
}

void Rows::bind(std::span<const std::byte> value) {
  database_.check(value.empty()
                      ? sqlite3_bind_zeroblob(statement_, ++bound_, 0)
                      : sqlite3_bind_blob64(statement_, ++bound_, value.data(), value.size(), SQLITE_STATIC));
}

void Database::Closer::operator()(sqlite3* connection) const {
  sqlite3_close(connection);
}

void Database::Closer::operator()(sqlite3_stmt* statement) const {
  sqlite3_finalize(statement);
}

Database::Database(std::filesystem::path path, Use use) : path_(std::move(path)) {
  // Even a reader asks to write, in case it must undo what a crash left half done. SQLite settles for less.
  const int flags =
      SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (use == Use::create ? SQLITE_OPEN_CREATE : 0);
  sqlite3* connection = nullptr;
  const int opened = sqlite3_open_v2(path_.c_str(), &connection, flags, nullptr);
  connection_.reset(connection);
  check(opened);
  if (use != Use::read && sqlite3_db_readonly(connection, "main") == 1) check(SQLITE_READONLY);
  check(sqlite3_busy_timeout(connection, patience));
  // Closing would otherwise write to a file that we have refused.
  check(sqlite3_db_config(connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr));
  check(sqlite3_db_config(connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr));
  check(sqlite3_create_function(connection, "seal", -1, SQLITE_UTF8, nullptr, seal, nullptr, nullptr));
  check(sqlite3_create_function(connection, "sound", -1, SQLITE_UTF8, nullptr, sound, nullptr, nullptr));
}

Bytes Database::header() const {
  // Through SQLite's own descriptor: closing another would drop this process's locks on the file.
  sqlite3_file* file = nullptr;
  check(
      sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file)));
  sqlite3_int64 size = 0;
  check(file->pMethods->xFileSize(file, &size));
  Bytes bytes(std::min<sqlite3_int64>(size, 100));
  if (size > 0) check(file->pMethods->xRead(file, bytes.data(), static_cast<int>(bytes.size()), 0));
  return bytes;
}

void Database::check(int code) const {
  if (code == SQLITE_OK) return;
  // SQLite's own record of it misses a commit that fails.
  const int cause = errno;
  const auto refuse = [&](const std::string& what, ErrorCode as = ErrorCode::bad_file) {
    throw Failure{fault(path_, what, as)};
  };
  const std::string message = sqlite3_errmsg(connection_.get());
  switch (code) {
    case SQLITE_FULL:
      return refuse("the disk is full, or the store has reached its max_size", ErrorCode::limit_exceeded);
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
      if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG) {
        return refuse("the disk is full: " + std::generic_category().message(cause),
                      ErrorCode::limit_exceeded);
      }
      return refuse(cause == 0 ? message : message + ": " + std::generic_category().message(cause));
    case SQLITE_BUSY:
      return refuse("another program has locked the store", ErrorCode::busy);
    case SQLITE_READONLY:
      return refuse("the file or its folder may not be written");
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_ERROR:  // Our SQL is fixed, so the file is not what it should be.
      damaged(message);
    default:
      return refuse(sqlite3_errstr(code));
  }
}

void Database::damaged(std::string_view how) const {
  throw Failure{fault(path_, "the store is damaged: " + std::string(how))};
}

sqlite3_stmt* Database::prepared(std::string_view sql) {
  auto found = statements_.find(sql);
  if (found == statements_.end()) {
    sqlite3_stmt* statement = nullptr;
    check(
        sqlite3_prepare_v2(connection_.get(), sql.data(), static_cast<int>(sql.size()), &statement, nullptr));
    found = statements_.emplace(sql, std::unique_ptr<sqlite3_stmt, Closer>(statement)).first;
  }
  return found->second.get();
}

void Database::roll_back() {
  // This fails harmlessly where SQLite has done it already.
  sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

}  // namespace dtc::sqlite
