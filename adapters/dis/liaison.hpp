#pragma once

#include <utility>

#include "adapters/dis/fleet.hpp"
#include "adapters/dis/heard_effects.hpp"
#include "adapters/dis/heard_weather.hpp"
#include "adapters/dis/told_effects.hpp"
#include "services/base/text.hpp"

namespace dtc::dis {

/// All that passes between a gateway and an environment, as far as the link allows.
class Liaison {
 public:
  explicit Liaison(Ties ties) : ties_(std::move(ties)) {}

  Status hear(const EnvironmentalProcess& process, std::uint32_t /*timestamp*/) {
    return ties_.link.receive_effects ? heard_effects_.hear(process) : Status{};
  }
  Status hear(const Detonation& burst, std::uint32_t timestamp) {
    return ties_.link.receive_effects ? heard_effects_.hear(burst, timestamp) : Status{};
  }
  Status hear(const GriddedData& grid, std::uint32_t /*timestamp*/) {
    if (ties_.link.receive_weather) heard_weather_.hear(grid);
    return {};
  }

  Status advance(double now, bool frozen) {
    const double step = now - now_.value_or(now);
    now_ = now;
    heard_effects_.advance(frozen ? 0 : step);
    const bool sends = static_cast<bool>(ties_.outlet);
    return first_failure({heard_weather_.advance(),
                          sends && ties_.link.send_effects ? told_effects_.advance(now) : Status{},
                          sends && ties_.link.send_weather ? told_weather_.advance(now) : Status{}});
  }

  Status raise_dust(const Fleet& fleet, double run_time) {
    if (!ties_.link.raise_dust || run_time < next_dust_) return {};
    // The environment thins the reports to its own interval, by its own clock.
    next_dust_ = run_time + ties_.environment.settings().entity_interval / 4;
    const std::vector<EntityReport> vehicles = fleet.vehicles(run_time);
    return vehicles.empty() ? Status{} : ties_.environment.report(vehicles);
  }

  /// Of what it has heard, so that the next heartbeats count as news.
  void forget() {
    heard_effects_.forget();
    heard_weather_.forget();
  }

 private:
  Ties ties_;
  HeardEffects heard_effects_{ties_};
  ToldEffects told_effects_{ties_};
  ToldWeather told_weather_{ties_};
  HeardWeather heard_weather_{ties_, told_weather_};
  std::optional<double> now_;
  double next_dust_ = 0;
};

}  // namespace dtc::dis
