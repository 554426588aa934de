#pragma once

#include <dtc/storage.hpp>

#include "adapters/sqlite/database.hpp"

namespace dtc::sqlite {

/// Refuses a file that is not a sound store of our version, and writes nothing. False if it is empty.
bool check_format(Database& database);

/// Makes the tables in an empty file.
void create_format(Database& database);

inline int number_of(EntryKey::Kind kind) {
  return static_cast<int>(kind);
}

}  // namespace dtc::sqlite
