#pragma once

// The lattice of nodes and squares.

#include <array>
#include <unordered_map>

#include "services/base/hash.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::mobility {

/// Nodes along the side of a strategic square.
inline constexpr int square_side = 16;

/// A node, or a strategic square.
struct GridPoint {
  std::int32_t x = 0;
  std::int32_t y = 0;
  friend bool operator==(const GridPoint&, const GridPoint&) = default;
  friend GridPoint operator+(GridPoint a, GridPoint b) { return {a.x + b.x, a.y + b.y}; }
};

template <class T>
using GridMap = std::unordered_map<GridPoint, T, IndexHash>;

/// Counter-clockwise from east, so that the opposite of a heading is four further on.
inline constexpr std::array<GridPoint, 8> headings{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

inline GridPoint square_of(GridPoint node) {
  return {node.x >> 4, node.y >> 4};
}
/// A node's number within its square.
inline int slot_of(GridPoint node) {
  return (node.y & 15) * square_side + (node.x & 15);
}

}  // namespace dtc::mobility
