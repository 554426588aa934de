#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <dtc/feature.hpp>
#include <dtc/snow.hpp>

namespace dtc {

enum class PloughedRoads : std::uint8_t { none, paved, all };
enum class FrozenWaters : std::uint8_t { none, all, lakes, rivers, chosen };

/// The rules that may differ by region. Members are named for the keys in docs/snow.md.
struct SnowShape {
  double depth = 0;  ///< m
  double above = -infinity;
  double below = infinity;
  double fade = 50;
  double thins_from = 35;
  double steepest = 60;
  double sun = 0.3;
  double sun_from = 180;
  double wind_speed = 0;
  double wind_from = 270;
  double roughness = 0.03;
  PloughedRoads plough = PloughedRoads::paved;
  double road_depth = 0.02;
  double road_density = 500;
  bool banks = true;
  double under_trees = 0.6;
  double bevel = 1;
  double entrance_clearing = 1.5;
  bool humps = true;
  FrozenWaters freeze = FrozenWaters::all;
  std::vector<FeatureId> chosen;  ///< Those that `freeze` lists, sorted.
  std::vector<FeatureId> except;  ///< Sorted.
  double ice = 0;
  double river_ice = 0.6;
  double ice_strength = 3.5;
};

struct SnowRegion : SnowShape {
  std::vector<Vec2> outline;
  double blend = 20;
};

/// Where snow and ice lie.
struct SnowRules : SnowShape {
  std::string text;  ///< As given, less its comments and blank lines. It reads back to the same rules.
  Season season = Season::winter;
  double density = 200;  ///< kg/m3
  bool always_crawl = false;
  double snowfall = 0;
  std::uint64_t seed = 0;
  std::vector<SnowRegion> regions;  ///< A later one lies over an earlier.
};

/// An error starts with "line N: ".
Result<SnowRules> read_snow_rules(std::string_view text);

}  // namespace dtc
