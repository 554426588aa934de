#include "services/distribution/patches.hpp"

#include <proto/patch.pb.h>

#include <dtc/network.hpp>

#include "services/ground/plain_code.hpp"

namespace dtc {
namespace {

struct Field {
  std::string_view name;
  std::int32_t Post::* value;
  std::int32_t low;
  std::int32_t high;
};

constexpr std::array<Field, 4> fields{{
    {"height", &Post::height, -max_post_height, max_post_height},
    {"loose", &Post::loose, 0, max_post_loose},
    {"compaction", &Post::compaction, 0, max_post_height},
    {"material", &Post::material, 0, max_soils},
}};

/// The posts are of one tile, in ascending order. Returns the bytes that the message has grown by.
std::size_t add_patch(wire::Posts& all, std::span<const StampedPost> posts, bool in_haste, Stamp& last) {
  CodeBuffer buffer;
  return add_code(
      tile_of(posts.front().index),
      in_haste ? encode_plainly(posts, StampList(posts), last, buffer) : encode_tile(posts, last, buffer),
      all);
}

/// How many of the first posts can go in one patch.
std::size_t patch_length(std::span<const StampedPost> posts) {
  const auto last = std::ranges::adjacent_find(posts, [](const StampedPost& a, const StampedPost& b) {
    return tile_of(a.index) != tile_of(b.index) || slot_of(a.index) >= slot_of(b.index);
  });
  return last == posts.end() ? posts.size() : last - posts.begin() + 1;
}

Status read_patch(const wire::Patch& patch, Stamp& last, std::vector<StampedPost>& posts) {
  constexpr std::int32_t last_tile = max_post_index / tile_side;
  if (patch.x() < -last_tile || patch.x() > last_tile || patch.y() < -last_tile || patch.y() > last_tile) {
    return damaged("a patch lies outside the world");
  }
  const std::size_t first = posts.size();
  if (!decode_tile({patch.x(), patch.y()}, std::as_bytes(std::span(patch.code())), last, posts))
    return damaged("a patch's code makes no sense");
  for (const StampedPost& each : std::span(posts).subspan(first)) {
    if (each.stamp.time == 0) return damaged("a post has no stamp");
    if (in_range(each.post, max_soils)) continue;
    for (const Field& field : fields) {
      if (each.post.*field.value < field.low || each.post.*field.value > field.high)
        return damaged(std::string(field.name) + " is out of range");
    }
  }
  return {};
}

}  // namespace

std::size_t add_code(TileIndex tile, std::span<const std::byte> code, wire::Posts& all) {
  wire::Patch& patch = *all.add_patches();
  patch.set_x(tile.x);
  patch.set_y(tile.y);
  patch.set_code(code.data(), code.size());
  const std::size_t size = patch.ByteSizeLong();
  return 1 + google::protobuf::io::CodedOutputStream::VarintSize64(size) + size;
}

std::size_t write_posts(std::span<const StampedPost> posts, std::uint64_t sender, std::size_t limit,
                        bool in_haste, wire::Posts& all) {
  std::size_t packed = 0;
  std::size_t size = 0;
  Stamp last{0, sender};
  for (std::size_t take = patch_length(posts); take > 0;) {
    Stamp next = last;
    const std::size_t grown = size + add_patch(all, posts.subspan(packed, take), in_haste, next);
    if ((grown <= limit && packed + take <= max_message_posts) || packed + take == 1) {
      packed += take;
      size = grown;
      last = next;
      take = patch_length(posts.subspan(packed));
      continue;
    }
    all.mutable_patches()->RemoveLast();
    // A tile is split only if it does not fit alone, or much of the message would stay empty.
    take = packed == 0 || (size < limit * 3 / 4 && take > tile_side) ? take / 2 : 0;
  }
  return packed;
}

Status read_posts(const wire::Posts& all, std::uint64_t sender, std::vector<StampedPost>& posts) {
  Stamp last{0, sender};
  std::size_t bytes = 0;
  for (const wire::Patch& patch : all.patches()) bytes += patch.code().size();
  posts.reserve(posts.size() + std::min(bytes / 2, max_message_posts));
  for (const wire::Patch& patch : all.patches()) {
    if (Status status = read_patch(patch, last, posts); !status) return status;
    if (posts.size() > max_message_posts) return damaged("it holds more posts than a message may");
  }
  return {};
}

}  // namespace dtc
