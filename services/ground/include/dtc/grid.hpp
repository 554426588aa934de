#pragma once

#include <compare>
#include <cstdint>

namespace dtc {

/// The lattice that holds changes. Peers must agree on it.
struct Grid {
  double spacing = 0.1;           ///< m between posts, from 0.005 to 10.
  std::int32_t cell_posts = 128;  ///< Posts along a cell's side: a multiple of 16, up to 1024.
};

/// Post (x, y) stands x spacings east and y spacings north of the origin.
struct PostIndex {
  std::int32_t x = 0;
  std::int32_t y = 0;
  friend auto operator<=>(const PostIndex&, const PostIndex&) = default;
};

/// Cell (x, y) holds the posts from (x, y) * cell_posts up to, and without, those of the next cells.
struct CellIndex {
  std::int32_t x = 0;
  std::int32_t y = 0;
  friend auto operator<=>(const CellIndex&, const CellIndex&) = default;
};

/// A rectangle of posts, both corners included. Empty by default.
struct PostBox {
  PostIndex min{0, 0};
  PostIndex max{-1, -1};
  friend bool operator==(const PostBox&, const PostBox&) = default;
};

/// The world reaches this many posts from the origin each way: 100,000 km at the default spacing.
inline constexpr std::int32_t max_post_index = 1'000'000'000;

}  // namespace dtc
