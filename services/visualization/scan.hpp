#pragma once

// Where a mesh is furthest from the changed ground: the search of Garland and Heckbert's greedy insertion.

#include "services/base/segment.hpp"
#include "services/visualization/change_field.hpp"
#include "services/visualization/resolution.hpp"

namespace dtc {

bool barred(std::span<const Segment> barriers, Vec2 at);

/// The largest errors found so far, in height units.
struct Worst {
  std::span<const Segment> barriers;  ///< No vertex may go on these.
  float error = 0;                    ///< Off the barriers.
  Vec2 at;
  float barred_error = 0;
};

// The z of a corner or an end is its change of height, in m. Each looks only within the box of posts.

/// Over the posts that lie on a counter-clockwise face.
void scan_face(const ChangeField& field, const std::array<Vec3, 3>& face, const PostBox& within,
               Worst& worst);

/// Over every place of an edge.
void scan_edge(const ChangeField& field, const Vec3& from, const Vec3& to, const PostBox& within,
               Worst& worst);

}  // namespace dtc
