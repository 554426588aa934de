#include "adapters/viewer/world/climate.hpp"

#include "adapters/scenario/environment_plan.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::viewer {
namespace {

/// 15:35 on 17 September 2000, at Greenwich. The sun is low in the south-west, where it shows ruts well.
constexpr double afternoon = 969'204'900;
constexpr std::uint64_t first_driven = std::uint64_t{1} << 62U;  // Clear of a script's and DIS's entities.

}  // namespace

Status start_fine_day(Environment& environment, const Winter& winter) {
  const Result<Weather> present = environment.weather({});
  if (!present || *present != Weather{} || environment.time() != scenario::midsummer_noon)
    return present.status();
  Weather fair{.temperature = -5,
               .humidity = 45,
               .meteorological_range = 60'000,
               .snowfall = winter.snowfall,
               .low_cover = winter.snowfall > 0 ? 0.9 : 0.2,
               .high_cover = 0.1,
               .low_base = 1200};
  if (winter.wind_speed > 0)
    set_wind(fair, winter.wind_speed, winter.wind_from);
  else
    set_wind(fair, 3, 250);
  // Without a temperature, the snow that a script or a page lays does not melt.
  const DataMask data = winter.snowfall > 0 ? all_weather : all_weather & ~mask_of(Datum::temperature);
  const double lead = std::round(scenario::seconds_per_degree * environment.settings().geo_origin.longitude);
  return first_failure(
      {environment.set_time(afternoon - lead, 0), environment.send(UniformWeather{fair, data})});
}

Status change(Environment& environment, const SetTime& request) {
  return environment.set_time(request.time.value_or(environment.time()),
                              request.rate.value_or(environment.time_rate()));
}

Status change(Environment& environment, const UniformWeather& request) {
  return environment.send(request);
}

Status change(Environment& environment, const Skip& request) {
  return environment.pass_time(request.seconds);
}

Status change(Environment& environment, const Release& request) {
  return environment.start(request).status();
}

Status change(Environment& environment, const PutOut& /*request*/) {
  Status first;
  for (const Effect& effect : environment.effects()) {
    if (effect.stop == infinity) first = first_failure({first, environment.stop(effect.id)});
  }
  return first;
}

Status raise_dust(Environment& environment, std::span<const Likeness> driven) {
  std::vector<EntityReport> reports;
  for (const Likeness& vehicle : driven) {
    if (!vehicle.figures || std::abs(vehicle.figures->speed) < 0.1) continue;
    const scenario::VehicleModel& model = scenario::standard_vehicles()[vehicle.model];
    reports.push_back({.id = first_driven + vehicle.model,
                       .at = plan(vehicle.position),
                       .velocity = plan(basis_of(vehicle.orientation).x) * vehicle.figures->speed,
                       .mass = model.mass,
                       .width = model.gauge,
                       .tracked = model.tracks.has_value(),
                       .shared = false});
  }
  return environment.report(reports);
}

}  // namespace dtc::viewer
