#include "services/modification/window.hpp"

namespace dtc {

Status Window::cover(Ground& ground, const PostBox& wanted) {
  const std::uint32_t version = ground.base().version();
  if (base_version_ == version && contains(posts_, wanted)) return {};
  // A modifier that moves on keeps most of its tiles.
  const PostBox kept = base_version_ == version ? posts_ : PostBox{};
  if (Status status = ground.prepare(wanted, kept); !status) return status;
  // Enough for this size wherever it lies, so that a moving modifier allocates once.
  spare_.reserve(static_cast<std::size_t>((width(wanted) / tile_side + 3) * (depth(wanted) / tile_side + 3)));
  for_each_tile(wanted, [&](TileIndex index) {
    const PostIndex first = post_of(index, 0);
    spare_.push_back(contains(kept, first) ? std::move(tiles_[number_of(first)])
                                           : ground.pin(*ground.find(index)));
  });
  tiles_.swap(spare_);
  spare_.clear();
  spare_.reserve(tiles_.capacity());
  grid_ = ground.grid();
  base_version_ = version;
  posts_ = joined(posts_of(tile_of(wanted.min)), posts_of(tile_of(wanted.max)));
  columns_ = static_cast<std::int32_t>(width(posts_) / tile_side);
  return {};
}

PostBox posts_under(const Grid& grid, const Rectangle& rectangle) {
  const Vec2 centre = rectangle.to_world(centre_of(rectangle.extent));
  const Vec2 half = (rectangle.extent.max - rectangle.extent.min) * 0.5;
  const Vec2 turn{std::abs(rectangle.forward.x), std::abs(rectangle.forward.y)};
  const Vec2 reach{half.x * turn.x + half.y * turn.y, half.x * turn.y + half.y * turn.x};
  return posts_around(grid, {centre - reach, centre + reach});
}

}  // namespace dtc
