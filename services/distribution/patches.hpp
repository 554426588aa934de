#pragma once

// Posts as they travel in a message. `sender` is the writer of its envelope.

#include <span>

#include "services/ground/stamps.hpp"

namespace dtc {
namespace wire {
class Posts;
}  // namespace wire

inline Error damaged(std::string_view what) {
  return fail(ErrorCode::bad_message, {"a message is damaged: ", what});
}

/// Packs the first of the posts into at most `limit` bytes, and returns how many that was: one at least, and
/// at most `max_message_posts`. Posts of one tile must follow each other, row by row.
std::size_t write_posts(std::span<const StampedPost> posts, std::uint64_t sender, std::size_t limit,
                        bool in_haste, wire::Posts& all);

/// Adds a tile's code as it is, and returns the bytes that the message has grown by.
std::size_t add_code(TileIndex tile, std::span<const std::byte> code, wire::Posts& all);

/// Appends the posts, in the same order. Their values are in range, but their soils may be unknown.
Status read_posts(const wire::Posts& all, std::uint64_t sender, std::vector<StampedPost>& posts);

}  // namespace dtc
