#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include <dtc/geometry.hpp>

namespace dtc {

/// Finds the boxes that touch an area, whatever their sizes: one hashed grid per power of two in size.
/// A search costs no more than its area or the number of boxes, whichever is less. Boxes must be finite.
class BoxIndex {
 public:
  void insert(const Box2& box, std::uint64_t value);
  /// Takes the box with which the value was inserted.
  void erase(const Box2& box, std::uint64_t value);
  /// Appends each value once, in an order that depends only on the calls made so far.
  void find(const Box2& area, std::vector<std::uint64_t>& values) const;

 private:
  struct Entry {
    Box2 box;
    std::uint64_t value;
  };
  struct Square {
    std::int64_t x;
    std::int64_t y;
    friend bool operator==(const Square&, const Square&) = default;
  };
  struct SquareHash {
    std::size_t operator()(const Square& square) const noexcept;
  };
  /// A box is kept in the square of its south-west corner, and is no larger than a square. Squares come four
  /// by four, which saves look-ups, and keeps the pauses short in which a table grows.
  using Block = std::array<std::vector<Entry>, 16>;
  using Level = std::unordered_map<Square, Block, SquareHash>;

  static Square square_of(Vec2 place, int level);
  static Square block_of(Square square) { return {square.x >> 2, square.y >> 2}; }
  static std::size_t slot_of(Square square) { return (square.y & 3) * 4 + (square.x & 3); }

  std::map<int, Level> levels_;
};

}  // namespace dtc
