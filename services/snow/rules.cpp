#include "services/snow/rules.hpp"

#include <algorithm>
#include <array>

#include "services/base/numerals.hpp"
#include "services/base/plain_text.hpp"
#include "services/snow/rules_text.hpp"

namespace dtc {
namespace {

using Form = RuleValue::Form;

struct NumberKey {
  std::string_view name;
  double SnowShape::* member;
  double low;
  double high;
};

// The limits of `bevel` and `entrance_clearing` keep them within `snow_reach`.
constexpr std::array<NumberKey, 18> number_keys{{
    {"depth", &SnowShape::depth, 0, max_snow_depth},
    {"above", &SnowShape::above, -infinity, 1e5},
    {"below", &SnowShape::below, -1e5, infinity},
    {"fade", &SnowShape::fade, 0, 1e4},
    {"thins_from", &SnowShape::thins_from, 0, 90},
    {"steepest", &SnowShape::steepest, 0, 90},
    {"sun", &SnowShape::sun, 0, 1},
    {"sun_from", &SnowShape::sun_from, 0, 360},
    {"wind_speed", &SnowShape::wind_speed, 0, 100},
    {"wind_from", &SnowShape::wind_from, 0, 360},
    {"roughness", &SnowShape::roughness, 0, 1},
    {"road_depth", &SnowShape::road_depth, 0, 1},
    {"road_density", &SnowShape::road_density, 30, 700},
    {"under_trees", &SnowShape::under_trees, 0, 1},
    {"bevel", &SnowShape::bevel, 0, 4},
    {"entrance_clearing", &SnowShape::entrance_clearing, 0, 6},
    {"river_ice", &SnowShape::river_ice, 0, 1},
    {"ice_strength", &SnowShape::ice_strength, 0.1, 50},
}};
constexpr std::array<std::string_view, 6> shape_keys{"plough", "banks", "humps", "freeze", "except", "ice"};
constexpr std::array<std::string_view, 5> world_keys{"density", "season", "always_crawl", "snowfall", "seed"};
constexpr std::array<std::string_view, 3> region_keys{"box", "polygon", "blend"};
constexpr double farthest = 1e9;  // m

Error wrong(std::string_view key, const RuleValue& value, std::string_view wanted) {
  const char* quote = value.form == Form::quoted ? "\"" : "";
  return fail_at(value.line, {key, " is ", quote, value.form == Form::list ? "a list" : value.text, quote,
                              ", but must be ", wanted});
}

template <class Number>
bool parse(const RuleValue& value, Number& number) {
  std::string digits = value.text;
  std::erase(digits, '_');
  const std::optional<Number> parsed = parse_number<Number>(digits);
  if (value.form != Form::bare || !parsed) return false;
  number = *parsed;
  return true;
}

Status read_number(std::string_view key, const RuleValue& value, double low, double high, double& number) {
  if (!parse(value, number)) return wrong(key, value, "a number");
  const Status status = check_range(key, number, low, high);
  return status ? status : fail_at(value.line, {status.error().message});
}

/// Whether the value is this word, in letters of either case.
bool says(const RuleValue& value, Form form, std::string_view word) {
  return value.form == form && lower_case(value.text) == word;
}

Status read_flag(const Rule& rule, bool& flag) {
  flag = says(rule.value, Form::bare, "true");
  if (flag || says(rule.value, Form::bare, "false")) return {};
  return wrong(rule.key, rule.value, "true or false");
}

/// The names are in the order of the enumeration.
template <class Choice>
Status read_choice(const Rule& rule, std::initializer_list<std::string_view> names, Choice& choice,
                   std::string_view besides = "") {
  const auto* found = std::ranges::find_if(
      names, [&](std::string_view name) { return says(rule.value, Form::quoted, name); });
  if (found != names.end()) {
    choice = static_cast<Choice>(found - names.begin());
    return {};
  }
  std::string wanted = "one of ";
  for (const std::string_view name : names) wanted.append("\"").append(name).append("\", ");
  return wrong(rule.key, rule.value, wanted.append("in quotes").append(besides));
}

Status read_ids(const Rule& rule, std::vector<FeatureId>& ids) {
  if (rule.value.form != Form::list)
    return wrong(rule.key, rule.value, "a list of features' ids, such as [7, 12]");
  ids.clear();
  for (const RuleValue& item : rule.value.items) {
    if (!parse(item, ids.emplace_back()) || ids.back() == 0)
      return wrong("an id in " + rule.key, item, "a whole number from 1");
  }
  std::ranges::sort(ids);
  return {};
}

Status read_ice(const Rule& rule, double& ice) {
  ice = infinity;
  if (says(rule.value, Form::quoted, "solid")) return {};
  if (!parse(rule.value, ice)) return wrong(rule.key, rule.value, "a thickness, or \"solid\" in quotes");
  return ice == infinity ? Status{} : read_number(rule.key, rule.value, 0, 10, ice);
}

Status read_outline(const Rule& rule, std::vector<Vec2>& outline) {
  if (!outline.empty()) return fail_at(rule.value.line, {"a region has a box or a polygon, not both"});
  for (const RuleValue& item : rule.value.items) {
    if (item.items.size() != 2)
      return fail_at(item.line, {"each corner of a ", rule.key, " must be [east, north]"});
    Vec2& corner = outline.emplace_back();
    Status status = first_failure({read_number("east", item.items[0], -farthest, farthest, corner.x),
                                   read_number("north", item.items[1], -farthest, farthest, corner.y)});
    if (!status) return status;
  }
  if (rule.key == "polygon")
    return outline.size() >= 3 ? Status{}
                               : fail_at(rule.value.line, {"a polygon needs three corners or more"});
  if (outline.size() != 2 || outline[0].x >= outline[1].x || outline[0].y >= outline[1].y)
    return fail_at(rule.value.line, {"a box must be [[west, south], [east, north]], with the lesser first"});
  outline = {outline[0], {outline[1].x, outline[0].y}, outline[1], {outline[0].x, outline[1].y}};
  return {};
}

Error unknown(const Rule& rule) {
  if (std::ranges::count(world_keys, rule.key) != 0)
    return fail_at(rule.value.line, {rule.key, " holds for the whole world: put it before the first region"});
  if (std::ranges::count(region_keys, rule.key) != 0)
    return fail_at(rule.value.line, {rule.key, " belongs to a region: put it after [[region]]"});
  std::vector<std::string_view> names(shape_keys.begin(), shape_keys.end());
  for (const NumberKey& key : number_keys) names.push_back(key.name);
  for (const std::string_view key : world_keys) names.push_back(key);
  for (const std::string_view key : region_keys) names.push_back(key);
  return fail_at(rule.value.line,
                 {"there is no key '", rule.key, "'; the nearest is '", nearest_name(rule.key, names), "'"});
}

Status read_shape(const Rule& rule, SnowShape& shape) {
  for (const NumberKey& key : number_keys) {
    if (key.name == rule.key) return read_number(key.name, rule.value, key.low, key.high, shape.*key.member);
  }
  if (rule.key == "plough") return read_choice(rule, {"none", "paved", "all"}, shape.plough);
  if (rule.key == "banks") return read_flag(rule, shape.banks);
  if (rule.key == "humps") return read_flag(rule, shape.humps);
  if (rule.key == "except") return read_ids(rule, shape.except);
  if (rule.key == "ice") return read_ice(rule, shape.ice);
  if (rule.key != "freeze") return unknown(rule);
  if (rule.value.form != Form::list)
    return read_choice(rule, {"none", "all", "lakes", "rivers"}, shape.freeze,
                       ", or a list of features' ids");
  shape.freeze = FrozenWaters::chosen;
  return read_ids(rule, shape.chosen);
}

Status read_rule(const Rule& rule, SnowRules& rules) {
  if (rule.key == "density") return read_number(rule.key, rule.value, 30, 700, rules.density);
  if (rule.key == "snowfall") return read_number(rule.key, rule.value, 0, 100, rules.snowfall);
  if (rule.key == "always_crawl") return read_flag(rule, rules.always_crawl);
  if (rule.key == "season") return read_choice(rule, {"summer", "autumn", "winter", "spring"}, rules.season);
  if (rule.key != "seed") return read_shape(rule, rules);
  return parse(rule.value, rules.seed) ? Status{} : wrong(rule.key, rule.value, "a whole number from 0");
}

Status read_rule(const Rule& rule, SnowRegion& region) {
  if (rule.key == "box" || rule.key == "polygon") return read_outline(rule, region.outline);
  if (rule.key == "blend") return read_number(rule.key, rule.value, 0, 1e5, region.blend);
  return read_shape(rule, region);
}

/// Zero if the table lacks the key.
std::size_t line_of(const RuleTable& table, std::string_view key) {
  const auto found = std::ranges::find(table.rules, key, &Rule::key);
  return found == table.rules.end() ? 0 : found->value.line;
}

Status read_table(const RuleTable& table, const RuleTable& world, auto& shape) {
  for (const Rule& rule : table.rules) {
    if (Status status = read_rule(rule, shape); !status) return status;
  }
  // Whoever names waters to freeze, and no thickness, wants to cross them.
  if (line_of(table, "freeze") != 0 && shape.freeze != FrozenWaters::none && line_of(table, "ice") == 0 &&
      line_of(world, "ice") == 0)
    shape.ice = infinity;
  if (line_of(table, "thins_from") == 0) shape.thins_from = std::min(shape.thins_from, shape.steepest);
  if (shape.thins_from <= shape.steepest) return {};
  return fail_at(line_of(table, "thins_from"), {"thins_from is ", shape.thins_from,
                                                ", but may not be more than steepest, ", shape.steepest});
}

}  // namespace

Result<SnowRules> read_snow_rules(std::string_view text) {
  const Result<RulesText> parsed = parse_rules_text(text);
  if (!parsed) return parsed.error();
  SnowRules rules;
  rules.text = parsed->text;
  const RuleTable& world = parsed->tables.front();
  if (const Status status = read_table(world, world, rules); !status) return status.error();
  for (const RuleTable& table : std::span(parsed->tables).subspan(1)) {
    SnowRegion region;
    static_cast<SnowShape&>(region) = static_cast<const SnowShape&>(rules);
    if (const Status status = read_table(table, world, region); !status) return status.error();
    if (region.outline.empty()) return fail_at(table.line, {"this region needs a box or a polygon"});
    rules.regions.push_back(std::move(region));
  }
  return rules;
}

}  // namespace dtc
