#include <dtc/gdal/features.hpp>

// The sizes and speeds are our estimates of what is usual in central Europe.

namespace dtc::gdal {
namespace {

using enum FeatureKind;
using enum FeatureForm;

Feature road_of(double width, double km_per_hour, bool paved = true) {
  return {.kind = road, .form = line, .width = width, .speed_limit = km_per_hour / 3.6, .paved = paved};
}

Feature water_of(FeatureForm form, double width, double depth) {
  return {.kind = water, .form = form, .width = width, .depth = depth};
}

Feature wood_of(FeatureForm form, double height, double trunk, double spacing, double extinction) {
  return {.kind = wood,
          .form = form,
          .width = form == line ? 5.0 : 0.0,
          .height = height,
          .trunk = trunk,
          .trunk_spacing = spacing,
          .extinction = extinction};
}

Feature obstacle_of(FeatureForm form, double width, double height, double extinction = infinity) {
  return {.kind = obstacle, .form = form, .width = width, .height = height, .extinction = extinction};
}

}  // namespace

std::vector<FeatureRule> standard_feature_rules() {
  using Makes = FeatureRule::Makes;
  const Feature house{.kind = building, .form = area, .height = 7};
  const Feature one_tree{
      .kind = tree, .width = 6, .height = 12, .trunk = 0.4, .crown_base = 3, .extinction = 0.5};
  const Feature forest = wood_of(area, 20, 0.35, 4, 0.05);
  return {
      // OpenStreetMap's routes only repeat their ways.
      {{{"@layer", "multilinestrings|other_relations"}, {"osm_id", "*"}}, {.form = line}, Makes::nothing},
      {{{"entrance", "*"}}, {.width = 1, .height = 2.1}, Makes::entrance},
      {{{"building", "entrance"}}, {.width = 1, .height = 2.1}, Makes::entrance},
      {{{"barrier", "gate|lift_gate|entrance"}}, {.width = 4, .height = 10}, Makes::entrance},
      {{{"building", "roof"}}, {.form = area}, Makes::nothing},
      {{{"building", "garage|garages|shed|hut"}}, {.kind = building, .form = area, .height = 3}},
      {{{"building", "*"}}, house},
      {{{"highway", "motorway|trunk"}}, road_of(11, 100)},
      {{{"highway", "primary|secondary"}}, road_of(7, 80)},
      {{{"highway", "motorway_link|trunk_link|primary_link|secondary_link|tertiary_link|tertiary"}},
       road_of(6, 60)},
      {{{"highway", "unclassified|residential|road"}}, road_of(5, 50)},
      {{{"highway", "service|living_street|pedestrian"}}, road_of(4, 30)},
      {{{"highway", "track"}}, road_of(3, 30, false)},
      {{{"highway", "cycleway|footway|steps"}}, road_of(1.5, 15)},
      {{{"highway", "path|bridleway"}}, road_of(1, 15, false)},
      {{{"waterway", "*"}, {"tunnel", "*"}}, {.form = line}, Makes::nothing},
      {{{"natural", "water"}}, water_of(area, 0, 3)},
      {{{"landuse", "reservoir|basin"}}, water_of(area, 0, 3)},
      {{{"waterway", "riverbank"}}, water_of(area, 0, 3)},
      {{{"natural", "wetland"}}, water_of(area, 0, 0.4)},
      {{{"waterway", "river|canal"}}, water_of(line, 12, 2)},
      {{{"waterway", "stream"}}, water_of(line, 2, 0.4)},
      {{{"waterway", "ditch|drain"}}, water_of(line, 1, 0.3)},
      {{{"landuse", "forest"}}, forest},
      {{{"natural", "wood"}}, forest},
      {{{"landuse", "orchard"}}, wood_of(area, 5, 0.2, 6, 0.03)},
      {{{"natural", "scrub"}}, wood_of(area, 2.5, 0.05, 1.5, 0.2)},
      {{{"natural", "tree_row"}}, wood_of(line, 12, 0.4, 8, 0.1)},
      {{{"barrier", "hedge"}},
       {.kind = wood,
        .form = line,
        .width = 1,
        .height = 2,
        .trunk = 0.05,
        .trunk_spacing = 0.3,
        .extinction = 2}},
      {{{"natural", "tree"}}, one_tree},
      {{{"barrier", "wall|city_wall|retaining_wall"}}, obstacle_of(line, 0.4, 2)},
      {{{"barrier", "fence"}}, obstacle_of(line, 0.1, 1.5, 1)},
      {{{"barrier", "bollard"}}, obstacle_of(point, 0.2, 0.9)},
      {{{"barrier", "block"}}, obstacle_of(point, 1, 1)},
      {{{"natural", "stone|rock"}}, obstacle_of(point, 2, 1.5)},
      {{{"kind", "road"}}, road_of(5, 50)},
      {{{"kind", "building"}}, house},
      {{{"kind", "tree"}}, one_tree},
      {{{"kind", "wood"}}, forest},
      {{{"kind", "wood"}}, wood_of(line, 12, 0.4, 8, 0.1)},
      {{{"kind", "water"}}, water_of(line, 5, 2)},
      {{{"kind", "obstacle"}}, obstacle_of(point, 1, 1.5)},
      {{{"kind", "obstacle"}}, obstacle_of(area, 0, 1.5)},
      {{{"kind", "obstacle"}}, obstacle_of(line, 0.4, 1.5)},
  };
}

}  // namespace dtc::gdal
