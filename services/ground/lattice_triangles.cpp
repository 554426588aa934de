#include <dtc/snow_triangles.hpp>
#include <dtc/terrain.hpp>

#include "services/base/text.hpp"
#include "services/ground/lattice.hpp"
#include "services/ground/up_axis.hpp"

namespace dtc {
namespace {

Status lattice_triangles(const SupplyHeights& ground, const SupplyHeights& cover, double step,
                         const Box2& area, std::vector<Triangle>& triangles) {
  const Grid lattice{step};
  const PostBox nodes = posts_around(lattice, padded(area, step / 1024));
  if (is_empty(area)) return {};
  if (count(nodes) > static_cast<std::int64_t>(max_supplied_triangles / 2)) {
    return fail(ErrorCode::limit_exceeded,
                {"the area holds over ", max_supplied_triangles, " triangles of ", step, " m"});
  }
  std::vector<Vec2> places;
  for_each_post(nodes, [&](PostIndex node) { places.push_back(place_of(lattice, node)); });
  std::vector<double> heights(places.size(), no_height);
  if (Status status = ground(places, heights); !status) return status;
  // At the nodes, and then at the centres of the squares to their north-east.
  std::vector<double> depths(cover ? 2 * heights.size() : 0);
  for (std::size_t i = 0; cover && i < heights.size(); ++i)
    places.push_back(places[i] + Vec2{step, step} * 0.5);
  if (Status status = cover(places, depths); !status) return status;

  for_each_index(nodes.min, PostIndex{nodes.max.x - 1, nodes.max.y - 1}, [&](PostIndex node) {
    const auto [x, y] = node;
    const std::array corners{offset_in(nodes, node), offset_in(nodes, {x + 1, y}),
                             offset_in(nodes, {x + 1, y + 1}), offset_in(nodes, {x, y + 1})};
    const auto miss = [&](std::size_t from) {
      return std::abs((depths[corners[from]] + depths[corners[from + 2]]) / 2 -
                      depths[heights.size() + corners[0]]);
    };
    const std::size_t turn = cover && miss(1) + 1e-3 < miss(0) ? 1 : 0;
    const auto vertex = [&](std::size_t corner) {
      const std::size_t i = corners[(corner + turn) % 4];
      return Vertex{with_z(places[i], cover ? heights[i] + depths[i] : heights[i]), places[i]};
    };
    constexpr std::uint32_t low_bits = 0x7fffffff;  // Enough to tell apart all indices of the world.
    const TriangleId id = TriangleId{static_cast<std::uint32_t>(x) & low_bits} << 32U |
                          (static_cast<std::uint32_t>(y) & low_bits) << 1U;
    for (const Triangle& triangle : {Triangle{id, {vertex(0), vertex(1), vertex(2)}},
                                     Triangle{id + 1, {vertex(0), vertex(2), vertex(3)}}}) {
      if (finite(triangle)) triangles.push_back(triangle);
    }
  });
  return {};
}

}  // namespace

Result<SupplyTriangles> triangles_from(SupplyHeights heights, double step, Axis up) {
  if (const Status valid = validate_up(up); !valid) return valid.error();
  const bool standard = heights.has_standard_axes();
  Result<SupplyTriangles> triangles = snow_triangles(std::move(heights), {}, step);
  if (!triangles || standard) return triangles;
  return with_up(*std::move(triangles), up);
}

Result<SupplyTriangles> snow_triangles(SupplyHeights ground, SupplyHeights cover, double step) {
  if (Status status = check_range("the lattice's step", step, 1e-3, 1e7); !status) return status.error();
  const bool standard = ground.has_standard_axes();
  const SupplyTriangles triangles(
      std::bind_front(lattice_triangles, std::move(ground), std::move(cover), step));
  return standard ? triangles.in_standard_axes() : triangles;
}

}  // namespace dtc
