#pragma once

// What baking and serving must agree on.

#include <type_traits>

#include <dtc/sqlite/bake.hpp>

#include "adapters/sqlite/baked_codec.hpp"

namespace dtc::sqlite {

struct BakedTile {
  std::int32_t x = 0;
  std::int32_t y = 0;
  friend auto operator<=>(const BakedTile&, const BakedTile&) = default;
};

PerPost<Vec2> places_of(BakedTile tile, double spacing);

/// The `layer` column of the rows that hold such values.
template <class Value>
inline constexpr int layer_of = std::is_same_v<Value, double> ? 0 : 1;

inline constexpr std::string_view supply_note = "baked";

/// What that note holds.
std::string identity_of(const Supply& supply);

/// The row for a layer of a tile; empty if the supply has no such command.
Bytes sample_tile(const Supply& supply, BakedTile tile, int layer);

}  // namespace dtc::sqlite
