// The part of `Ground` that any thread may call.

#include "services/ground/ground.hpp"

namespace dtc {

void Ground::Reader::turn_to(TileIndex tile) {
  static constexpr TilePosts nothing{};
  tile_ = tile;
  posts_ = &nothing;
  if (!status_) return;
  if (const Result<const TilePosts*> found = tiles_.published(tile, lock_)) {
    posts_ = *found;
  } else {
    status_ = found.status();
  }
}

Result<Post> Ground::published(PostIndex index) const {
  Reader reader(*this);
  const Post post = reader(index);
  if (!reader.status()) return reader.status().error();
  return post;
}

void Ground::for_each_changed(const PostBox& posts, const auto& visit) const {
  const PostBox inside = common(posts, padded(whole_world, tile_side));
  for (const CellIndex cell : tiles_.cells_in(inside)) {
    for_each_tile(common(inside, posts_of(grid_, cell)), [&](TileIndex index) {
      Tiles::Lock lock = tiles_.lock();
      const TileHead* tile = tiles_.find(index);
      if (!tile) return;
      if (const PostBox part = common(inside, tile->changed); !empty(part)) visit(part, *tile, lock);
    });
  }
}

Status Ground::read(const PostBox& posts,
                    const std::function<void(const PostBox&, const TilePosts&)>& visit) const {
  Status outcome;
  for_each_changed(posts, [&](const PostBox& part, const TileHead& tile, Tiles::Lock& lock) {
    if (tile.form == TileHead::Form::open) return visit(part, static_cast<const Tile&>(tile).published);
    if (!outcome) return;
    const TileIndex index = tile.index;
    const Result<const TilePosts*> found = tiles_.published(index, lock, /*in_passing=*/true);
    // The lock may have been released, and more of the tile changed meanwhile.
    if (found) visit(common(posts, tiles_.find(index)->changed), **found);
    outcome = found.status();
  });
  return outcome;
}

void Ground::outline(const PostBox& posts,
                     const std::function<void(const PostBox&, std::int32_t)>& visit) const {
  for_each_changed(posts, [&](const PostBox& part, const TileHead& tile, Tiles::Lock& /*lock*/) {
    visit(part, tile.peak);
  });
}

std::vector<PostBox> Ground::changed_posts(const PostBox& posts) const {
  std::vector<PostBox> boxes;
  outline(posts, [&](const PostBox& part, std::int32_t /*peak*/) { boxes.push_back(part); });
  return boxes;
}

}  // namespace dtc
