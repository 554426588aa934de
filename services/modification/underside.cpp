#include "services/modification/underside.hpp"

namespace dtc {

void plate_underside(const Window& window, const Rectangle& frame, const Basis& axes, Vec2 size,
                     std::vector<Touch>& touches) {
  const double spacing = window.grid().spacing;
  // A plate on its edge is taken to be tilted by no more than about 80 degrees.
  const Vec2 slope =
      frame.to_local(plan(axes.z)) * (-1 / std::copysign(std::max(std::abs(axes.z.z), 0.17), axes.z.z));
  const Vec2 shadow{size.x / std::sqrt(1 + square(slope.x)), size.y / std::sqrt(1 + square(slope.y))};
  // So that even a small plate has posts under it.
  const Vec2 half{std::max(shadow.x / 2, 0.75 * spacing), std::max(shadow.y / 2, 0.75 * spacing)};
  double total = 0;
  Vec2 moment;
  window.for_each({frame.origin, frame.forward, {half * -1, half}}, [&](const Site& site, Vec2 at) {
    // Weights that fade at the edges keep the force from jumping as posts come and go.
    const auto fade = [&](double inside) { return std::clamp(inside / spacing, 0.0, 0.5) + 1e-3; };
    const double weight = fade(half.x - std::abs(at.x)) * fade(half.y - std::abs(at.y));
    touches.push_back({site, at, dot(slope, at), weight});
    total += weight;
    moment = moment + at * weight;
  });
  for (Touch& touch : touches) {
    touch.area *= size.x * size.y / total;
    touch.at = touch.at - moment * (1 / total);
  }
}

void mesh_underside(const Window& window, const Rectangle& frame, const Basis& axes, const MeshShape& mesh,
                    double reach, std::vector<double>& lowest, std::vector<Touch>& touches) {
  const Grid& grid = window.grid();
  const PostBox posts = posts_around(grid, around(frame.origin, reach));
  lowest.assign(count(posts), infinity);
  // The hair of a shift settles which side an edge that runs along posts belongs to.
  const Vec2 centre = frame.origin - Vec2{1e-6, 1.3e-6};
  for (const auto& triangle : mesh.triangles) {
    const Vec3 a = axes * mesh.vertices[triangle[0]];
    const Vec3 ab = axes * mesh.vertices[triangle[1]] - a;
    const Vec3 ac = axes * mesh.vertices[triangle[2]] - a;
    const double area = cross(plan(ab), plan(ac));
    if (std::abs(area) < 1e-12) continue;
    const Vec2 corner = centre + plan(a);
    const Box2 box = bounds(std::array{corner, corner + plan(ab), corner + plan(ac)});
    const PostBox inside{{ceil_index(box.min.x / grid.spacing), ceil_index(box.min.y / grid.spacing)},
                         {floor_index(box.max.x / grid.spacing), floor_index(box.max.y / grid.spacing)}};
    for_each_post(common(posts, inside), [&](PostIndex post) {
      const Vec2 p = place_of(grid, post) - corner;
      const double u = cross(p, plan(ac)) / area;
      const double v = cross(plan(ab), p) / area;
      if (u < -1e-9 || v < -1e-9 || u + v > 1 + 1e-9) return;
      double& z = lowest[offset_in(posts, post)];
      z = std::min(z, a.z + u * ab.z + v * ac.z);
    });
  }
  for_each_post(posts, [&](PostIndex post) {
    const double z = lowest[offset_in(posts, post)];
    if (z == infinity || !window.holds(post) || std::isnan(window[post].base())) return;
    touches.push_back(
        {window[post], frame.to_local(place_of(grid, post) - frame.origin), z, square(grid.spacing)});
  });
}

}  // namespace dtc
