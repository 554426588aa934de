#include "adapters/cli/picture/shadows.hpp"

#include "adapters/cli/picture/parallel.hpp"
#include "adapters/cli/picture/scan.hpp"

namespace dtc::cli {
namespace {

constexpr double top = 65'535;

}  // namespace

Vec3 Shadows::Map::scaled(const Vec3& seen) const {
  const Vec3 size = box.max - box.min;
  const Vec3 from = seen - box.min;
  return {from.x * (side / size.x), from.y * (side / size.y), from.z * (top / size.z)};
}

Shadows::Shadows(const Model& model, const Subject& subject, int side, const Vec3& sun, double reach) {
  axes_.z = sun;
  axes_.x = length(plan(sun)) > 1e-6 ? normalized(cross({0, 0, 1}, sun)) : Vec3{1, 0, 0};
  axes_.y = cross(sun, axes_.x);
  Box3 tight{seen(subject.centre), seen(subject.centre)};
  for (const Vec3& place : subject.places) extend(tight, seen(place));
  const std::array margins{4.0, reach / 5, reach};
  in_parallel(maps_.size(), [&](std::size_t i) {
    // Level ground is foreshortened from a low sun.
    const Vec3 margin = Vec3{1, i == 0 ? 1 : std::max(sun.z, 0.65), 1} * margins.at(i);
    maps_.at(i).side = side;
    maps_.at(i).box = {tight.min - margin, tight.max + margin};
    draw(model, maps_.at(i));
  });
}

void Shadows::draw(const Model& model, Map& map) const {
  const int side = map.side;
  map.heights.resize(static_cast<std::size_t>(side) * side);
  for (const Facet& facet : model.facets) {
    std::array<Vec3, 3> corners;
    std::ranges::transform(facet.corners, corners.begin(),
                           [&](std::uint32_t i) { return map.scaled(seen(model.points[i].position)); });
    scan(corners, {side, 0, side}, [&](int column, int row, double height) {
      std::uint16_t& highest = map.heights[row * side + column];
      highest = std::max(highest, static_cast<std::uint16_t>(std::clamp(height, 0.0, top)));
    });
  }
}

double Shadows::light(const Vec3& place, const Vec3& normal) const {
  for (const Map& map : maps_) {
    const int side = map.side;
    // Looking up a little off the surface keeps a facet from shading itself.
    const Vec3 size = map.box.max - map.box.min;
    const Vec3 lean = seen(normal);
    const double lift =
        1.7 * (std::abs(lean.x) * size.x + std::abs(lean.y) * size.y) / side + 2 * size.z / top;
    const Vec3 at = map.scaled(seen(place + normal * lift));
    const bool inside = std::min(at.x, at.y) > 2 && std::max(at.x, at.y) < side - 2 && at.z > 0 && at.z < top;
    if (!inside) continue;
    const int column = static_cast<int>(at.x);
    const int row = static_cast<int>(at.y);
    // A box two texels wide, over the nine that it touches.
    const std::array across{1 - (at.x - column), 1.0, at.x - column};
    const std::array down{1 - (at.y - row), 1.0, at.y - row};
    double lit = 0;
    for (int y = 0; y < 3; ++y) {
      for (int x = 0; x < 3; ++x) {
        if (map.heights[(row + y - 1) * side + column + x - 1] <= at.z) lit += across.at(x) * down.at(y);
      }
    }
    return lit / 4;
  }
  return 1;
}

}  // namespace dtc::cli
