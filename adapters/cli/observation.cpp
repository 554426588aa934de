#include "adapters/cli/observation.hpp"

#include <cmath>

#include <dtc/sea.hpp>

namespace dtc::cli {

Result<Observation> observe(const scenario::Exercise& exercise, Vec2 at, Vec2 path) {
  constexpr double eye_height = 2;  // m
  const Environment& environment = *exercise.environment();
  const Core& core = exercise.cores()[0];
  const Result<double> ground = core.height(at);
  const SeaSummary sea = exercise.sea() ? exercise.sea()->summary() : SeaSummary{};
  const double foot = ground ? *ground : environment.ground_level();
  const Vec3 eye = with_z(at, (sea.exists ? std::max(foot, sea.level) : foot) + eye_height);
  const Result<Weather> weather = environment.weather(eye);
  if (!weather) return weather.error();
  Observation seen{environment.sky(), *weather, std::hypot(weather->wind_east, weather->wind_north)};
  seen.sky.time = environment.time();  // The sky stands still without a model of it.
  if (seen.wind_speed > 0) {
    const double toward = std::atan2(weather->wind_east, weather->wind_north) / radians(1);
    seen.wind_from = std::remainder(toward - environment.settings().geo_origin.north, 360) + 180;
  }
  Status status = environment.air({&eye, 1}, {&seen.air, 1});
  if (status && ground) status = core.conditions({&at, 1}, {&seen.condition.emplace(), 1});
  if (status && ground) status = environment.thermal({&at, 1}, {&seen.thermal, 1});
  if (status && sea.exists) {
    seen.sea = sea;
    seen.sea.from = std::remainder(seen.sea.from - environment.settings().geo_origin.north - 180, 360) + 180;
    status = exercise.sea()->samples({&at, 1}, {&seen.water, 1});
  }
  if (!status) return status.error();
  for (std::size_t band = 0; band < band_count; ++band) {
    const Result<Transmission> passed =
        environment.transmittance(static_cast<Band>(band), {eye, eye + with_z(path, 0)});
    if (!passed) return passed.error();
    seen.transmittance.at(band) = passed->transmittance;
  }
  return seen;
}

}  // namespace dtc::cli
