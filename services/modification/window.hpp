#pragma once

#include "services/ground/ground.hpp"

namespace dtc {

/// A rectangle in plan, at any angle. Its own axes are x along `forward` and y to the left of that.
struct Rectangle {
  Vec2 origin;
  Vec2 forward{1, 0};  ///< Of unit length.
  Box2 extent;         ///< In its own axes.

  Vec2 to_world(Vec2 local) const { return origin + forward * local.x + left_of(forward) * local.y; }
  Vec2 to_local(Vec2 direction) const { return {dot(direction, forward), cross(forward, direction)}; }
};

/// A rectangle is shifted by this many m, so that of two edges that run along posts, exactly one takes its
/// posts.
inline constexpr double hair = 1e-6;

PostBox posts_under(const Grid& grid, const Rectangle& rectangle);

/// One post, where it is kept.
struct Site {
  Tile* tile;
  std::int32_t slot;
  PostIndex index;

  const Post& post() const { return tile->posts[slot]; }
  double base() const { return tile->base[slot]; }
  double surface() const { return tile->surface(slot); }
};

/// The tiles around a modifier, all with their base, so that its step needs no look-up, supply or allocation.
/// They stay open while it, or a copy, holds them.
class Window {
 public:
  /// Prepares the tiles of these posts, unless it has them already. After a failure it is as it was.
  Status cover(Ground& ground, const PostBox& wanted);

  const Grid& grid() const { return grid_; }
  std::span<const Pin> tiles() const { return tiles_; }
  const PostBox& posts() const { return posts_; }
  bool holds(PostIndex post) const { return contains(posts_, post); }
  /// Only for a post that it holds.
  Site operator[](PostIndex post) const { return {tiles_[number_of(post)].get(), slot_of(post), post}; }
  /// Whether `cover` has nothing to do for posts that it holds.
  bool is_current(const Ground& ground) const { return base_version_ == ground.base().version(); }

  /// Calls `visit(site, place in the rectangle's axes)` for each post in the rectangle that is not in a void.
  void for_each(const Rectangle& rectangle, auto&& visit) const {
    for_each_run(rectangle, [&](Site site, std::int32_t count, Vec2 place, Vec2 step) {
      for (; count > 0; --count, ++site.slot, ++site.index.x, place = place + step) {
        if (!std::isnan(site.base())) visit(std::as_const(site), Vec2{place});
      }
    });
  }

  /// The same, voids included, by runs that go east within one tile: `visit(first site, count, its place,
  /// step)`.
  void for_each_run(const Rectangle& rectangle, auto&& visit) const {
    const Box2 extent{rectangle.extent.min - Vec2{hair, hair}, rectangle.extent.max - Vec2{hair, hair}};
    const Vec2 east = rectangle.to_local({grid_.spacing, 0});
    const Vec2 north = rectangle.to_local({0, grid_.spacing});
    const PostBox box = common(posts_, posts_under(grid_, rectangle));
    const Slab along(east.x, extent.min.x, extent.max.x);
    const Slab across(east.y, extent.min.y, extent.max.y);
    Vec2 row = rectangle.to_local(place_of(grid_, box.min) - rectangle.origin);
    for (std::int32_t y = box.min.y; y <= box.max.y; ++y, row = row + north) {
      const double from = std::max(std::max(along.from(row.x), across.from(row.y)), 0.0);
      const double to =
          std::min(std::min(along.to(row.x), across.to(row.y)), static_cast<double>(box.max.x - box.min.x));
      if (from > to) continue;
      const std::int32_t first = static_cast<std::int32_t>(from + (1 - 1e-12));
      const std::int32_t last = box.min.x + static_cast<std::int32_t>(to);
      for (std::int32_t x = box.min.x + first; x <= last;) {
        const std::int32_t count = std::min(last, x | (tile_side - 1)) - x + 1;
        visit((*this)[{x, y}], count, row + east * (x - box.min.x), east);
        x += count;
      }
    }
  }

 private:
  /// Of its tile.
  std::size_t number_of(PostIndex post) const {
    return ((post.y - posts_.min.y) >> 4) * columns_ + ((post.x - posts_.min.x) >> 4);
  }

  /// The steps east for which a coordinate, which changes by `step` with each, stays from `low` to `high`.
  class Slab {
   public:
    Slab(double step, double low, double high)
        : scale_(1 / (std::abs(step) < 1e-15 ? 1e-15 : step)),
          first_(scale_ > 0 ? low : high),
          last_(scale_ > 0 ? high : low) {}
    double from(double start) const { return (first_ - start) * scale_; }
    double to(double start) const { return (last_ - start) * scale_; }

   private:
    double scale_;
    double first_;
    double last_;
  };

  Grid grid_;
  PostBox posts_;
  std::int32_t columns_ = 0;
  std::uint32_t base_version_ = 0;
  std::vector<Pin> tiles_;
  std::vector<Pin> spare_;  // Empty, but with room for the next tiles.
};

}  // namespace dtc
