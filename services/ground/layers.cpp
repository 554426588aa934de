#include "services/ground/layers.hpp"

#include "services/base/vector_math.hpp"

namespace dtc {

double height_on(const Triangle& triangle, Vec2 at) {
  const Vec3& origin = triangle.vertices[0].position;
  const Vec3 a = triangle.vertices[1].position - origin;
  const Vec3 b = triangle.vertices[2].position - origin;
  const Vec2 p = at - plan(origin);
  const double area = cross(plan(a), plan(b));
  const double size = std::abs(a.x) + std::abs(a.y) + std::abs(b.x) + std::abs(b.y);
  if (std::abs(area) <= 10 * edge_tolerance * size) return no_height;  // A wall.
  const double u = cross(p, plan(b)) / area;
  const double v = cross(plan(a), p) / area;
  const double slack = edge_tolerance * size / std::abs(area);
  if (u < -slack || v < -slack || u + v > 1 + slack) return no_height;
  return origin.z + u * a.z + v * b.z;
}

double floor_of(std::span<const Layer> layers) {
  const auto [lowest, highest] = std::ranges::minmax(layers, {}, &Layer::height);
  const Vec3 below = area_vector(*lowest.triangle);
  const bool is_underside = length(plan(below)) < -1e-9 * below.z && area_vector(*highest.triangle).z > 0;
  if (!is_underside) return lowest.height;
  double floor = highest.height;
  for (const Layer& layer : layers) {
    if (layer.height > lowest.height + edge_tolerance) floor = std::min(floor, layer.height);
  }
  return floor;
}

}  // namespace dtc
