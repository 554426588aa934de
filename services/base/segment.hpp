#pragma once

#include "services/base/vector_math.hpp"

namespace dtc {

/// A straight piece in plan, whose ends may be one.
struct Segment {
  Vec2 from;
  Vec2 to;
};

inline Box2 bounds(const Segment& segment) {
  return joined({segment.from, segment.from}, segment.to);
}

/// How far along a segment, from 0 to 1, it comes nearest to a place.
inline double nearest_share(const Segment& segment, Vec2 at) {
  const Vec2 along = segment.to - segment.from;
  const double size = dot(along, along);
  return size > 0 ? std::clamp(dot(at - segment.from, along) / size, 0.0, 1.0) : 0;
}

inline Vec2 nearest_on(const Segment& segment, Vec2 at) {
  return segment.from + (segment.to - segment.from) * nearest_share(segment, at);
}

/// From `nearest_on` to the place, without the rounding of large coordinates.
inline Vec2 offset_from(const Segment& segment, Vec2 at) {
  return at - segment.from - (segment.to - segment.from) * nearest_share(segment, at);
}

inline double distance(const Segment& segment, Vec2 at) {
  return length(offset_from(segment, at));
}

/// Whether a ray eastward from a place crosses an edge. An odd count of those puts the place in an area.
inline bool crosses_east(const Segment& edge, Vec2 at) {
  const auto& [from, to] = edge;
  return (from.y > at.y) != (to.y > at.y) && (cross(to - from, at - from) > 0) == (to.y > from.y);
}

}  // namespace dtc
