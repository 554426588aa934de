#pragma once

// Posts to bytes and back. This is the only code that knows the schema.

#include <span>
#include <vector>

#include "services/distribution/stamps.hpp"
#include "services/ground/post.hpp"

namespace dtc {

/// What a peer's message must match.
struct World {
  std::uint32_t exercise = 0;
  std::uint32_t epoch = 0;
  std::uint32_t terrain = 0;  ///< This and the next two are hashes.
  std::uint32_t grid = 0;
  std::uint32_t soils = 0;
  std::size_t soil_count = 0;
};

struct StampedPost {
  PostIndex index;
  Post post;
  Stamp stamp;
};

struct Sender {
  std::uint64_t writer = 0;
  std::uint64_t sequence = 0;
};

/// Packs the first of the posts into at most `limit` bytes, and returns how many that was: one at least.
/// Posts of one tile should follow each other, row by row.
std::size_t encode(const World& world, const Sender& sender, std::span<const StampedPost> posts,
                   std::size_t limit, std::vector<std::byte>& message);

/// All of the message's posts, or the reason why none can be used.
Result<std::vector<StampedPost>> decode(const World& world, std::span<const std::byte> message);

}  // namespace dtc
