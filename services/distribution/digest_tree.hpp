#pragma once

#include <memory>

#include "services/base/index_map.hpp"
#include "services/distribution/message.hpp"

namespace dtc {

/// A digest is the sum of these over some posts, so parts add up to the whole.
inline std::uint64_t digest_of(const StampedPost& each) {
  const std::uint64_t values =
      mixed(packed(each.post.height, each.post.loose) +
            mixed(packed(each.post.compaction, each.post.material)) + snow_word(each.post));
  return Hasher()
      .word(packed(each.index.x, each.index.y))
      .word(values)
      .word(each.stamp.time)
      .word(each.stamp.writer)
      .value();
}

/// The digests of tiles, summed over any part of the world. Zero stands for no posts.
class DigestTree {
 public:
  void set(TileIndex tile, std::uint64_t digest) { add(tile, digest - sum(node_of(tile))); }
  void add(TileIndex tile, std::uint64_t change);
  /// Starts to bring into the cache what those need, in two stages.
  void warm(TileIndex tile, int stage) const;
  std::uint64_t total() const { return total_; }
  /// Over the tiles of a node that touch the region. It costs as much as their border is long.
  std::uint64_t sum(const Node& node, const PostBox& region = all_tiles) const;
  /// Divides the tiles of a node that touch the region into as many parts as `most` allows, which is four at
  /// least.
  std::vector<Summary> divide(const Node& node, const PostBox& region, std::size_t most) const;
  /// Those that touch the region, and have posts.
  std::vector<TileIndex> tiles(const PostBox& region) const;

 private:
  // Every third level of the quadtree is kept, as blocks of 8 by 8 sums.
  static constexpr std::uint32_t levels = 9;
  using Block = std::array<std::uint64_t, 64>;

  /// Calls `visit(node, digest)` for nodes that cover a box of tiles, counted from the root's corner: single
  /// tiles, or with `coarse` the largest that fit.
  void walk(const Node& block, const PostBox& tiles, bool coarse, const auto& visit) const;

  std::array<IndexMap<TileIndex, std::unique_ptr<Block>>, levels> blocks_;
  std::uint64_t total_ = 0;
};

}  // namespace dtc
