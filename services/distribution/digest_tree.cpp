#include "services/distribution/digest_tree.hpp"

#include <deque>

#include "services/base/warming.hpp"

namespace dtc {
namespace {

TileIndex key_of(const Node& node) {
  return {static_cast<std::int32_t>(node.x), static_cast<std::int32_t>(node.y)};
}

/// Counted from the root's corner.
PostBox tiles_of(const Node& node) {
  const auto [x, y] = key_of(node);
  return {{x << node.level, y << node.level}, {((x + 1) << node.level) - 1, ((y + 1) << node.level) - 1}};
}

PostBox tiles_touching(const PostBox& posts) {
  return empty(posts)
             ? PostBox{}
             : PostBox{tiles_of(node_of(tile_of(posts.min))).min, tiles_of(node_of(tile_of(posts.max))).min};
}

}  // namespace

void DigestTree::add(TileIndex tile, std::uint64_t change) {
  if (change == 0) return;
  Node node = node_of(tile);
  for (auto& level : blocks_) {
    const std::uint32_t branch = node.y % 8 * 8 + node.x % 8;
    node = {node.level + 3, node.x / 8, node.y / 8};
    const std::unique_ptr<Block>* block = level.find(key_of(node));
    if (!block) block = &level.add(key_of(node), std::make_unique<Block>());
    (**block)[branch] += change;
  }
  total_ += change;
}

void DigestTree::warm(TileIndex tile, int stage) const {
  const Node node = node_of(tile);
  const TileIndex key = key_of({3, node.x / 8, node.y / 8});
  if (stage == 0) {
    if (const char* slot = blocks_[0].start_of(key)) dtc::warm(slot);
  } else if (const std::unique_ptr<Block>* block = blocks_[0].find(key)) {
    dtc::warm(&(**block)[node.y % 8 * 8 + node.x % 8]);
  }
}

void DigestTree::walk(const Node& block, const PostBox& tiles, bool coarse, const auto& visit) const {
  const std::uint32_t level = block.level - 3;
  const std::unique_ptr<Block>* found = blocks_[level / 3].find(key_of(block));
  const PostBox inside = common(tiles, tiles_of(block));
  if (!found || empty(inside)) return;
  for_each_post(
      {{inside.min.x >> level, inside.min.y >> level}, {inside.max.x >> level, inside.max.y >> level}},
      [&](PostIndex at) {
        const Node node{level, static_cast<std::uint32_t>(at.x), static_cast<std::uint32_t>(at.y)};
        const std::uint64_t digest = (**found)[node.y % 8 * 8 + node.x % 8];
        if (digest == 0) return;
        if (level == 0 || (coarse && contains(tiles, tiles_of(node)))) {
          visit(node, digest);
        } else {
          walk(node, tiles, coarse, visit);
        }
      });
}

std::uint64_t DigestTree::sum(const Node& node, const PostBox& region) const {
  const std::uint32_t level = std::max((node.level + 2) / 3, 1U) * 3;
  std::uint64_t sum = 0;
  walk({level, node.x >> (level - node.level), node.y >> (level - node.level)},
       common(tiles_of(node), tiles_touching(region)), true,
       [&](const Node& /*part*/, std::uint64_t digest) { sum += digest; });
  return sum;
}

std::vector<Summary> DigestTree::divide(const Node& node, const PostBox& region, std::size_t most) const {
  std::deque<Summary> parts{{node}};  // The largest first.
  while (!parts.empty() && parts.front().node.level > 0 && parts.size() + 3 <= most) {
    const Node outer = parts.front().node;
    parts.pop_front();
    for (std::uint32_t quarter = 0; quarter < 4; ++quarter) {
      const Node inner{outer.level - 1, 2 * outer.x + quarter % 2, 2 * outer.y + quarter / 2};
      if (const std::uint64_t digest = sum(inner, region); digest != 0) parts.push_back({inner, digest});
    }
  }
  return {parts.begin(), parts.end()};
}

std::vector<TileIndex> DigestTree::tiles(const PostBox& region) const {
  std::vector<TileIndex> found;
  walk({}, tiles_touching(region), false,
       [&](const Node& tile, std::uint64_t /*digest*/) { found.push_back(first_tile(tile)); });
  return found;
}

}  // namespace dtc
