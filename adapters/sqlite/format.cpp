#include "adapters/sqlite/format.hpp"

#include <algorithm>
#include <array>
#include <boost/endian/conversion.hpp>

namespace dtc::sqlite {
namespace {

constexpr std::int64_t application_id = 0x44544353;  // "DTCS"
constexpr std::int64_t version = 1;

/// SQLite checks its trees, and not what they hold, so each row ends with a checksum of its columns.
struct Table {
  std::string_view name;
  std::string_view columns;
  std::string_view key;
};

// The columns have no types, so that values come back exactly as they were sealed.
constexpr std::array tables{
    Table{"state", "id, batches, time, epoch, journalled", "id"},
    Table{"entries", "kind, x, y, data", "kind, x, y"},
    Table{"batches", "id, time, epoch, first", "time, id"},
    Table{"journal", "kind, x, y, batch, data", "kind, x, y, batch"},
    Table{"baked", "x, y, layer, data", "x, y, layer"},
    Table{"notes", "name, text", "name"},
};

std::string joined(std::initializer_list<std::string_view> pieces) {
  std::string all;
  for (const std::string_view piece : pieces) all += piece;
  return all;
}

std::vector<std::string> schema() {
  std::vector<std::string> statements{};
  for (const auto& [name, columns, key] : tables)
    statements.push_back(joined({"CREATE TABLE ", name, "(", columns, ", seal, PRIMARY KEY(", key, "))"}));
  statements.emplace_back("CREATE INDEX journal_by_batch ON journal(batch, kind, x, y)");
  return statements;
}

void check_kind(const Database& database, std::int64_t its_id, std::int64_t its_version) {
  if (its_id != application_id)
    throw Failure{fault(database.path(), "this is another program's SQLite file, and not a DTC store")};
  if (its_version > version) {
    throw Failure{fail(ErrorCode::bad_file, {database.path().string(), ": the store is of the later version ",
                                             its_version, ", and this program reads version ", version})};
  }
  if (its_version != version) database.damaged("it has no version");
}

/// By section 1.3 of SQLite's file format.
void check_header(const Database& database, const Bytes& header) {
  constexpr std::string_view magic{"SQLite format 3\0", 16};
  if (!std::string_view(reinterpret_cast<const char*>(header.data()), header.size()).starts_with(magic))
    throw Failure{fault(database.path(), "this is not a database, and so not a DTC store")};
  if (header.size() < 100) database.damaged("it is cut short");
  const auto* bytes = reinterpret_cast<const unsigned char*>(header.data());
  check_kind(database, boost::endian::load_big_s32(bytes + 68), boost::endian::load_big_s32(bytes + 60));
}

void check_contents(Database& database) {
  for (const std::string& statement : schema()) {
    if (database.integer("SELECT count(*) FROM sqlite_schema WHERE sql = ?", std::string_view(statement)) !=
        1)
      database.damaged("its tables are not those of its version");
  }
  if (Rows rows = database.query("PRAGMA integrity_check(1)"); rows.next() && rows.text(0) != "ok") {
    const std::string finding = rows.text(0);
    database.damaged(finding.substr(finding.rfind('\n') + 1));
  }
  for (const Table& table : tables)
    database.run(joined({"SELECT count(sound(seal, ", table.columns, ")) FROM ", table.name}));
  if (database.integer("SELECT count(*) FROM state") != 1) database.damaged("its state is missing");
}

}  // namespace

bool check_format(Database& database) {
  const Bytes header = database.header();
  if (header.empty()) return false;
  check_header(database, header);
  // A crash may have left the making of the file to be undone, or a later header in the log.
  if (database.integer("PRAGMA page_count") == 0) return false;
  check_kind(database, database.integer("PRAGMA application_id"), database.integer("PRAGMA user_version"));
  check_contents(database);
  return true;
}

void create_format(Database& database) {
  database.transact([&] {
    database.run("PRAGMA application_id = " + std::to_string(application_id));
    database.run("PRAGMA user_version = " + std::to_string(version));
    for (const std::string& statement : schema()) database.run(statement);
    database.run("INSERT INTO state VALUES(0, 0, 0.0, 0, 0, seal(0, 0, 0.0, 0, 0))");
  });
}

}  // namespace dtc::sqlite
