#include <set>

#include "adapters/scenario/read_parts.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::scenario {
namespace {

constexpr std::size_t max_files = 256;
constexpr std::size_t max_rules = 256;
constexpr std::size_t max_written = 10'000;  // Of features, and of removals.
constexpr std::size_t max_ring_points = 10'000;
constexpr std::size_t max_parts = 1000;  // Of holes, and of entrances.
constexpr Range size{0.01, 1e4};         // m

/// In the order of `FeatureForm`.
constexpr std::array<std::string_view, 3> forms{"point", "line", "area"};
constexpr std::array<std::string_view, 3> form_keys{"at", "line", "outline"};

std::optional<FeatureKind> read_kind(const Value& value) {
  const std::optional<std::size_t> index = value.choice("kind of feature", feature_kinds);
  return index ? std::optional(static_cast<FeatureKind>(*index)) : std::nullopt;
}

/// What a map's object would be that had only the attribute `kind`.
Feature usual(FeatureKind kind, std::optional<FeatureForm> form) {
  std::optional<Feature> found;
  for (const gdal::FeatureRule& rule : gdal::standard_feature_rules()) {
    if (rule.tags.contains("kind") && rule.like.kind == kind && (!found || rule.like.form == form))
      found = rule.like;
  }
  Feature feature = found.value_or(Feature{});
  feature.form = form.value_or(feature.form);
  if (feature.form == FeatureForm::area) feature.width = 0;
  return feature;
}

Value only_for(bool fits, std::string_view whom, Value value) {
  if (!fits && value.present()) value.refuse({"applies only to ", whom});
  return value;
}

void read_sizes(const Value& table, Feature& feature) {
  const auto is = [&](auto... kinds) { return ((feature.kind == kinds) || ...); };
  const auto key = [&](std::string_view name, bool fits, std::string_view whom) {
    return only_for(fits, whom, table[name]);
  };
  using enum FeatureKind;
  const double usual_height = feature.height;
  assign(feature.width, key("width", feature.form != FeatureForm::area, "a point or a line").number(size));
  assign(feature.height, key("height", !is(road, water), "what stands on the ground").number(size));
  if (usual_height > 0) feature.crown_base *= feature.height / usual_height;
  assign(feature.depth, key("depth", is(water), "water").number({0, size.high}));
  assign(feature.trunk, key("trunk", is(tree, wood), "a tree or a wood").number({0.001, 20}));
  assign(feature.crown_base,
         key("crown_base", is(tree, wood), "a tree or a wood").number({0, feature.height}));
  assign(feature.trunk_spacing, key("trunk_spacing", is(wood), "a wood").number(size));
  assign(feature.extinction,
         key("extinction", is(tree, wood, obstacle), "a tree, a wood or an obstacle").number({0, infinity}));
  assign(feature.speed_limit, key("speed_limit", is(road), "a road").number({0.01, infinity}));
  assign(feature.paved, key("paved", is(road), "a road").flag());
  assign(feature.bridge, key("bridge", is(road), "a road").flag());
}

/// The core knows which forms a kind may have.
void check_form(const Value& value, Feature feature) {
  feature.id = 1;
  feature.width = 1;
  feature.points.assign(static_cast<std::size_t>(feature.form) + 1, Vec2{});
  if (const Status valid = validate(feature); !valid) {
    const std::string& message = valid.error().message;
    value.refuse({"is refused: ", message.substr(message.find(": ") + 2)});
  }
}

gdal::FeatureRule read_rule(const Value& table) {
  gdal::FeatureRule rule;
  for (const std::string& tag : table["tags"].keys()) assign(rule.tags[tag], table["tags"][tag].text());
  std::optional<FeatureForm> form;
  if (const auto index = table["form"].choice("form", forms)) form = static_cast<FeatureForm>(*index);
  rule.like = usual(read_kind(table["kind"].required()).value_or(FeatureKind::obstacle), form);
  check_form(table["form"], rule.like);
  read_sizes(table, rule.like);
  if (table["ignore"].flag().value_or(false)) rule.makes = gdal::FeatureRule::Makes::nothing;
  return rule;
}

FeatureFile read_file(const Value& table, const Cast& cast) {
  const Value map = table["file"];
  const Value raster = table["heights"];
  if (map.present() && raster.present()) raster.refuse({"and features.file exclude each other"});
  if (!map.present() && !raster.present()) map.refuse({"is missing; give it, or 'heights'"});
  const auto of_map = [&](std::string_view key) {
    return only_for(!raster.present(), "a map, in 'file'", table[key]);
  };
  const auto of_raster = [&](std::string_view key) {
    return only_for(raster.present(), "a raster, in 'heights'", table[key]);
  };

  gdal::FeatureOptions objects;
  objects.area = cast.area(table["area"]).value_or(everywhere);
  assign(objects.crs, table["crs"].text());
  objects.layer = read_label(of_map("layer"));
  std::vector<gdal::FeatureRule> rules;
  for (const Value& rule : of_map("rule").list(0, max_rules)) rules.push_back(read_rule(rule));
  objects.rules.insert(objects.rules.begin(), rules.begin(), rules.end());

  gdal::HeightFeatureOptions heights{.area = objects.area, .raster = {.crs = objects.crs}};
  constexpr std::array<std::string_view, 2> kinds{"building", "tree"};
  if (const auto kind = of_raster("kind").choice("kind for a raster", kinds))
    heights.kind = *kind == 0 ? FeatureKind::building : FeatureKind::tree;
  assign(heights.above_ground, of_raster("above_ground").flag());
  assign(heights.min_height, of_raster("min_height").number({0.02, 1000}));
  assign(heights.widest_tree, of_raster("widest_tree").number({0, 1000}));
  heights.raster.band = read_label(of_raster("band"));
  heights.raster.vertical_unit = read_unit(of_raster("vertical_unit"));
  heights.raster.horizontal_unit = read_unit(of_raster("horizontal_unit"));
  heights.raster.nodata = of_raster("nodata").any_number();

  FeatureFile file{table.source(), (raster.present() ? raster : map).path().value_or(""), objects};
  if (raster.present()) file.options = heights;
  return file;
}

std::vector<Vec2> read_places(const Value& list, std::size_t fewest, const Cast& cast) {
  std::vector<Vec2> places;
  for (const Value& place : list.list(fewest, max_ring_points)) places.push_back(cast.place(place));
  return places;
}

/// By which of its keys the table has.
FeatureForm read_form(const Value& table) {
  std::optional<std::size_t> form;
  for (std::size_t i = 0; i < form_keys.size(); ++i) {
    const Value value = table[form_keys.at(i)];
    if (!value.present()) continue;
    if (form) value.refuse({"and feature.", form_keys.at(*form), " exclude each other"});
    form = i;
  }
  if (!form) table["at"].refuse({"is missing; give it, or 'line' or 'outline'"});
  return static_cast<FeatureForm>(form.value_or(0));
}

Feature read_shape(const Value& table, const Cast& cast) {
  const FeatureKind kind = read_kind(table["kind"].required()).value_or(FeatureKind::obstacle);
  Feature feature = usual(kind, read_form(table));
  const auto form = static_cast<std::size_t>(feature.form);
  const Value places = table[form_keys.at(form)];
  check_form(places, feature);
  feature.points = form == 0 ? std::vector{cast.place(places)} : read_places(places, form + 1, cast);
  for (const Value& hole :
       only_for(feature.form == FeatureForm::area, "an outline", table["holes"]).list(0, max_parts))
    feature.holes.push_back(read_places(hole, 3, cast));
  read_sizes(table, feature);
  const bool walled = kind == FeatureKind::building || kind == FeatureKind::obstacle;
  for (const Value& door :
       only_for(walled, "a building or an obstacle", table["entrances"]).list(0, max_parts)) {
    Opening& opening = feature.entrances.emplace_back(Opening{cast.place(door["at"])});
    assign(opening.width, door["width"].number(size));
    assign(opening.height, door["height"].number(size));
  }
  return feature;
}

WrittenFeature read_written(const Value& table, FeatureId number, Cast& cast, double duration) {
  WrittenFeature written{cast.role(table, "feature"), read_shape(table, cast)};
  Feature& feature = written.feature;
  feature.id = table["id"].whole_number({1, max_written_id}).value_or(number);
  if (table["time"].present()) written.time = cast.time(table);
  written.until = table["until"].number({written.time.value_or(0), duration});
  std::size_t points = feature.points.size() + feature.entrances.size();
  for (const std::vector<Vec2>& hole : feature.holes) points += hole.size();
  if (written.time && points > max_put_points) {
    table["time"].refuse({"is given for a feature of ", points, " points and entrances, but at most ",
                          max_put_points, " can be put into a running exercise"});
  }
  return written;
}

}  // namespace

void read_features(const Value& top, Cast& cast, Scenario& scenario) {
  for (const Value& table : top["features"].list(0, max_files))
    scenario.feature_files.push_back(read_file(table, cast));
  std::set<FeatureId> ids;
  for (const Value& table : top["feature"].list(0, max_written)) {
    scenario.features.push_back(read_written(table, scenario.features.size() + 1, cast, scenario.duration));
    if (const FeatureId id = scenario.features.back().feature.id; !ids.insert(id).second)
      table["id"].refuse({"is ", id, ", which an earlier [[feature]] has"});
  }
  for (const Value& table : top["removal"].list(0, max_written)) {
    scenario.removals.push_back(
        {cast.role(table, "removal"), cast.time(table), cast.place(table["at"]), read_kind(table["kind"])});
  }
}

}  // namespace dtc::scenario
