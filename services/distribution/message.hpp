#pragma once

// What a message holds, as plain data. proto/wire.proto documents the fields.

#include <dtc/network.hpp>

#include "services/distribution/records.hpp"

namespace dtc {

inline constexpr double microseconds = 1e6;  ///< In a second.
inline constexpr std::size_t max_name_size = 32;
/// The posts of every tile that touches the world.
inline constexpr PostBox all_tiles{whole_world.min, posts_of(tile_of(whole_world.max)).max};

/// What peers must agree on.
struct World {
  std::uint32_t exercise = 0;
  std::uint32_t terrain = 0;  ///< This and the next two are hashes.
  std::uint32_t grid = 0;
  std::uint32_t soils = 0;

  /// What was hashed, for the words of a refusal. Only a core's own world has it.
  struct Source {
    std::string terrain_name;
    Grid grid;
  };
  std::shared_ptr<const Source> source;
};

/// A square of tiles in a quadtree; by default, its root.
struct Node {
  static constexpr std::int32_t offset = 1 << 26;  ///< Of tile 0 from the root's corner.
  std::uint32_t level = 27;
  std::uint32_t x = 0;
  std::uint32_t y = 0;
  friend auto operator<=>(const Node&, const Node&) = default;
};

inline Node node_of(TileIndex tile) {
  return {0, static_cast<std::uint32_t>(tile.x + Node::offset),
          static_cast<std::uint32_t>(tile.y + Node::offset)};
}
/// Its south-west tile.
inline TileIndex first_tile(const Node& node) {
  return {static_cast<std::int32_t>(node.x << node.level) - Node::offset,
          static_cast<std::int32_t>(node.y << node.level) - Node::offset};
}

struct Summary {
  Node node;
  std::uint64_t digest = 0;
};

struct Listing {
  Node node;
  std::vector<Summary> parts;
};

struct Repair {
  std::vector<std::uint64_t> missing;
  PostBox region = all_tiles;
  std::vector<Summary> questions;
  std::vector<Listing> listings;
};

struct Echo {
  std::uint64_t writer = 0;
  std::uint64_t clock = 0;
  std::uint64_t held = 0;
};

struct RecordLog {
  std::uint32_t run = 0;
  std::uint64_t end = 0;
  std::uint64_t digest = 0;
};

struct LogInterval {
  std::uint32_t run = 0;
  Interval interval;
};

struct RecordSlice {
  StampedRecord record;  ///< With a part of its value.
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
};

struct Heartbeat {
  std::string name;
  std::uint64_t clock = 0;
  std::uint64_t digest = 0;
  std::uint64_t sequence = 0;
  bool settled = false;
  PostBox region = all_tiles;
  PostBox near = all_tiles;
  std::vector<Echo> echoes;
  std::optional<RecordLog> records;
};

struct Message {
  World world;
  std::uint64_t epoch = 0;
  std::uint64_t writer = 0;
  NetworkRole role = NetworkRole::peer;
  std::uint64_t sequence = 0;
  std::uint64_t to = 0;
  std::vector<StampedPost> posts;
  std::vector<std::uint64_t> wholes;
  std::optional<Heartbeat> heartbeat;
  std::optional<Repair> repair;
  std::vector<std::vector<std::byte>> notes;
  std::vector<RecordSlice> records;
  std::optional<LogInterval> holds;
  std::vector<LogInterval> wants;
  std::string refusal;    ///< Why it cannot be used, if so.
  bool in_haste = false;  ///< Its posts are to have the plain code.
};

/// Calls `visit(tile, its posts)` for each run of posts in one tile.
void for_each_tile_run(std::span<const StampedPost> posts, auto&& visit) {
  for (auto first = posts.begin(); first != posts.end();) {
    const TileIndex tile = tile_of(first->index);
    const auto last = std::find_if(first, posts.end(),
                                   [&](const StampedPost& post) { return tile_of(post.index) != tile; });
    visit(tile, std::span(first, last));
    first = last;
  }
}

}  // namespace dtc
