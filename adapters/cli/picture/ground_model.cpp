#include <unordered_map>
#include <utility>

#include "adapters/cli/picture/model.hpp"
#include "services/base/hash.hpp"

namespace dtc::cli {
namespace {

using Corners = std::array<std::uint32_t, 3>;

/// Gives triangles that share a vertex one point, so that shading is smooth across them.
class Welder {
 public:
  explicit Welder(std::vector<Point>& points) : points_(points) {}

  Corners corners(const Triangle& triangle) {
    Corners result{};
    std::ranges::transform(triangle.vertices, result.begin(), [this](const Vertex& vertex) {
      const auto [entry, is_new] =
          indices_.try_emplace(vertex.position, static_cast<std::uint32_t>(points_.size()));
      if (is_new) points_.push_back({vertex.position});
      return entry->second;
    });
    return result;
  }

 private:
  struct Hash {
    std::size_t operator()(const Vec3& p) const { return Hasher().number(p.x).number(p.y).value(); }
  };

  std::vector<Point>& points_;
  std::unordered_map<Vec3, std::uint32_t, Hash> indices_;
};

/// Upwards, and twice the triangle's area long.
Vec3 area_normal(const Vec3& a, const Vec3& b, const Vec3& c) {
  const Vec3 normal = cross(b - a, c - a);
  return normal.z < 0 ? normal * -1 : normal;
}

/// Takes the smooth normal of the parent under the point, and measures the height above it.
void drape(Point& point, const Point& a, const Point& b, const Point& c) {
  const Vec2 ab = plan(b.position - a.position);
  const Vec2 ac = plan(c.position - a.position);
  const Vec2 at = plan(point.position - a.position);
  const double area = cross(ab, ac);
  if (area == 0) return;
  const double u = cross(at, ac) / area;
  const double v = cross(ab, at) / area;
  point.normal = a.normal * (1 - u - v) + b.normal * u + c.normal * v;
  point.change =
      static_cast<float>(point.position.z - a.position.z * (1 - u - v) - b.position.z * u - c.position.z * v);
}

/// Adds the triangles that deltas made. A point takes the mean of those about it, weighted by area, so that
/// a long untouched triangle stays clean up to the rut that it borders.
void add_made(Model& model, std::span<const MeshTriangle* const> made,
              const std::unordered_map<TriangleId, Corners>& parents) {
  std::vector<Point>& points = model.points;
  const std::size_t first = points.size();
  Welder welder(points);
  std::vector<double> areas;
  for (const MeshTriangle* triangle : made) {
    const Corners corners = welder.corners(triangle->triangle);
    model.facets.push_back({corners, Finish::changed_ground, triangle->surface.soil});
    const auto [a, b, c] = parents.at(triangle->parent);
    for (const std::uint32_t corner : corners) drape(points[corner], points[a], points[b], points[c]);
    const auto lifted = [&](std::uint32_t i) { return with_z(plan(points[i].position), points[i].change); };
    const Vec3 normal = area_normal(lifted(corners[0]), lifted(corners[1]), lifted(corners[2]));
    areas.resize(points.size() - first);
    for (const std::uint32_t corner : corners) {
      areas[corner - first] += normal.z;
      points[corner].tilt = points[corner].tilt - plan(normal);
      points[corner].disturbance += static_cast<float>(normal.z) * triangle->surface.disturbance;
    }
  }
  for (std::size_t i = 0; i < areas.size(); ++i) {
    const double share = areas[i] > 0 ? 1 / areas[i] : 0;
    points[first + i].tilt = points[first + i].tilt * share;
    points[first + i].disturbance *= static_cast<float>(share);
  }
}

}  // namespace

void add_ground(Model& model, const scenario::Patch& patch, std::vector<Triangle> terrain) {
  std::unordered_map<TriangleId, Corners> parents;
  {
    Welder welder(model.points);
    const auto weld = [&](const Triangle& triangle) {
      const Corners corners = welder.corners(triangle);
      const auto& [a, b, c] = triangle.vertices;
      const Vec3 normal = area_normal(a.position, b.position, c.position);
      for (const std::uint32_t i : corners) model.points[i].normal = model.points[i].normal + normal;
      return corners;
    };
    for (const Triangle& triangle : patch.before) parents[triangle.id] = weld(triangle);
    for (const Triangle& triangle : std::exchange(terrain, {})) {
      if (!parents.contains(triangle.id)) model.facets.push_back({weld(triangle)});
    }
  }
  for (Point& point : model.points) {
    point.normal = length(point.normal) > 0 ? normalized(point.normal) : Vec3{0, 0, 1};
  }

  std::vector<const MeshTriangle*> made;
  for (const MeshTriangle& triangle : patch.after) {
    const Corners& parent = parents.at(triangle.parent);
    const bool as_it_was = std::ranges::equal(triangle.triangle.vertices, parent, {}, &Vertex::position,
                                              [&](std::uint32_t i) { return model.points[i].position; });
    if (as_it_was && triangle.surface.disturbance == 0) {
      model.facets.push_back({parent});
    } else {
      made.push_back(&triangle);
    }
  }
  add_made(model, made, parents);
}

}  // namespace dtc::cli
