#include "adapters/ctdb/facet.hpp"

namespace dtc::ctdb {

Facet facet_of(TriangleId id, const std::array<Vec3, 3>& corners) {
  Facet facet{.id = id};
  for (std::size_t i = 0; i < 3; ++i) {
    facet.places[i] = plan(corners[i]);
    facet.heights[i] = static_cast<float>(corners[i].z);
  }
  return facet;
}

bool same_corners(const Facet& a, const Facet& b) {
  return std::ranges::is_permutation(std::array{a.corner(0), a.corner(1), a.corner(2)},
                                     std::array{b.corner(0), b.corner(1), b.corner(2)});
}

bool touches(const Facet& facet, const Box2& box) {
  std::array<Vec2, 3> corners = facet.places;
  if (facet.turn() < 0) std::swap(corners[1], corners[2]);
  return dtc::touches(corners, padded(box, 10 * edge_tolerance));
}

double height_on(const Facet& facet, Vec2 at) {
  const Vec2 a = facet.places[1] - facet.places[0];
  const Vec2 b = facet.places[2] - facet.places[0];
  const Vec2 p = at - facet.places[0];
  const double sign = std::copysign(1.0, cross(a, b));
  const double area = sign * cross(a, b);
  const double u = sign * cross(p, b);
  const double v = sign * cross(a, p);
  const double slack = edge_tolerance * (std::abs(a.x) + std::abs(a.y) + std::abs(b.x) + std::abs(b.y));
  if (std::min({u, v, area - u - v}) < -slack || area <= slack) return no_height;
  // The slack alone would reach far beyond a sliver's tip.
  if (!contains(padded(bounds(facet.places), edge_tolerance), at)) return no_height;
  const double first = facet.heights[0];
  return first + (u * (facet.heights[1] - first) + v * (facet.heights[2] - first)) / area;
}

// Moller and Trumbore's test, widened so that no ray slips between two facets.
double crossing(const Facet& facet, const Ray& ray) {
  constexpr double slack = 1e-7;
  const Vec3 a = facet.corner(1) - facet.corner(0);
  const Vec3 b = facet.corner(2) - facet.corner(0);
  const Vec3 p = ray.start - facet.corner(0);
  const Vec3 across_b = cross(ray.along, b);
  const double volume = dot(a, across_b);
  if (volume == 0) return infinity;
  const double u = dot(p, across_b) / volume;
  if (u < -slack || u > 1 + slack) return infinity;
  const Vec3 across_a = cross(p, a);
  const double v = dot(ray.along, across_a) / volume;
  const double share = dot(b, across_a) / volume;
  return v >= -slack && u + v <= 1 + slack && share >= 0 && share <= 1 ? share : infinity;
}

}  // namespace dtc::ctdb
