#include <fmt/format.h>

#include "adapters/cli/commands.hpp"
#include "adapters/cli/inputs.hpp"
#include "adapters/cli/progress.hpp"
#include "adapters/cli/reports.hpp"
#include "adapters/scenario/feature_places.hpp"
#include "services/base/gravity.hpp"
#include "services/base/text.hpp"

namespace dtc::cli {
namespace {

using scenario::Exercise;

std::string as_text(const GroundSample& sample, std::span<const Soil> soils) {
  if (sample.presence != Presence::ground) return "elevation   none: a void, or outside the terrain\n";
  return fmt::format(
      "elevation   {:.3f} m\nsoil        {}\nslope       {:.1f} degrees\n"
      "change      {:.3f} m\nloose       {:.3f} m\ncompaction  {:.3f} m\n",
      sample.height, soils[sample.soil].name,
      std::atan2(length(plan(sample.normal)), sample.normal.z) / radians(1), sample.change, sample.loose,
      sample.compaction);
}

std::string as_text(const SnowSample& snow) {
  std::string text = fmt::format("snow        {:.3f} m", snow.depth);
  if (snow.depth > 0) text += fmt::format(" at {:.0f} kg/m3", snow.density);
  if (std::abs(snow.depth - snow.original_depth) >= 0.0005)
    text += fmt::format(", of {:.3f} m undisturbed", snow.original_depth);
  if (snow.ice == 0) return text + '\n';
  if (std::isinf(snow.ice)) return text + "\nice         solid\n";
  return text +
         fmt::format("\nice         {:.2f} m, which bears {:.0f} kg\n", snow.ice, snow.ice_load / gravity);
}

std::string as_text(const Feature& feature) {
  std::string text = fmt::format("feature     {} {}", scenario::name_of(feature.kind), feature.id);
  if (feature.state.destroyed)
    return text + (feature.kind == FeatureKind::tree ? ", felled\n" : ", rubble\n");
  if (feature.height > 0) text += fmt::format(", {:.1f} m high", feature.height);
  if (feature.depth > 0) text += fmt::format(", {:.1f} m deep", feature.depth);
  return text + (feature.state.breaches.empty() ? "\n" : ", breached\n");
}

std::string as_text(const Observation& seen, double range) {
  const Sky& sky = seen.sky;
  const Weather& weather = seen.weather;
  std::string text;
  if (seen.condition) {
    text = fmt::format("wetness     {:.2f}\nfrost       {:.3f} m\n", seen.condition->wetness,
                       seen.condition->frost_depth);
  }
  text += fmt::format(
      "time        {}\nsun         azimuth {:.2f}, elevation {:.2f} degrees\n"
      "moon        azimuth {:.2f}, elevation {:.2f} degrees, {:.0f} % lit\nlight       {:.6g} lux\n",
      utc_text(sky.time), sky.sun.azimuth, sky.sun.elevation, sky.moon.azimuth, sky.moon.elevation,
      100 * sky.moon_fraction, seen.illuminance());
  text += fmt::format(
      "air         {:.1f} C, {:.0f} % humidity, {:.0f} hPa\nwind        {:.1f} m/s from {:.0f} degrees\n"
      "falling     {:.1f} mm/h as rain, {:.1f} as snow\ncloud       {:.0f} % low, {:.0f} % middle, {:.0f} % "
      "high\n",
      weather.temperature, weather.humidity, weather.pressure / 100, seen.wind_speed, seen.wind_from,
      weather.rain, weather.snowfall, 100 * weather.low_cover, 100 * weather.middle_cover,
      100 * weather.high_cover);
  if (seen.air.natural_light < 0.9 * sky.illuminance)
    text += fmt::format("shadow      {:.6g} lux from sun, moon and sky here\n", seen.air.natural_light);
  if (!std::isnan(seen.thermal.temperature))
    text += fmt::format("surface     {:.1f} C\n", seen.thermal.temperature);
  if (seen.air.smoke + seen.air.dust > 0)
    text += fmt::format("obscurants  {:.3g} g/m3 of smoke, {:.3g} of dust\n", seen.air.smoke, seen.air.dust);
  const Bands& passed = seen.transmittance;
  return text + fmt::format(
                    "transmits   {:.3f} visible, {:.3f} near, {:.3f} mid and {:.3f} far infrared over {} m\n",
                    passed[0], passed[1], passed[2], passed[3], range);
}

std::string as_text(const SeaSummary& sea, const WaterSample& water) {
  std::string text = fmt::format("sea         state {}, level {:.2f} m", sea.code, sea.level);
  if (sea.significant_height > 0)
    text += fmt::format(", waves {:.2f} m high at {:.1f} s from {:.0f} degrees", sea.significant_height,
                        sea.peak_period, sea.from);
  if (water.presence == WaterPresence::dry) return text + "\nwater       none here\n";
  text += fmt::format("\nwater       surface at {:.3f} m, ", water.position.z);
  text += std::isinf(water.depth) ? "with no bed" : fmt::format("{:.2f} m deep", water.depth);
  if (water.presence == WaterPresence::frozen) return text + ", frozen\n";
  return text + fmt::format(", moving at {:.2f} m/s, {:.0f} % foam{}\n", length(water.velocity),
                            100 * water.foam, water.breaking > 0.05 ? ", in surf" : "");
}

/// With no place, there is no ground.
Status print_sample(const Exercise& exercise, std::optional<Vec2> at, const ProbeRequest& request) {
  const Core& core = exercise.cores()[0];
  GroundSample sample;
  Result<std::vector<Feature>> features = std::vector<Feature>();
  if (at && overlap(padded(exercise.terrain().bounds, exercise.terrain().triangle_size), {*at, *at})) {
    if (Status status = core.samples({&*at, 1}, {&sample, 1}); !status) return status;
    features = scenario::features_at(core, *at);
    if (!features) return features.status();
  }
  std::optional<SnowSample> snow;
  if (at && sample.presence == Presence::ground && core.winter().has_rules) {
    if (Status status = core.snow({&*at, 1}, {&snow.emplace(), 1}); !status) return status;
  }
  std::optional<Observation> observation;
  if (at && exercise.environment()) {
    const double bearing = radians(request.bearing);
    const Result<Observation> seen =
        observe(exercise, *at, Vec2{std::sin(bearing), std::cos(bearing)} * request.range);
    if (!seen) return seen.status();
    observation = *seen;
  }
  if (request.json) {
    fmt::print("{}", probe_report(sample, snow, core.soils(), *features, observation));
    return {};
  }
  fmt::print("{}", as_text(sample, core.soils()));
  if (snow) fmt::print("{}", as_text(*snow));
  if (observation) fmt::print("{}", as_text(*observation, request.range));
  if (observation && observation->sea.exists) fmt::print("{}", as_text(observation->sea, observation->water));
  for (const Feature& feature : *features) fmt::print("{}", as_text(feature));
  return {};
}

Status probe_scenario(const ProbeRequest& request) {
  if (request.inputs.size() > 1)
    return fail(ErrorCode::invalid_argument, {"give one scenario, or only terrain files"});
  Result<scenario::Scenario> script = scenario::read_scenario(request.inputs[0]);
  if (!script) return script.status();
  const auto exercise = prepare(*std::move(script), {}, request.options);
  if (!exercise) return exercise.status();
  const auto warned = std::ssize((*exercise)->warnings());
  {
    Progress progress;
    Status played = (*exercise)->play([&](double time, std::span<const scenario::Reading>) {
      progress.show("playing", time, (*exercise)->scenario().duration);
      return Status{};
    });
    if (!played) return played;
  }
  warn({(*exercise)->warnings().begin() + warned, (*exercise)->warnings().end()});
  return print_sample(**exercise, request.at, request);
}

Status probe_terrain(const ProbeRequest& request) {
  const auto exercise = prepare({}, request.inputs, request.options);
  if (!exercise) return exercise.status();
  const scenario::Terrain& terrain = (*exercise)->terrain();
  const Result<Vec2> at = terrain.georeference.to_local(request.at);
  if (!at || !overlap(padded(terrain.bounds, terrain.triangle_size), {*at, *at})) {
    fmt::print(stderr,
               "dtcsim: warning: {} is outside the terrain. --at takes its own coordinates, such as {}\n",
               Words(request.at).text, Words(terrain.georeference.origin()).text);
  }
  return print_sample(**exercise, at ? std::optional(*at) : std::nullopt, request);
}

}  // namespace

Status probe(const ProbeRequest& request) {
  return std::ranges::any_of(request.inputs, is_scenario) ? probe_scenario(request) : probe_terrain(request);
}

}  // namespace dtc::cli
