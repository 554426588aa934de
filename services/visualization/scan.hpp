#pragma once

// Where a mesh is furthest from the changed ground: the search of Garland and Heckbert's greedy insertion.

#include "services/visualization/change_field.hpp"

namespace dtc {

struct Worst {
  double error = 0;  ///< m
  Vec2 at;
};

/// Over the posts in `within` that lie on the counter-clockwise face, whose z is its change of height.
/// Tiles for which `include` says no are passed over.
Worst worst_post(ChangeField& field, const std::array<Vec3, 3>& face, const PostBox& within,
                 const std::function<bool(TileIndex)>& include);

/// Over the places where the edge crosses a row or a column of posts.
Worst worst_on_edge(ChangeField& field, const Vec3& from, const Vec3& to, const PostBox& within,
                    const std::function<bool(TileIndex)>& include);

}  // namespace dtc
