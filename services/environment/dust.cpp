#include "services/environment/dust.hpp"

#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::environment {
namespace {

/// Per cent, by `dtc::material`: estimates, within the range that AP-42 was fitted on.
constexpr std::array<double, 7> silt_of_material{5, 20, 25, 4, 0.3, 0.02, 0};

double silt_of(const Soil& soil, std::span<const Silt> own) {
  if (const auto found = std::ranges::find(own, soil.name, &Silt::soil); found != own.end())
    return found->percent;
  if (soil.name.starts_with("wet-")) return 0;
  return soil.material < silt_of_material.size() ? silt_of_material[soil.material] : Silt{}.percent;
}

/// Linear, and paler than the soil, as a powder is.
Colour powder_of(const Soil& soil) {
  Colour colour = soil.colour;
  for (float& each : colour) each = 0.25F + 0.75F * each * each;
  return colour;
}

/// From 1 at zero to 0 at `all`.
double left_by(double amount, double all) {
  return std::clamp(1 - amount / all, 0.0, 1.0);
}

}  // namespace

Status read_dustiness(const Outdoors& outdoors, std::span<const Vec2> at, std::span<Dustiness> found) {
  const Land& land = outdoors.land();
  std::vector<GroundSample> samples(at.size());
  std::vector<Condition> conditions(at.size());
  std::vector<SnowSample> snow(at.size());
  const Status status = first_failure({land.samples(at, samples), land.conditions(at, conditions),
                                       land.winter().has_rules ? land.snow(at, snow) : Status{}});
  for (std::size_t i = 0; i < at.size(); ++i) {
    found[i] = {};
    if (std::isnan(samples[i].height)) continue;
    const Soil& soil = land.soils()[samples[i].soil];
    const Weather& weather = outdoors.weather().at(with_z(at[i], samples[i].height));
    const double dryness =
        left_by(conditions[i].wetness, 0.25) * left_by(weather.rain + weather.snowfall, 1) *
        left_by(snow[i].depth + snow[i].ice, 0.02) * (conditions[i].frost_depth > 0 ? 0.2 : 1);
    found[i] = {silt_of(soil, outdoors.settings().silt), dryness, samples[i].height, powder_of(soil)};
  }
  return status.is(ErrorCode::pending) ? Status{} : status;
}

// AP-42 13.2.2: all that stays aloft from an industrial road, with the public roads' term for speed.
double dust_raised(const EntityReport& vehicle, const Dustiness& ground) {
  constexpr double short_ton = 907.185;   // kg
  constexpr double usual_speed = 13.411;  // m/s: 30 mph.
  constexpr double of_tracks = 2;         // Our estimate.
  const double grams_per_km =
      281.9 * 4.9 * std::pow(ground.silt / 12, 0.7) * std::pow(vehicle.mass / short_ton / 3, 0.45);
  return 1e-6 * grams_per_km * std::sqrt(length(vehicle.velocity) / usual_speed) * ground.dryness *
         (vehicle.tracked ? of_tracks : 1);
}

std::vector<Effect> effects_of(const Burst& burst, const Dustiness& ground) {
  if (burst.tnt < 1e-3 || std::isnan(ground.ground)) return {};
  const double tnt = std::min(burst.tnt, 1e7);
  if (burst.water - burst.height > 0.5 * std::cbrt(tnt)) return {};  // The sea smothers it.
  const double scaled_height = burst.height / std::cbrt(tnt);
  const Vec3 at = with_z(burst.at, ground.ground + std::max(burst.height, 0.0));
  const double after_flash = scaled_height > -0.5 ? 0.15 : 0;  // s, so that the smoke does not hide it.
  std::vector<Effect> effects;
  SmokeSource dust = *standard_smoke_source("blast-dust");
  // A blast digs below what rain has laid, and breaks rock. High up, or deep down, it raises nothing.
  dust.burst_mass *= (0.15 + 0.85 * ground.dryness) * std::sqrt(std::max(ground.silt, 1.0) / Silt{}.percent) *
                     left_by(std::abs(scaled_height), 3);
  dust.colour = ground.colour;
  if (dust.burst_mass > 0 && burst.water == 0)
    effects.push_back(
        {.source = dust, .at = with_z(burst.at, ground.ground), .amount = tnt, .start = after_flash});
  if (after_flash > 0) {
    effects.push_back(
        {.source = *standard_smoke_source("blast-smoke"), .at = at, .amount = tnt, .start = after_flash});
    effects.push_back(
        {.source = *standard_flare_round("flash"), .at = at + Vec3{0, 0, std::cbrt(tnt) / 2}, .amount = tnt});
  }
  return effects;
}

}  // namespace dtc::environment
