#pragma once

// Arithmetic on the indices of posts, tiles and cells.

#include <dtc/grid.hpp>

#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc {

inline constexpr std::int32_t tile_side = 16;
inline constexpr std::int32_t tile_posts = tile_side * tile_side;

struct TileIndex {
  std::int32_t x = 0;
  std::int32_t y = 0;
  friend auto operator<=>(const TileIndex&, const TileIndex&) = default;
};

constexpr std::int32_t floor_div(std::int32_t a, std::int32_t b) {
  return (a < 0 ? a - b + 1 : a) / b;
}

/// Rounds down, and keeps a value from beyond the world just outside it.
inline std::int32_t floor_index(double value) {
  constexpr double edge = max_post_index + 4096.0;
  const double inside = std::clamp(value, -edge, edge);
  const auto whole = static_cast<std::int32_t>(inside);
  return whole > inside ? whole - 1 : whole;
}
inline std::int32_t ceil_index(double value) {
  return -floor_index(-value);
}

constexpr TileIndex tile_of(PostIndex post) {
  return {post.x >> 4, post.y >> 4};
}
/// A post's place in its tile, row by row.
constexpr std::int32_t slot_of(PostIndex post) {
  return (post.y & 15) * tile_side + (post.x & 15);
}
constexpr PostIndex post_of(TileIndex tile, std::int32_t slot) {
  return {tile.x * tile_side + (slot & 15), tile.y * tile_side + (slot >> 4)};
}
constexpr PostBox posts_of(TileIndex tile) {
  return {post_of(tile, 0), post_of(tile, tile_posts - 1)};
}

constexpr bool empty(const PostBox& box) {
  return box.max.x < box.min.x || box.max.y < box.min.y;
}
constexpr std::int64_t width(const PostBox& box) {
  return std::int64_t{box.max.x} - box.min.x + 1;
}
constexpr std::int64_t depth(const PostBox& box) {
  return std::int64_t{box.max.y} - box.min.y + 1;
}
constexpr std::int64_t count(const PostBox& box) {
  return empty(box) ? 0 : width(box) * depth(box);
}
constexpr bool contains(const PostBox& box, PostIndex post) {
  return post.x >= box.min.x && post.x <= box.max.x && post.y >= box.min.y && post.y <= box.max.y;
}
constexpr bool contains(const PostBox& box, const PostBox& inner) {
  return contains(box, inner.min) && contains(box, inner.max);
}
constexpr PostBox common(const PostBox& a, const PostBox& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}
constexpr PostBox joined(const PostBox& a, const PostBox& b) {
  if (empty(a) || empty(b)) return empty(a) ? b : a;
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}
constexpr PostBox padded(const PostBox& box, std::int32_t margin) {
  return {{box.min.x - margin, box.min.y - margin}, {box.max.x + margin, box.max.y + margin}};
}
/// Where a post comes among those of a box, row by row.
constexpr std::size_t offset_in(const PostBox& box, PostIndex post) {
  return static_cast<std::size_t>((post.y - box.min.y) * width(box) + (post.x - box.min.x));
}

inline constexpr PostBox whole_world{{-max_post_index, -max_post_index}, {max_post_index, max_post_index}};

inline Vec2 place_of(const Grid& grid, PostIndex post) {
  return {post.x * grid.spacing, post.y * grid.spacing};
}
inline Box2 area_of(const Grid& grid, const PostBox& box) {
  return {place_of(grid, box.min), place_of(grid, box.max)};
}
inline PostIndex nearest_post(const Grid& grid, Vec2 at) {
  return {floor_index(at.x / grid.spacing + 0.5), floor_index(at.y / grid.spacing + 0.5)};
}
/// The smallest box of posts that surrounds the area.
inline PostBox posts_around(const Grid& grid, const Box2& area) {
  return {{floor_index(area.min.x / grid.spacing), floor_index(area.min.y / grid.spacing)},
          {ceil_index(area.max.x / grid.spacing), ceil_index(area.max.y / grid.spacing)}};
}

inline CellIndex cell_of(const Grid& grid, PostIndex post) {
  return {floor_div(post.x, grid.cell_posts), floor_div(post.y, grid.cell_posts)};
}
inline PostBox posts_of(const Grid& grid, CellIndex cell) {
  const std::int32_t side = grid.cell_posts;
  return {{cell.x * side, cell.y * side}, {cell.x * side + side - 1, cell.y * side + side - 1}};
}
/// From the cell's first post to the next cells' first.
inline Box2 area_of(const Grid& grid, CellIndex cell) {
  return {place_of(grid, posts_of(grid, cell).min),
          place_of(grid, posts_of(grid, {cell.x + 1, cell.y + 1}).min)};
}

/// The posts of the cells that touch a region.
inline PostBox cells_touching(const Grid& grid, const Box2& region) {
  if (region.min.x > region.max.x || region.min.y > region.max.y) return {};
  const auto cell = [&](Vec2 at) {
    return posts_of(grid,
                    cell_of(grid, {floor_index(at.x / grid.spacing), floor_index(at.y / grid.spacing)}));
  };
  return joined(cell(region.min), cell(region.max));
}

/// Calls `visit` with each index from `low` to `high`, row by row.
template <class Index>
void for_each_index(Index low, Index high, auto&& visit) {
  for (Index index = low; index.y <= high.y; ++index.y) {
    for (index.x = low.x; index.x <= high.x; ++index.x) visit(Index{index});
  }
}
void for_each_post(const PostBox& box, auto&& visit) {
  for_each_index(box.min, box.max, visit);
}
void for_each_tile(const PostBox& box, auto&& visit) {
  if (!empty(box)) for_each_index(tile_of(box.min), tile_of(box.max), visit);
}
void for_each_cell(const Grid& grid, const PostBox& box, auto&& visit) {
  if (!empty(box)) for_each_index(cell_of(grid, box.min), cell_of(grid, box.max), visit);
}

/// Interpolates `value(post)` between the four posts around a place.
double bilinear(const Grid& grid, Vec2 at, auto&& value) {
  const Vec2 scaled{at.x / grid.spacing, at.y / grid.spacing};
  const PostIndex low{floor_index(scaled.x), floor_index(scaled.y)};
  const double u = std::clamp(scaled.x - low.x, 0.0, 1.0);
  const double v = std::clamp(scaled.y - low.y, 0.0, 1.0);
  const auto row = [&](std::int32_t y) {
    const double west = value(PostIndex{low.x, y});
    return west + u * (value(PostIndex{low.x + 1, y}) - west);
  };
  const double south = row(low.y);
  return south + v * (row(low.y + 1) - south);
}

inline Status validate_region(const Box2& region) {
  const std::array limits{region.min.x, region.min.y, region.max.x, region.max.y};
  if (std::ranges::none_of(limits, [](double limit) { return std::isnan(limit); })) return {};
  return fail(ErrorCode::invalid_argument, {"the region ", region.min, " to ", region.max, " holds NaN"});
}

inline Status validate(const Grid& grid) {
  if (grid.cell_posts % tile_side != 0) {
    return fail(ErrorCode::invalid_argument,
                {"grid.cell_posts is ", grid.cell_posts, ", but must be a multiple of 16"});
  }
  return first_failure({check_range("grid.spacing", grid.spacing, 0.005, 10),
                        check_range("grid.cell_posts", grid.cell_posts, tile_side, 1024)});
}

}  // namespace dtc
