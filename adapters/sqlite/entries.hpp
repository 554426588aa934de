#pragma once

// The rows that hold the ground: the latest entries, and the journal of all of them.

#include <map>
#include <optional>

#include <dtc/sqlite/store.hpp>

#include "adapters/sqlite/database.hpp"

namespace dtc::sqlite {

/// A `SaveBatch` that owns its data.
struct Batch {
  double time = 0;
  std::uint64_t epoch = 0;
  std::map<EntryKey, Bytes> entries;
};

Acknowledged read_state(Database& database);
std::optional<Bytes> read_entry(Database& database, const EntryKey& key);
/// Within a transaction.
void write_batch(Database& database, const Batch& batch, bool journal);

}  // namespace dtc::sqlite
