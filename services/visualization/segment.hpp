#pragma once

#include "services/base/vector_math.hpp"

namespace dtc {

/// No vertex comes closer than this, in m, to another one or to an outline that it is not on.
inline constexpr double resolution = 5e-5;
/// Places this close, in m, differ by rounding alone, up to 100,000 km from the origin.
inline constexpr double rounding = 1e-7;

struct Segment {
  Vec2 from;
  Vec2 to;
};

inline double distance(const Segment& segment, Vec2 at) {
  const Vec2 edge = segment.to - segment.from;
  const double size = dot(edge, edge);
  const double t = size == 0 ? 0 : std::clamp(dot(at - segment.from, edge) / size, 0.0, 1.0);
  return length(at - segment.from - edge * t);
}

inline Box2 bounds(const Segment& segment) {
  return joined({segment.from, segment.from}, segment.to);
}

}  // namespace dtc
