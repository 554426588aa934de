#include <algorithm>
#include <array>
#include <cmath>

#include <dtc/dis/tables.hpp>

#include "adapters/dis/rows.hpp"
#include "services/base/numerals.hpp"
#include "services/base/text.hpp"

namespace dtc::dis {
namespace {

constexpr std::size_t type_fields = 7;
constexpr std::size_t country_field = 2;

/// Land platforms of any country, by their categories in SISO-REF-010.
std::vector<TypePattern> land(std::initializer_list<int> categories) {
  std::vector<TypePattern> patterns;
  for (const int category : categories) patterns.push_back({1, 1, any, category});
  return patterns;
}

/// The ballistic battlefield-support munitions of the United States, by subcategory.
std::vector<TypePattern> ballistic(int subcategory) {
  return {{2, 9, 225, 2, subcategory}};
}

}  // namespace

Result<TypePattern> parse_type(std::string_view text) {
  TypePattern pattern;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find_first_of(".:", start), text.size());
    const std::string_view field = text.substr(start, end - start);
    int value = any;
    const bool number =
        read_whole(field, value) && value >= 0 && value <= (pattern.size() == country_field ? 65'535 : 255);
    if ((!number && field != "*") || pattern.size() == type_fields) {
      return fail(ErrorCode::invalid_argument,
                  {"'", text, "' is no entity type: give up to 7 numbers or stars, such as 1.1.*.6"});
    }
    pattern.push_back(value);
    start = end + 1;
  }
  return pattern;
}

std::optional<int> closeness(const std::vector<TypePattern>& patterns, const EntityType& type) {
  const std::array<int, type_fields> fields{type.kind,        type.domain,   type.country, type.category,
                                            type.subcategory, type.specific, type.extra};
  std::optional<int> closest;
  for (const TypePattern& pattern : patterns) {
    const auto fits = [](int wanted, int field) { return wanted == any || wanted == field; };
    if (std::ranges::mismatch(pattern, fields, fits).in1 != pattern.end()) continue;
    const auto named = static_cast<int>(std::ssize(pattern) - std::ranges::count(pattern, any));
    closest = std::max(closest.value_or(0), named);
  }
  return closest;
}

std::vector<RunningGear> standard_gear() {
  const auto tyre = [](double radius, double width, double stiffness) {
    return Wheel{radius, width, stiffness};
  };
  const auto belt = [](double length, double width, double stiffness) {
    return Track{.length = length, .width = width, .suspension_stiffness = stiffness, .grouser_height = 0.03};
  };
  return {
      {"motorcycle", land({80}), 300, tyre(0.33, 0.13, 1.5e5), {0.75, -0.75}, 0, {2.2, 0.8, 1.4}},
      {"car", land({6, 27, 81, 93}), 2'400, tyre(0.39, 0.25, 2.5e5), {1.4, -1.4}, 1.6, {4.6, 1.9, 1.8}},
      {"truck",
       land({7, 82, 83, 84, 85, 86}),
       12'000,
       tyre(0.55, 0.4, 6e5),
       {2.6, -1.2, -2.6},
       2,
       {7.8, 2.5, 3}},
      {"trailer", land({5, 14, 15, 16, 17, 19, 20, 89}), 3'000, tyre(0.5, 0.3, 5e5), {0}, 1.9, {4, 2.2, 2}},
      {"carrier", land({3, 8}), 12'000, belt(2.7, 0.38, 8e5), {0}, 2.2, {4.9, 2.7, 2.3}},
      {"fighting-vehicle", land({2, 4, 9, 18}), 28'000, belt(3.9, 0.53, 1.5e6), {0}, 2.7, {6.5, 3.3, 2.9}},
      {"tank", land({1}), 60'000, belt(4.6, 0.63, 2.5e6), {0}, 2.85, {7.9, 3.6, 2.6}}};
}

Vec3 hull_size(const RunningGear& gear) {
  constexpr double overhang = 1.5;  // Times half of a wheel's or a track's length, beyond the furthest axle.
  const auto* wheel = std::get_if<Wheel>(&gear.shape);
  const auto* belt = std::get_if<Track>(&gear.shape);
  double furthest = 0;
  for (const double axle : gear.axles) furthest = std::max(furthest, std::abs(axle));
  Vec3 size = gear.hull;
  if (size.x == 0) size.x = 2 * (furthest + overhang * (wheel ? wheel->radius : belt->length / 2));
  if (size.y == 0) size.y = gear.gauge + (wheel ? wheel->width : belt->width);
  if (size.z == 0) size.z = std::max(size.y, 1.0);
  return size;
}

std::vector<Munition> standard_munitions() {
  return {{"mortar-81mm", ballistic(8), 1},
          {"shell-105mm", ballistic(10), 2.5, 0, -0.7},
          {"mortar-120mm", ballistic(11), 3},
          {"shell-155mm", ballistic(14), 8, 0, -1},
          {"shell-203mm", ballistic(15), 17, 0, -1.3},
          {"bomb-125kg", ballistic(72), 45, -1.2},
          {"bomb-250kg", {{2, 9, 225, 2, 73}, {2, 9, 225, 1, 14}}, 100, -1.5},
          {"bomb-500kg", ballistic(74), 200, -2},
          {"bomb-1000kg", ballistic(75), 450, -3}};
}

}  // namespace dtc::dis
