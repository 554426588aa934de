#pragma once

#include "services/ground/ground.hpp"

namespace dtc {

/// The change of height that a view is to show: the ground's in the cells that it follows, and none
/// elsewhere. Each tile is copied when first asked for, so it stands still while the driving thread goes on.
class ChangeField {
 public:
  /// In height units.
  using Heights = std::array<float, tile_posts>;

  ChangeField(const Ground& ground, const PostBox& followed) : ground_(ground), followed_(followed) {}

  const Grid& grid() const { return ground_.grid(); }
  /// Null where nothing has changed.
  const Heights* tile(TileIndex index);
  /// In m. It is exactly zero away from changed posts.
  double at(Vec2 place);

 private:
  const Ground& ground_;
  PostBox followed_;
  std::unordered_map<TileIndex, std::unique_ptr<Heights>, IndexHash> tiles_;
  std::optional<TileIndex> last_index_;
  const Heights* last_ = nullptr;
};

}  // namespace dtc
