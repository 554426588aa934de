#pragma once

#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/ground/triangle_set.hpp"

namespace dtc {

inline Error repeated_id(TriangleId id) {
  return fail(ErrorCode::command_failed,
              {"the 'supply triangles' command gave two triangles with the id ", id});
}

/// Checks an IG's answer for an area, and leaves in it the IG's own triangles there, in order of id.
inline Status sift_supplied(const Box2& area, std::vector<Triangle>& triangles) {
  if (Status status = check_supplied(triangles); !status) return status;
  // The IG may give what it draws now, our triangles included.
  std::erase_if(triangles, [&](const Triangle& triangle) {
    return triangle.id >= first_made_id || !overlap(bounds(triangle), area);
  });
  if (!std::ranges::is_sorted(triangles, {}, &Triangle::id)) std::ranges::sort(triangles, {}, &Triangle::id);
  const auto twice = std::ranges::adjacent_find(
      triangles, [](const Triangle& a, const Triangle& b) { return a.id == b.id && a != b; });
  return twice == triangles.end() ? Status{} : repeated_id(twice->id);
}

}  // namespace dtc
