#include "services/ground/up_axis.hpp"

#include "services/base/text.hpp"

namespace dtc {
namespace {

bool is_x(Axis up) {
  return up == Axis::x || up == Axis::minus_x;
}

bool is_z(Axis up) {
  return up == Axis::z || up == Axis::minus_z;
}

void turn(Triangle& triangle, const auto& turned) {
  for (Vertex& vertex : triangle.vertices)
    vertex = {turned(vertex.position), vertex.uv, turned(vertex.normal)};
}

}  // namespace

Status validate_up(Axis up) {
  return up <= Axis::minus_z ? Status{} : fail(ErrorCode::invalid_argument, {"'up' is no axis"});
}

void turn_to_z(Triangle& triangle, Axis up) {
  if (is_z(up)) return;
  turn(triangle, [up](const Vec3& v) { return is_x(up) ? Vec3{v.y, v.z, v.x} : Vec3{v.x, v.z, v.y}; });
}

SupplyTriangles with_up(SupplyTriangles command, Axis up) {
  if (is_z(up)) return command;
  return SupplyTriangles([command = std::move(command), up](const Box2& area, std::vector<Triangle>& found) {
    const std::size_t first = found.size();
    Status status = command(area, found);
    for (Triangle& triangle : std::span(found).subspan(first))
      turn(triangle, [up](const Vec3& v) { return is_x(up) ? Vec3{v.z, v.x, v.y} : Vec3{v.x, v.z, v.y}; });
    return status;
  });
}

}  // namespace dtc
