#include "services/visualization/change_field.hpp"

namespace dtc {

const ChangeField::Heights* ChangeField::tile(TileIndex index) {
  if (last_index_ == index) return last_;
  const auto [entry, is_new] = tiles_.try_emplace(index);
  std::unique_ptr<Heights>& heights = entry->second;
  if (is_new) {
    ground_.read(common(posts_of(index), followed_), [&](const PostBox& /*part*/, const Tile& tile) {
      heights = std::make_unique<Heights>();
      std::ranges::transform(tile.published, heights->begin(),
                             [](const Post& post) { return static_cast<float>(post.height); });
    });
  }
  last_index_ = index;
  return last_ = heights.get();
}

double ChangeField::at(Vec2 place) {
  const double units = bilinear(grid(), place, [&](PostIndex post) {
    const Heights* heights = tile(tile_of(post));
    return heights ? double{(*heights)[slot_of(post)]} : 0.0;
  });
  // A place that misses its post by a rounding error must not pick up a trace of the next one.
  constexpr double steps = 64;
  return static_cast<double>(rounded(units * steps)) * (height_unit / steps);
}

}  // namespace dtc
