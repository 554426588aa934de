#pragma once

// The soil's condition as the weather has left it. The environment writes it, and every core reads it.

#include <cstddef>
#include <span>
#include <vector>

#include <dtc/ground.hpp>

namespace dtc::wire {
class CellLayout;
}

namespace dtc::environment {

/// Cells in plan, from west to east and then from south to north.
struct CellLayout {
  Vec2 corner;
  Vec2 size{1, 1};
  std::uint32_t columns = 1;
  std::uint32_t rows = 1;

  std::size_t count() const { return std::size_t{columns} * rows; }
  /// Of the nearest cell. NaN gives the first.
  std::size_t index_at(Vec2 place) const;
  Vec2 centre(std::size_t index) const;
  friend bool operator==(const CellLayout&, const CellLayout&) = default;
};

void encode(const CellLayout& layout, wire::CellLayout& out);
Result<CellLayout> decode(const wire::CellLayout& in);

struct ConditionMap {
  CellLayout layout;
  std::vector<Condition> conditions{Condition{}};
};

/// Rounds to 2 % of wetness and 1 cm of frost, since each change costs the core its caches. Dry, unfrozen
/// ground takes no bytes.
std::vector<std::byte> encode(const ConditionMap& map);
Result<ConditionMap> decode_conditions(std::span<const std::byte> value);

}  // namespace dtc::environment
