#include "adapters/sqlite/entries.hpp"

#include <algorithm>

#include "adapters/sqlite/format.hpp"

namespace dtc::sqlite {
namespace {

/// `first` is the batch from which the journal holds all the ground of this one.
void list_batch(Database& database, const Acknowledged& state, std::uint64_t first) {
  database.run("INSERT INTO batches VALUES(?1, ?2, ?3, ?4, seal(?1, ?2, ?3, ?4))", state.batches, state.time,
               state.epoch, first);
}

/// Starts the journal from the ground that was saved without one.
void journal_all(Database& database, const Acknowledged& state) {
  list_batch(database, state, state.batches);
  database.run(
      "INSERT INTO journal SELECT kind, x, y, ?1, data, seal(kind, x, y, ?1, data) FROM entries "
      "WHERE sound(seal, kind, x, y, data)",
      state.batches);
}

}  // namespace

Acknowledged read_state(Database& database) {
  Rows rows = database.query(
      "SELECT batches, time, epoch FROM state WHERE sound(seal, id, batches, time, epoch, journalled)");
  if (!rows.next()) database.damaged("its state is missing");
  return {static_cast<std::uint64_t>(rows.integer(0)), rows.real(1),
          static_cast<std::uint64_t>(rows.integer(2))};
}

std::optional<Bytes> read_entry(Database& database, const EntryKey& key) {
  Rows rows = database.query(
      "SELECT data FROM entries WHERE kind = ? AND x = ? AND y = ? AND sound(seal, kind, x, y, data)",
      number_of(key.kind), key.x, key.y);
  if (!rows.next()) return {};
  return rows.bytes(0);
}

void write_batch(Database& database, const Batch& batch, bool journal) {
  const Acknowledged before = read_state(database);
  const Acknowledged after{before.batches + 1, std::max(before.time, batch.time), batch.epoch};
  // The journal holds all the ground from this batch on; zero if it has fallen behind.
  std::uint64_t first = journal ? database.integer("SELECT journalled FROM state") : 0;
  if (journal && first == 0 && before.batches > 0) {
    journal_all(database, before);
    first = before.batches;
  }
  if (after.epoch != before.epoch) database.run("DELETE FROM entries");
  if (journal) {
    if (first == 0 || after.epoch != before.epoch) first = after.batches;
    list_batch(database, after, first);
  }
  for (const auto& [key, data] : batch.entries) {
    // Unlike REPLACE, this leaves the row where it is, and the index alone.
    database.run(
        "INSERT INTO entries VALUES(?1, ?2, ?3, ?4, seal(?1, ?2, ?3, ?4)) "
        "ON CONFLICT DO UPDATE SET data = excluded.data, seal = excluded.seal",
        number_of(key.kind), key.x, key.y, data);
    if (!journal) continue;
    database.run("INSERT INTO journal VALUES(?1, ?2, ?3, ?4, ?5, seal(?1, ?2, ?3, ?4, ?5))",
                 number_of(key.kind), key.x, key.y, after.batches, data);
  }
  database.run("REPLACE INTO state VALUES(0, ?1, ?2, ?3, ?4, seal(0, ?1, ?2, ?3, ?4))", after.batches,
               after.time, after.epoch, first);
}

}  // namespace dtc::sqlite
