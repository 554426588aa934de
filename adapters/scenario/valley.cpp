#include "adapters/scenario/valley.hpp"

#include <array>
#include <vector>

#include "adapters/scenario/noise.hpp"
#include "adapters/scenario/terrain.hpp"

namespace dtc::scenario::valley {
namespace {

constexpr Vec2 lake_centre{-52, 112};
constexpr Vec2 lake_radii{78, 52};
constexpr double lake_level = -1.2;
constexpr Vec2 village_centre{74, 122};
constexpr double village_radius = 62;
constexpr double road_half_width = 2.6;

/// The road comes from the west, passes between the meadow and the lake, and bends north through the village.
double road_y(double x) {
  return 34 + 4 * std::sin(x / 37) + 150 * smoothstep(5, 135, x) + 0.25 * std::max(x - 100, 0.0);
}

/// A unit vector, eastwards.
Vec2 road_direction(double x) {
  const Vec2 along{1, road_y(x + 0.5) - road_y(x - 0.5)};
  return along * (1 / length(along));
}

double road_distance(Vec2 at) {
  return std::abs(at.y - road_y(at.x)) * road_direction(at.x).x;
}

/// 0 in the middle of the lake, and about 1 on its shore.
double lake_distance(Vec2 at) {
  const Vec2 from = at - lake_centre;
  const double distance = length(Vec2{from.x / lake_radii.x, from.y / lake_radii.y});
  return distance > 2 ? distance
                      : distance * (1 + 0.2 * fractal(at * (1.0 / 45), 2, 7) * smoothstep(2, 1.5, distance));
}

enum Zone : std::uint8_t { meadow, road, verge, shore, crag };

Zone zone_at(Vec2 at) {
  const double from_road = road_distance(at);
  if (from_road < road_half_width) return road;
  if (from_road < road_half_width + 0.8) return verge;
  if (lake_distance(at) < 1.07) return shore;
  if (length(at) > 450 && height(at) > 78 + 20 * noise(at * 0.03, 3).value) return crag;
  return meadow;
}

void add_village(Scenery& scenery) {
  constexpr std::array<Colour, 3> walls{{{0.9F, 0.87F, 0.79F}, {0.86F, 0.76F, 0.58F}, {0.93F, 0.91F, 0.88F}}};
  constexpr std::array<Colour, 3> roofs{{{0.62F, 0.29F, 0.2F}, {0.52F, 0.27F, 0.2F}, {0.36F, 0.35F, 0.37F}}};
  double x = 48;
  for (int plot = 0; plot < 9; ++plot) {
    const Vec2 along = road_direction(x);
    for (const int row : {-3, -1, 1}) {
      const auto luck = [&](std::uint64_t seed) { return chance(plot, row, seed); };
      const Vec2 at = Vec2{x, road_y(x)} + left_of(along) * (row * (10 + 2 * luck(1)));
      if (luck(2) < 0.15 || lake_distance(at) < 1.15) continue;
      scenery.houses.push_back({.foot = with_z(at, height(at)),
                                .heading = std::atan2(along.y, along.x) + (luck(3) < 0.3 ? radians(90) : 0),
                                .size = {9 + 3 * luck(4), 6.5 + luck(5), luck(6) < 0.5 ? 3.2 : 5.6},
                                .walls = walls.at(static_cast<std::size_t>(luck(7) * 3)),
                                .roof = roofs.at(static_cast<std::size_t>(luck(8) * 3))});
    }
    x += 16 * along.x;
  }
}

/// The chance of a tree on a plot: high in the woods, and low in the open.
double tree_cover(Vec2 at) {
  const double woods =
      smoothstep(0, 0.15, fractal(at * (1.0 / 130), 3, 21) + 0.3 * smoothstep(120, 260, length(at)) - 0.2);
  const double open = smoothstep(village_radius, village_radius + 20, length(at - village_centre));
  return (0.025 + 0.85 * woods * open * smoothstep(90, 130, length(at))) * smoothstep(60, 75, length(at));
}

void add_woods(Scenery& scenery) {
  constexpr double plot = 8;  // m
  constexpr int plots = static_cast<int>(side / plot / 2) - 1;
  for (int y = -plots; y < plots; ++y) {
    for (int x = -plots; x < plots; ++x) {
      const Vec2 at{(x + chance(x, y, 1)) * plot, (y + chance(x, y, 2)) * plot};
      if (chance(x, y, 3) > tree_cover(at) || zone_at(at) != meadow || road_distance(at) < 6) continue;
      const auto too_near = [&](const House& house) { return length(plan(house.foot) - at) < 9; };
      if (std::ranges::any_of(scenery.houses, too_near)) continue;
      const double ground = height(at);
      const bool conifer = chance(x, y, 4) < smoothstep(-2, 22, ground);
      scenery.trees.push_back({with_z(at, ground), (conifer ? 11 : 7) + 6 * chance(x, y, 5), conifer});
    }
  }
}

}  // namespace

double height(Vec2 at) {
  const double from_floor = length(Vec2{at.x * 0.8, at.y - 50});
  const double hills = smoothstep(110, 700, from_floor) * (46 + 52 * fractal(at * (1.0 / 270), 4, 11));
  const double swells = 0.7 * fractal(at * (1.0 / 30), 2, 5) * smoothstep(3, 14, road_distance(at));
  const double lake = lake_distance(at);
  // The land falls to the water's level at the shore, and the bed on from there.
  return std::lerp(lake_level - 4 * (1 - lake), hills + swells, smoothstep(0.95, 1.4, lake));
}

Result<SupplyProfiles> profiles(Vec2 origin, std::span<const Soil> soils) {
  // In the order of `Zone`.
  const std::vector<std::vector<NamedStratum>> strata{
      {{"sandy-loam", 0.45}, {"clayey-soil", 2.5}, {"rock"}},
      {{"pavement", 0.15}, {"gravel", 0.4}, {"clayey-soil"}},
      {{"gravel", 0.3}, {"clayey-soil"}},
      {{"dry-sand", 1.5}, {"clayey-soil"}},
      {{"rock"}},
  };
  std::vector<SoilProfile> by_zone;
  for (const auto& names : strata) {
    const Result<SoilProfile> profile = profile_of(names, soils);
    if (!profile) return profile.error();
    by_zone.push_back(*profile);
  }
  return SupplyProfiles([origin, by_zone](std::span<const Vec2> at, std::span<SoilProfile> found) {
    std::ranges::transform(at, found.begin(), [&](Vec2 place) { return by_zone[zone_at(origin + place)]; });
  });
}

Scenery scenery(Vec2 origin) {
  Scenery scenery;
  add_village(scenery);
  add_woods(scenery);
  for (Tree& tree : scenery.trees) tree.foot = tree.foot - with_z(origin, 0);
  for (House& house : scenery.houses) house.foot = house.foot - with_z(origin, 0);
  const Vec2 centre = lake_centre - origin;
  scenery.lakes.push_back({{centre - lake_radii * 1.3, centre + lake_radii * 1.3}, lake_level});
  return scenery;
}

}  // namespace dtc::scenario::valley
