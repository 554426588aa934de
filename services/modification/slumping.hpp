#pragma once

#include <deque>

#include "services/modification/window.hpp"

namespace dtc {

/// Lets loose soil run down to its angle of repose, and walls fall that are too high for their cohesion.
/// It looks only at posts that it is told of and at those that their slumping disturbs, so many an update.
class Slumping {
 public:
  /// Has the posts of a box looked at, and those next to it.
  void disturb(const PostBox& posts);
  /// Posts in a shield wait for a later call.
  Status advance(Ground& ground, std::span<const Rectangle> shields, std::int64_t budget);
  /// Posts that are still to be looked at. Those that waited in a shield last time do not count.
  std::size_t pending() const { return queue_.size(); }
  bool idle() const { return queue_.empty() && shielded_.empty(); }

 private:
  void enqueue(PostIndex post) { enqueue(post, queued_[tile_of(post)]); }
  void enqueue(PostIndex post, PostMask& mask);
  /// After a failure it has changed nothing.
  Status relax(Ground& ground, PostIndex index);

  std::deque<PostIndex> queue_;
  std::vector<PostIndex> shielded_;
  std::unordered_map<TileIndex, PostMask, IndexHash> queued_;
  Window window_;
};

}  // namespace dtc
