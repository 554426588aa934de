#include "adapters/gdal/soil_classes.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "adapters/gdal/call.hpp"
#include "services/base/plain_text.hpp"

namespace dtc::gdal {
namespace {

/// So that "Sandy Loam" and "sandy_loam" name the soil "sandy-loam".
std::string plain_name(std::string_view name) {
  std::string plain = lower_case(name);
  std::ranges::replace_if(plain, [](char c) { return c == ' ' || c == '_'; }, '-');
  return plain;
}

/// Has one sign for all Latin letters with accents, whether Unicode has them whole or as a letter and a mark.
std::string loose_name(std::string_view name) {
  constexpr char accented = '\1';
  const std::string plain = plain_name(name);
  std::string loose;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    const auto lead = static_cast<unsigned char>(plain[i]);
    const bool is_letter = lead >= 0xC3 && lead <= 0xC8;  // U+00C0 to U+023F, in UTF-8.
    const bool is_mark = lead == 0xCC && !loose.empty();  // U+0300 to U+033F.
    if (is_mark) loose.pop_back();
    loose += is_letter || is_mark ? accented : plain[i];
    if (is_letter || is_mark) ++i;
  }
  return loose;
}

bool is_sound(const SoilProfile& profile, std::size_t soil_count) {
  if (profile.count < 1 || profile.count > max_strata) return false;
  for (std::size_t i = 0; i < profile.count; ++i) {
    const Stratum& stratum = profile.strata[i];
    const bool thick = i + 1 == profile.count || stratum.thickness > 0;
    if (stratum.soil >= soil_count || !thick) return false;
  }
  return true;
}

}  // namespace

SoilClasses::SoilClasses(std::span<const Soil> soils, const SoilMapOptions& options)
    : ignore_unmapped_(options.ignore_unmapped) {
  for (const auto& [value, profile] : options.classes) {
    if (!is_sound(profile, soils.size())) {
      refuse(ErrorCode::invalid_argument,
             {"soil_map.classes gives '", value, "' an unsound profile: it needs 1 to ", max_strata,
              " strata of known soils, each thicker than zero"});
    }
    table_.emplace(trimmed(value), profile);
  }
  for (std::size_t id = 0; id < soils.size(); ++id) {
    SoilProfile profile;
    profile.strata[0].soil = static_cast<SoilId>(id);
    table_.emplace(soils[id].name, profile);
    named_.emplace(plain_name(soils[id].name), profile);
  }
}

const SoilProfile* SoilClasses::find(std::string_view value) const {
  if (const auto found = table_.find(value); found != table_.end()) return &found->second;
  const auto found = named_.find(plain_name(value));
  return found == named_.end() ? nullptr : &found->second;
}

void SoilClasses::check(const std::set<std::string>& values, std::string_view label) const {
  std::vector<std::string> unmapped;
  std::ranges::copy_if(values, std::back_inserter(unmapped),
                       [&](const std::string& value) { return !find(value); });
  // Codes may differ by case alone, so only an entry that the map never uses counts as misspelt.
  std::map<std::string, std::string> unused;
  for (const auto& [name, profile] : table_) {
    if (!values.contains(name)) unused[loose_name(name)] = name;
  }
  for (const std::string& value : unmapped) {
    if (const auto found = unused.find(loose_name(value)); found != unused.end()) {
      const bool by_accents = plain_name(value) != plain_name(found->second);
      refuse_file(label,
                  {"it has the class '", value, "', where soil_map.classes has '", found->second,
                   "': spell that as the map does",
                   by_accents ? ". An accent may be part of its letter, or a character of its own" : ""});
    }
  }
  if (unmapped.empty() || ignore_unmapped_) return;
  refuse_file(
      label, {"no soil is given for ", unmapped.size() == 1 ? "the class " : "the classes ", listed(unmapped),
              ": add to soil_map.classes, or set soil_map.ignore_unmapped to keep the default soil there"});
}

std::string class_name(double value) {
  if (std::abs(value) < 1e15 && value == std::floor(value))
    return std::to_string(static_cast<std::int64_t>(value));
  std::array<char, 32> digits{};
  char* const first = digits.data();
  char* const last = first + digits.size();
  const bool single = std::abs(value) < 1e15 && value == static_cast<double>(static_cast<float>(value));
  return {first,
          (single ? std::to_chars(first, last, static_cast<float>(value)) : std::to_chars(first, last, value))
              .ptr};
}

}  // namespace dtc::gdal
