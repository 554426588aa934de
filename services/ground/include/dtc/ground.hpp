#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <dtc/command.hpp>
#include <dtc/geometry.hpp>
#include <dtc/grid.hpp>
#include <dtc/soil.hpp>

namespace dtc {

enum class Presence : std::uint8_t {
  ground,   ///< The other fields hold.
  none,     ///< A void, or outside the terrain.
  pending,  ///< A supply command will answer later.
};

/// The ground at one place.
struct GroundSample {
  Presence presence = Presence::none;
  double height = no_height;
  Vec3 normal{0, 0, 1};
  SoilId soil = 0;        ///< What lies at the surface now: loose soil, or the stratum that is exposed.
  double change = 0;      ///< m above the undisturbed surface
  double loose = 0;       ///< m of loose soil on top
  double compaction = 0;  ///< m by which the soil below has been pressed together
};

/// Gives the undisturbed height at each place. The heights start as `no_height`, which means a void.
DTC_COMMAND(SupplyHeights, "supply heights", std::span<const Vec2>, std::span<double>);

/// Appends every triangle that touches the area; others do no harm. A triangle keeps its id between calls.
DTC_COMMAND(SupplyTriangles, "supply triangles", const Box2&, std::vector<Triangle>&);

/// Gives the strata at each place. The profiles start as `Settings::strata`.
DTC_COMMAND(SupplyProfiles, "supply profiles", std::span<const Vec2>, std::span<SoilProfile>);

/// What weather has done to the soil.
struct Condition {
  double wetness = 0;      ///< From 0, the soil as it is described, to 1, saturated.
  double frost_depth = 0;  ///< m
};

/// Adjusts the condition at each place, which starts as the environment's weather has left it, and serves for
/// a tile of 16 by 16 posts. Set the command again when its answers change.
DTC_COMMAND(SupplyConditions, "supply conditions", std::span<const Vec2>, std::span<Condition>);

/// Hears, once a frame, of the posts that changed for any reason.
DTC_COMMAND(GroundChanged, "ground changed", std::span<const PostBox>);

/// The most triangles that one call of a supply command may give.
inline constexpr std::size_t max_supplied_triangles = 2'000'000;

}  // namespace dtc
