#pragma once

// How the gateway reads its tables.

#include <dtc/dis/tables.hpp>

namespace dtc::dis {

/// How many fields the closest of the patterns names, if any of them matches.
std::optional<int> closeness(const std::vector<TypePattern>& patterns, const EntityType& type);

/// Of the rows that are `wanted`, the one that matches most closely, and the last of equals; or null.
template <class Row>
const Row* look_up(const std::vector<Row>& table, const EntityType& type, const auto& wanted) {
  const Row* best = nullptr;
  int closest = 0;
  for (const Row& row : table) {
    const int fields = closeness(row.types, type).value_or(-1);
    if (fields < closest || !wanted(row)) continue;
    closest = fields;
    best = &row;
  }
  return best;
}

template <class Row>
const Row* look_up(const std::vector<Row>& table, const EntityType& type) {
  return look_up(table, type, [](const Row& /*row*/) { return true; });
}

/// Its `hull`, with the zeros filled in.
Vec3 hull_size(const RunningGear& gear);

}  // namespace dtc::dis
