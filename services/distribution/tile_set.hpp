#pragma once

#include <bit>
#include <map>
#include <optional>

#include "services/ground/lattice.hpp"

namespace dtc {

/// Tiles in order. A million that lie together take under a megabyte.
class TileSet {
 public:
  std::size_t size() const { return size_; }

  void insert(TileIndex tile) {
    std::uint64_t& column = columns_[key_of(tile)];
    size_ += (column & bit_of(tile)) == 0 ? 1 : 0;
    column |= bit_of(tile);
  }
  void erase(TileIndex tile) {
    const auto column = columns_.find(key_of(tile));
    if (column == columns_.end() || (column->second & bit_of(tile)) == 0) return;
    --size_;
    if ((column->second &= ~bit_of(tile)) == 0) columns_.erase(column);
  }

  /// The first that is not before this one.
  std::optional<TileIndex> from(TileIndex tile) const {
    for (auto column = columns_.lower_bound(key_of(tile)); column != columns_.end(); ++column) {
      const std::uint64_t bits =
          column->second & (column->first == key_of(tile) ? 0 - bit_of(tile) : ~std::uint64_t{0});
      if (bits != 0) return TileIndex{column->first.x, column->first.y + std::countr_zero(bits)};
    }
    return std::nullopt;
  }
  /// There must be one.
  TileIndex last() const {
    const auto& [first, bits] = *columns_.rbegin();
    return {first.x, first.y + 63 - std::countl_zero(bits)};
  }

 private:
  static TileIndex key_of(TileIndex tile) { return {tile.x, tile.y & ~63}; }
  static std::uint64_t bit_of(TileIndex tile) { return std::uint64_t{1} << (tile.y & 63); }

  std::map<TileIndex, std::uint64_t> columns_;  // Of 64 tiles, by the first.
  std::size_t size_ = 0;
};

/// It comes before all others.
inline constexpr TileIndex first_of_tiles{INT32_MIN, 0};

/// The next in order, which need not exist.
constexpr TileIndex after(TileIndex tile) {
  return {tile.x, tile.y + 1};
}

}  // namespace dtc
