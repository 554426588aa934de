#include "adapters/scenario/valley.hpp"

#include <array>
#include <mutex>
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
constexpr FeatureId lake_id = max_written_id + 1;  // The others follow it.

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

Feature lake_feature() {
  Feature lake{.kind = FeatureKind::water, .form = FeatureForm::area, .depth = 3};
  constexpr int corners = 96;
  for (int i = 0; i < corners; ++i) {
    const double angle = radians(360.0 * i / corners);
    const Vec2 out{lake_radii.x * std::cos(angle), lake_radii.y * std::sin(angle)};
    double reach = 0;
    while (reach < 1.3 && height(lake_centre + out * reach) < lake_level) reach += 0.005;
    lake.points.push_back(lake_centre + out * reach);
  }
  return lake;
}

Feature road_feature() {
  Feature line{.kind = FeatureKind::road,
               .form = FeatureForm::line,
               .width = 2 * road_half_width,
               .speed_limit = 50 / 3.6};
  constexpr int legs = 400;
  for (int i = 0; i <= legs; ++i) {
    const double x = side * i / legs - side / 2;
    line.points.push_back({x, road_y(x)});
  }
  return line;
}

/// `size` is along the ridge, across it, and up to the eaves. The door is in the middle of a long wall.
Feature house_at(Vec2 middle, Vec2 ridge, const Vec3& size) {
  const Vec2 x = ridge * (size.x / 2);
  const Vec2 y = left_of(ridge) * (size.y / 2);
  return {.kind = FeatureKind::building,
          .form = FeatureForm::area,
          .points = {middle - x - y, middle + x - y, middle + x + y, middle - x + y},
          .height = size.z + 0.42 * size.y,
          .entrances = {{middle - y, 1, 2.1}}};
}

std::vector<Feature> village() {
  std::vector<Feature> houses;
  double x = 48;
  for (int plot = 0; plot < 9; ++plot) {
    const Vec2 along = road_direction(x);
    for (const int row : {-3, -1, 1}) {
      const auto luck = [&](std::uint64_t seed) { return chance(plot, row, seed); };
      const Vec2 at = Vec2{x, road_y(x)} + left_of(along) * (row * (10 + 2 * luck(1)));
      if (luck(2) < 0.15 || lake_distance(at) < 1.15) continue;
      houses.push_back(house_at(at, luck(3) < 0.3 ? left_of(along) : along,
                                {9 + 3 * luck(4), 6.5 + luck(5), luck(6) < 0.5 ? 3.2 : 5.6}));
    }
    x += 16 * along.x;
  }
  return houses;
}

/// The chance of a tree on a plot: high in the woods, and low in the open.
double tree_cover(Vec2 at) {
  const double woods =
      smoothstep(0, 0.15, fractal(at * (1.0 / 130), 3, 21) + 0.3 * smoothstep(120, 260, length(at)) - 0.2);
  const double open = smoothstep(village_radius, village_radius + 20, length(at - village_centre));
  return (0.025 + 0.85 * woods * open * smoothstep(90, 130, length(at))) * smoothstep(60, 75, length(at));
}

void add_trees(std::span<const Feature> houses, std::vector<Feature>& all) {
  constexpr double plot = 8;  // m
  constexpr int plots = static_cast<int>(side / plot / 2) - 1;
  for (int y = -plots; y < plots; ++y) {
    for (int x = -plots; x < plots; ++x) {
      const Vec2 at{(x + chance(x, y, 1)) * plot, (y + chance(x, y, 2)) * plot};
      if (chance(x, y, 3) > tree_cover(at) || zone_at(at) != meadow || road_distance(at) < 6) continue;
      const auto too_near = [&](const Feature& house) {
        return length((house.points[0] + house.points[2]) * 0.5 - at) < 9;
      };
      if (std::ranges::any_of(houses, too_near)) continue;
      const bool conifer = chance(x, y, 4) < smoothstep(-2, 22, height(at));
      const double tall = (conifer ? 11 : 7) + 6 * chance(x, y, 5);
      all.push_back({.kind = FeatureKind::tree,
                     .points = {at},
                     .width = (conifer ? 0.5 : 0.8) * tall,
                     .height = tall,
                     .trunk = tall / 35,
                     .crown_base = (conifer ? 0.1 : 0.25) * tall,
                     .extinction = 0.5});
    }
  }
}

Result<SupplyFeatures> make_features(Vec2 origin) {
  const std::vector<Feature> houses = village();
  std::vector<Feature> all{lake_feature(), road_feature()};
  all.insert(all.end(), houses.begin(), houses.end());
  add_trees(houses, all);
  FeatureId id = lake_id;
  for (Feature& feature : all) {
    feature.id = id++;
    for (Vec2& point : feature.points) point = point - origin;
    for (Opening& door : feature.entrances) door.at = door.at - origin;
  }
  return features_from(std::move(all));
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
  return zoned_profiles(strata, soils, [origin](Vec2 at) { return zone_at(origin + at); });
}

SupplyFeatures features(Vec2 origin) {
  struct OnDemand {
    std::once_flag once;
    Result<SupplyFeatures> supply = SupplyFeatures();
  };
  return SupplyFeatures(
      [origin, made = std::make_shared<OnDemand>()](const Box2& area, std::vector<Feature>& found) {
        std::call_once(made->once, [&] { made->supply = make_features(origin); });
        return made->supply ? (*made->supply)(area, found) : made->supply.status();
      });
}

Lake lake(Vec2 origin) {
  const Vec2 centre = lake_centre - origin;
  return {lake_id, {centre - lake_radii * 1.3, centre + lake_radii * 1.3}, lake_level};
}

}  // namespace dtc::scenario::valley
