#include "services/snow/pack.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "services/base/text.hpp"
#include "services/snow/pack_physics.hpp"

namespace dtc {
namespace {

constexpr double longest_step = 3600;  // s
constexpr double first_temperature = -5;
constexpr double most_mass = 2 * max_snow_depth * densest_snow;

struct Member {
  std::string_view name;
  double Snowpack::* value;
  double low;
  double high;
};

// In the order of a record, where each is eight bytes with the lowest first.
constexpr std::array<Member, 11> members{{
    {"turnover", &Snowpack::turnover, 0, 1e12},
    {"depth", &Snowpack::depth, 0, max_snow_depth},
    {"frozen mass", &Snowpack::frozen, 0, most_mass},
    {"liquid mass", &Snowpack::liquid, 0, most_mass},
    {"temperature", &Snowpack::temperature, coldest_snow, 0},
    {"surface temperature", &Snowpack::surface_temperature, coldest_snow, 0},
    {"albedo", &Snowpack::albedo, 0, 1},
    {"canopy", &Snowpack::canopy, 0, 1},
    {"ice", &Snowpack::ice, 0, infinity},
    {"snowfall", &Snowpack::snowfall, 0, 100},
    {"wind speed", &Snowpack::wind_speed, 0, 100},
}};

Status validate(const SnowWeather& spell) {
  return first_failure(
      {check_range("duration", spell.duration, 0, max_snow_weather),
       check_range("temperature", spell.temperature, -90, 60),
       check_range("humidity", spell.humidity, 0, 110),  // Sensors read past 100 in fog.
       check_range("wind_speed", spell.wind_speed, 0, 100),
       check_range("pressure", spell.pressure, 20'000, 120'000),
       check_range("shortwave", spell.shortwave, 0, 1500), check_range("longwave", spell.longwave, 0, 700),
       check_range("snowfall", spell.snowfall, 0, 100), check_range("rain", spell.rain, 0, 500)});
}

Status validate(std::span<const SnowWeather> spells) {
  if (spells.size() > max_snow_spells) {
    return fail(ErrorCode::limit_exceeded,
                {"there are ", spells.size(), " spells of weather, but one call takes ", max_snow_spells});
  }
  double total = 0;
  for (std::size_t i = 0; i < spells.size(); ++i) {
    if (const Status status = validate(spells[i]); !status)
      return fail(ErrorCode::invalid_argument, {"spell ", i + 1, ": ", status.error().message});
    total += spells[i].duration;
  }
  if (total <= max_snow_weather) return {};
  return fail(ErrorCode::limit_exceeded,
              {"the spells last ", total, " s, but one call takes ", max_snow_weather});
}

double density_of(const Snowpack& pack, const SnowRules& rules) {
  if (pack.depth == 0) return rules.density;
  return std::clamp((pack.frozen + pack.liquid) / pack.depth, lightest_snow, densest_snow);
}

double to_nearest(double value, double parts) {
  return std::round(value * parts) / parts;
}

}  // namespace

Snowpack first_pack(const SnowRules& rules, const Snowpack& before) {
  Snowpack pack;
  lay_snow(pack, rules.depth, rules.depth * rules.density);
  pack.turnover = before.turnover + std::abs(rules.depth - before.depth);
  pack.temperature = pack.surface_temperature = first_temperature;
  pack.ice = rules.ice;
  pack.snowfall = rules.snowfall;
  pack.wind_speed = rules.wind_speed;
  return pack;
}

Status add_snow(Snowpack& pack, const SnowRules& rules, double depth) {
  if (Status status = check_range("the depth to add", depth, -max_snow_depth, max_snow_depth); !status)
    return status;
  if (pack.depth + depth > max_snow_depth) {
    return fail(ErrorCode::limit_exceeded,
                {"the snow would be ", pack.depth + depth, " m deep, but may be ", max_snow_depth});
  }
  if (depth > 0) {
    lay_snow(pack, depth, depth * density_of(pack, rules));
  } else if (depth < 0) {
    lower_snow(pack, std::max(0.0, pack.depth + depth));
    if (to_nearest(pack.depth, 1000) == 0) pack.canopy = 0;
  }
  return {};
}

Status weather(Snowpack& pack, std::span<const SnowWeather> spells) {
  if (Status status = validate(spells); !status) return status;
  for (SnowWeather spell : spells) {
    const int steps = static_cast<int>(std::ceil(spell.duration / longest_step));
    spell.duration /= std::max(steps, 1);
    for (int i = 0; i < steps; ++i) pass_spell(pack, spell);
    pack.snowfall = spell.snowfall;
    pack.wind_speed = spell.wind_speed;
  }
  return {};
}

Winter winter_of(const SnowRules& rules, const Snowpack& pack) {
  return {.has_rules = true,
          .season = rules.season,
          .depth = to_nearest(pack.depth, 1000),
          .density = to_nearest(density_of(pack, rules), 1),
          .ice = to_nearest(pack.ice, 100),
          .canopy = to_nearest(pack.canopy, 100),
          .snowfall = to_nearest(pack.snowfall, 100),
          .wind_speed = to_nearest(pack.wind_speed, 10),
          .wind_from = rules.wind_from,
          .surface_temperature = to_nearest(pack.surface_temperature, 10),
          .always_crawl = rules.always_crawl};
}

std::vector<std::byte> encode(const Snowpack& pack) {
  std::vector<std::byte> bytes;
  for (const Member& member : members) {
    const auto bits = std::bit_cast<std::uint64_t>(pack.*member.value);
    for (unsigned shift = 0; shift < 64; shift += 8) bytes.push_back(static_cast<std::byte>(bits >> shift));
  }
  return bytes;
}

Result<Snowpack> decode_snowpack(std::span<const std::byte> bytes) {
  if (bytes.size() < 8 * members.size())
    return fail(ErrorCode::bad_message, {"it has ", bytes.size(), " bytes, but needs ", 8 * members.size()});
  Snowpack pack;
  for (const Member& member : members) {
    std::uint64_t bits = 0;
    for (unsigned i = 0; i < 8; ++i) bits |= std::to_integer<std::uint64_t>(bytes[i]) << (8 * i);
    bytes = bytes.subspan(8);
    pack.*member.value = std::bit_cast<double>(bits);
    if (const Status status = check_range(member.name, pack.*member.value, member.low, member.high); !status)
      return fail(ErrorCode::bad_message, {"its ", status.error().message});
  }
  const double mass = pack.frozen + pack.liquid;
  if (mass < pack.depth * (lightest_snow - 1) - 1e-6 || mass > pack.depth * (densest_snow + 1) + 1e-6)
    return fail(ErrorCode::bad_message, {"its ", mass, " kg/m2 cannot be ", pack.depth, " m of snow"});
  return pack;
}

}  // namespace dtc
