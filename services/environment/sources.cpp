#include "services/environment/sources.hpp"

#include "services/base/find_named.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/environment/data.hpp"

namespace dtc {
namespace {

constexpr double week = 7 * 86'400.0;
constexpr std::size_t longest_name = 64;

// m2/g. All figures in this file are approximate, and unverified.
constexpr Bands fog_oil{6.85, 4.59, 0.25, 0.02};
constexpr Bands zinc_chloride{3.66, 2.67, 0.19, 0.03};
constexpr Bands phosphorus{4.08, 1.77, 0.29, 0.38};
constexpr Bands dust{0.32, 0.29, 0.27, 0.26};
constexpr Bands carbon{1.5, 1.46, 0.75, 0.32};
constexpr Bands soot{8.7, 5.5, 1.3, 0.5};
constexpr Bands brass{1.3, 1.3, 1.4, 1.3};

constexpr Colour white{0.9F, 0.9F, 0.9F};
constexpr Colour grey{0.7F, 0.7F, 0.72F};
constexpr Colour black{0.03F, 0.03F, 0.03F};

SmokeSource hexachloroethane(const char* name, double fill, double time) {
  return {.name = name,
          .extinction = zinc_chloride,
          .dry_yield = 1.5,
          .humid_yield = 4,
          .burn_mass = fill,
          .burn_time = time,
          .burn_heat = 0.5e6 * fill / time,
          .radius = 0.6,
          .colour = grey};
}

SmokeSource white_phosphorus(const char* name, double fill) {
  return {.name = name,
          .extinction = phosphorus,
          .dry_yield = 3.5,
          .humid_yield = 8,
          .burst_mass = 0.6 * fill,
          .burst_heat = 3e6 * fill,
          .burn_mass = 0.4 * fill,
          .burn_time = 90,
          .burn_heat = 1e4 * fill,
          .radius = 3 * std::cbrt(fill),
          .lifetime = 240,
          .flame = 500 * fill,
          .colour = white};
}

SmokeSource signal(const char* name, const Colour& colour) {
  return {.name = name,
          .extinction = {2.5, 1.2, 0.1, 0.05},
          .dry_yield = 0.4,
          .humid_yield = 0.4,
          .burn_mass = 0.33,
          .burn_time = 70,
          .burn_heat = 1500,
          .radius = 0.3,
          .lifetime = 90,
          .colour = colour};
}

SmokeSource fire(const char* name, double fuel, double time, double soot_yield, double radius) {
  const double heat = 2.5e7 * fuel / time;
  return {.name = name,
          .extinction = soot,
          .dry_yield = soot_yield,
          .humid_yield = soot_yield,
          .burn_mass = fuel,
          .burn_time = time,
          .burn_heat = heat,
          .radius = radius,
          .flame = heat / 400,
          .colour = black};
}

std::vector<SmokeSource> make_smoke_sources() {
  return {
      hexachloroethane("hc-grenade", 0.54, 120),
      hexachloroethane("hc-pot", 12, 780),
      hexachloroethane("hc-155mm", 8.7, 100),
      white_phosphorus("wp-81mm", 0.8),
      white_phosphorus("wp-105mm", 1.7),
      white_phosphorus("wp-155mm", 7.1),
      {.name = "rp-salvo",
       .extinction = phosphorus,
       .dry_yield = 3,
       .humid_yield = 7,
       .burst_mass = 1.3,
       .burst_heat = 2e5,
       .burn_mass = 3,
       .burn_time = 150,
       .burn_heat = 2e4,
       .radius = 7,
       .lifetime = 180,
       .colour = white},
      {.name = "infrared-salvo",
       .extinction = brass,
       .burst_mass = 14,
       .burst_heat = 5e4,
       .radius = 7,
       .settling = 0.05,
       .lifetime = 90,
       .colour = {0.4F, 0.3F, 0.12F}},
      {.name = "fog-oil",
       .extinction = fog_oil,
       .burn_mass = 280,
       .burn_time = 3600,
       .burn_heat = 2e4,
       .lifetime = 600,
       .colour = white},
      signal("red-signal", {0.8F, 0.06F, 0.05F}),
      signal("green-signal", {0.1F, 0.55F, 0.15F}),
      signal("yellow-signal", {0.85F, 0.75F, 0.08F}),
      signal("violet-signal", {0.4F, 0.12F, 0.6F}),
      fire("burning-vehicle", 300, 1800, 0.08, 1.5),
      fire("oil-fire", 14'000, 7200, 0.12, 4),
      // These two are for each kg of TNT.
      {.name = "blast-dust",
       .extinction = dust,
       .burst_mass = 4,
       .burst_heat = 1e5,
       .radius = 1.2,
       .settling = 0.1,
       .lifetime = 90,
       .colour = {0.36F, 0.29F, 0.21F},
       .is_dust = true},
      {.name = "blast-smoke",
       .extinction = carbon,
       .burst_mass = 0.2,
       .burst_heat = 2e5,
       .radius = 1,
       .lifetime = 60,
       .colour = {0.08F, 0.08F, 0.08F}},
  };
}

std::vector<FlareRound> make_flare_rounds() {
  return {
      {"40mm", 90'000, 40, 2, 180, 180},
      {"60mm", 350'000, 36, 6, 180, 300},
      {"81mm", 560'000, 55, 6, 180, 550},
      {"105mm", 525'000, 60, 10, 180, 750},
      {"120mm", 1e6, 55, 6, 180, 500},
      {"155mm", 1e6, 120, 5, 180, 600},
      {"aircraft", 1.8e6, 270, 2.5, 180, 900},
      {"trip-flare", 35'000, 55, 0, 180, 0.5},
      {"red-star", 10'000, 8, 4, 180, 200, {1, 0.08F, 0.05F}},
      {"green-star", 5000, 8, 4, 180, 200, {0.1F, 1, 0.2F}},
      {"flash", 1e6, 0.25, 0, 180, 0.5, {1, 0.6F, 0.25F}, true},  // For each kg of TNT.
  };
}

Status named(std::string_view what, const std::string& name, const Status& status) {
  if (name.size() > longest_name)
    return fail(ErrorCode::limit_exceeded, {"the name of a ", what, " has at most ", longest_name, " bytes"});
  if (status) return {};
  return fail(status.error().code, {what, " '", name, "': ", status.error().message});
}

}  // namespace

std::span<const SmokeSource> standard_smoke_sources() {
  static const std::vector<SmokeSource> table = make_smoke_sources();
  return table;
}

std::span<const FlareRound> standard_flare_rounds() {
  static const std::vector<FlareRound> table = make_flare_rounds();
  return table;
}

Result<SmokeSource> standard_smoke_source(std::string_view name) {
  return find_named(standard_smoke_sources(), "smoke source", name);
}

Result<FlareRound> standard_flare_round(std::string_view name) {
  return find_named(standard_flare_rounds(), "flare round", name);
}

Status validate(const SmokeSource& source) {
  return named(
      "smoke source", source.name,
      first_failure(
          {environment::validate_extinction(source.extinction),
           check_range("dry_yield", source.dry_yield, 0, 100),
           check_range("humid_yield", source.humid_yield, 0, 100),
           check_range("burst_mass", source.burst_mass, 0, 1e9),
           check_range("burst_heat", source.burst_heat, 0, 1e15),
           check_range("burn_mass", source.burn_mass, 0, 1e9),
           check_range("burn_time", source.burn_time, 0.01, week),
           check_range("burn_heat", source.burn_heat, 0, 1e12),
           check_range("radius", source.radius, 0.01, 1000), check_range("settling", source.settling, 0, 20),
           check_range("lifetime", source.lifetime, 1, 3600), check_range("flame", source.flame, 0, 1e10),
           environment::validate_colour(source.colour)}));
}

Status validate(const FlareRound& round) {
  return named(
      "flare round", round.name,
      first_failure({check_range("intensity", round.intensity, 0, 1e12),
                     check_range("burn_time", round.burn_time, 0.01, week),
                     check_range("descent", round.descent, 0, 100), check_range("cone", round.cone, 0, 180),
                     check_range("height", round.height, 0, 30'000),
                     environment::validate_colour(round.colour)}));
}

namespace environment {

Status validate_colour(const Colour& colour) {
  return first_failure({check_range("a colour's red", colour[0], 0, 1),
                        check_range("a colour's green", colour[1], 0, 1),
                        check_range("a colour's blue", colour[2], 0, 1)});
}

Status validate_extinction(const Bands& extinction) {
  for (const double each : extinction) {
    if (Status status = check_range("extinction", each, 0, 1000); !status) return status;
  }
  return {};
}

Status validate(const Effect& effect) {
  return first_failure({std::visit([](const auto& source) { return dtc::validate(source); }, effect.source),
                        validate_place("an effect's place", effect.at),
                        check_range("an effect's speed", length(effect.velocity), 0, fastest_effect),
                        check_range("an effect's amount", effect.amount, 1e-6, 1e7),
                        check_range("an effect's start", effect.start, -2 * week, 1e12),
                        check_range("an effect's stop", effect.stop, effect.start, infinity)});
}

Status validate(const EntityReport& entity) {
  const Status status = first_failure({validate_place("its place", with_z(entity.at, 0)),
                                       check_range("its speed", length(entity.velocity), 0, 400),
                                       check_range("its mass", entity.mass, 1, 1e7),
                                       check_range("its width", entity.width, 0.1, 100)});
  if (status) return {};
  return fail(status.error().code, {"entity ", entity.id, ": ", status.error().message});
}

double burnt_out(const Effect& effect) {
  const auto* smoke = std::get_if<SmokeSource>(&effect.source);
  if (smoke != nullptr && smoke->burn_mass == 0 && smoke->flame == 0) return effect.start;
  return std::min(effect.stop, effect.start + std::visit([](const auto& source) { return source.burn_time; },
                                                         effect.source));
}

double end_of(const Effect& effect) {
  const auto* smoke = std::get_if<SmokeSource>(&effect.source);
  return burnt_out(effect) + (smoke != nullptr ? smoke->lifetime : 0);
}

}  // namespace environment
}  // namespace dtc
