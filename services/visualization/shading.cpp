#include "services/visualization/shading.hpp"

#include "services/ground/layers.hpp"

namespace dtc {
namespace {

/// In steps, so that a trifle does not modify a triangle.
Vec2 coarse(Vec2 slope) {
  constexpr double steps = 256;
  return Vec2{static_cast<double>(rounded(slope.x * steps)), static_cast<double>(rounded(slope.y * steps))} *
         (1 / steps);
}

}  // namespace

std::uint32_t Shading::look_up(Parent& parent, std::uint32_t number) {
  const MeshVertex& own = parent.vertex(number);
  if (own.shading < vertices_.size() && vertices_[own.shading].source == &own) return own.shading;
  Vertex vertex;
  if (number < 3) {
    vertex = parent.corner(number);
  } else {
    vertex = own.sides == 0 ? parent.on_plane(own.at) : parent.on_side(side_of(own), own.at);
  }
  if (dot(vertex.normal, vertex.normal) < 1e-12)
    vertex.normal = area_vector(parent.source()) * (parent.clockwise() ? -1 : 1);
  const auto [x, y] = nearest_post(field_.grid(), own.at);
  const Vec2 rise{field_.post({x + 1, y}) - field_.post({x - 1, y}),
                  field_.post({x, y + 1}) - field_.post({x, y - 1})};
  parent.set_shading(number, static_cast<std::uint32_t>(vertices_.size()));
  vertices_.push_back(
      {&own, vertex.uv, vertex.normal, coarse(rise * (height_unit / (2 * field_.grid().spacing)))});
  return own.shading;
}

void Shading::shade(const FaceState& state, double max_error, Drawn& drawn, Triangle& triangle) {
  Parent& parent = *state.parent;
  const std::array<Vec2, 3> at = parent.corners(state.face);
  const std::array edges{at[1] - at[0], at[2] - at[1], at[0] - at[2]};
  const auto& [first, second, third] = drawn.changes;
  const Vec2 own =
      left_of(edges[1] * first + edges[2] * second + edges[0] * third) * (1 / cross(edges[0], edges[1]));
  const bool level = first == 0 && second == 0 && third == 0;
  // The tangent at the end of a parabola misses the other end by four times the error in the middle.
  const double allowed = 4 * max_error;
  for (std::size_t i = 0; i < 3; ++i) {
    const Shaded& shaded = vertices_[look_up(parent, state.face[i])];
    // Where the ground is smooth, all faces around a vertex take its slope. At a crease each stays near its
    // own, or the wall of a rut would shade the whole of a large face beside it.
    Vec2 slope = level ? Vec2{} : shaded.slope;
    const Vec2 bend = slope - own;
    const double miss =
        std::max(std::abs(dot(bend, edges[i])), std::abs(dot(bend, edges[i == 0 ? 2 : i - 1])));
    if (miss > allowed) slope = coarse(own + bend * (allowed / miss));
    drawn.slopes[2 * i] = static_cast<float>(slope.x);
    drawn.slopes[2 * i + 1] = static_cast<float>(slope.y);
    triangle.vertices[parent.clockwise() && i > 0 ? 3 - i : i] = {
        with_z(at[i], shaded.source->base + drawn.changes[i]), shaded.uv,
        normalized(shaded.normal - with_z(slope, 0) * shaded.normal.z)};
  }
}

}  // namespace dtc
