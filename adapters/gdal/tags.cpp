#include "adapters/gdal/tags.hpp"

#include <cpl_conv.h>

#include <algorithm>

#include "adapters/gdal/call.hpp"
#include "services/base/plain_text.hpp"

namespace dtc::gdal {
namespace {

constexpr double storey = 3;  // m

/// PostgreSQL's hstore: "key"=>"value","key"=>"value", with a backslash before a quote.
void unpack(std::string_view text, Tags& tags) {
  std::vector<std::string> words;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') {
      quoted = !quoted;
      if (quoted) words.emplace_back();
    } else if (quoted) {
      if (text[i] == '\\' && i + 1 < text.size()) ++i;
      words.back() += text[i];
    }
  }
  for (std::size_t i = 0; i + 1 < words.size(); i += 2) tags[words[i]] = words[i + 1];
}

bool is_among(std::string_view value, std::string_view choices) {
  for (std::size_t start = 0; start <= choices.size();) {
    const std::size_t end = std::min(choices.find('|', start), choices.size());
    if (choices.substr(start, end - start) == value) return true;
    start = end + 1;
  }
  return false;
}

struct Unit {
  std::string_view names;
  double size;
};

std::optional<double> quantity(const Tags& tags, std::string_view key, std::initializer_list<Unit> units) {
  const auto tag = tags.find(key);
  if (tag == tags.end()) return {};
  std::string text = tag->second;
  std::ranges::replace(text, ',', '.');
  char* rest = nullptr;
  const double number = CPLStrtod(text.c_str(), &rest);
  for (const Unit& unit : units) {
    const double value = number * unit.size;
    if (is_among(trimmed(rest), unit.names) && value >= 0.01 && value <= 1000) return value;
  }
  return {};
}

std::optional<double> metres(const Tags& tags, std::string_view key) {
  return quantity(tags, key, {{"|m|metre|metres|meter|meters", 1}, {"ft|feet|'", 0.3048}});
}

}  // namespace

Tags tags_of(OGRFeatureH object) {
  Tags tags;
  for (int i = 0; i < OGR_F_GetFieldCount(object); ++i) {
    if (OGR_F_IsFieldSetAndNotNull(object, i) == 0) continue;
    const std::string key = lower_case(OGR_Fld_GetNameRef(OGR_F_GetFieldDefnRef(object, i)));
    std::string value = lower_case(trimmed(OGR_F_GetFieldAsString(object, i)));
    if (OGR_Fld_GetSubType(OGR_F_GetFieldDefnRef(object, i)) == OFSTBoolean)
      value = value == "0" ? "no" : "yes";
    if (key == "all_tags" || key == "other_tags") {
      unpack(value, tags);
    } else if (!value.empty()) {
      tags[key] = std::move(value);
    }
  }
  return tags;
}

bool fits(const FeatureRule& rule, const Tags& tags) {
  return std::ranges::all_of(rule.tags, [&](const auto& wanted) {
    const auto tag = tags.find(wanted.first);
    if (tag == tags.end()) return false;
    return wanted.second == "*" ? !is_among(tag->second, "no|false") : is_among(tag->second, wanted.second);
  });
}

void describe(Feature& feature, const Tags& tags) {
  feature.height = quantity(tags, "building:levels", {{"", storey}}).value_or(feature.height);
  feature.height = metres(tags, "height").value_or(feature.height);
  feature.crown_base = std::min(feature.crown_base, feature.height / 2);
  feature.width = metres(tags, "width").value_or(metres(tags, "diameter_crown").value_or(feature.width));
  feature.depth = metres(tags, "depth").value_or(feature.depth);
  if (feature.kind != FeatureKind::road) return;
  feature.speed_limit = quantity(tags, "maxspeed", {{"|km/h|kmh|kph", 1 / 3.6}, {"mph", 0.44704}})
                            .value_or(feature.speed_limit);
  if (const auto surface = tags.find("surface"); surface != tags.end()) {
    feature.paved = is_among(surface->second, "paved|asphalt|concrete|paving_stones|sett|cobblestone");
  }
  if (const auto bridge = tags.find("bridge"); bridge != tags.end()) {
    feature.bridge = !is_among(bridge->second, "no|0|f|false");
  }
}

}  // namespace dtc::gdal
