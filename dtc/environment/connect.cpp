#include <dtc/core_environment.hpp>

#include "dtc/facade/core_reader.hpp"
#include "services/base/guard.hpp"
#include "services/environment/land.hpp"

namespace dtc {
namespace {

class CoreLand final : public CoreReader<environment::Land> {
 public:
  explicit CoreLand(const std::shared_ptr<Backend>& backend) : CoreReader(backend, "environment") {}

  Result<std::shared_ptr<Noticeboard>> board() const override {
    const std::shared_ptr<Backend> backend = lock();
    if (!backend) return core_gone();
    return std::shared_ptr<Noticeboard>(backend, &backend->board());
  }
  Status set_snow(std::string_view rules) override { return ask(&Backend::set_snow, rules); }
  Status weather_snow(std::span<const SnowWeather> spells) override {
    return ask(&Backend::weather_snow, spells);
  }
};

}  // namespace

Result<Environment> connect_environment(const Core& core, const EnvironmentSettings& settings) {
  return guarded([&]() -> Result<Environment> {
    const std::shared_ptr<Backend> backend = backend_of(core).lock();
    if (!backend) return fail(ErrorCode::invalid_argument, {"this Core has been moved from"});
    return detail::EnvironmentMaker::create(std::make_unique<CoreLand>(backend), settings);
  });
}

Status look(Mobility& mobility, const Environment& environment, Band band, std::span<const SightLine> lines,
            std::span<Seeing> seeings) {
  return guarded([&]() -> Status {
    if (Status room = check_room(lines.size(), "lines", seeings.size()); !room) return room;
    std::vector<AirPath> paths;
    paths.reserve(lines.size());
    for (const auto& [from, to, above_ground] : lines) paths.push_back({from, to, above_ground});
    std::vector<Sighting> sightings(lines.size());
    std::vector<Transmission> airs(lines.size());
    const Status status =
        first_failure({mobility.sight(lines, sightings), environment.transmittance(band, paths, airs)});
    for (std::size_t i = 0; status && i < lines.size(); ++i) {
      const bool is_clear = sightings[i].visibility == Visibility::clear;
      seeings[i] = {sightings[i], airs[i], is_clear ? sightings[i].transmittance * airs[i].transmittance : 0};
    }
    return status;
  });
}

}  // namespace dtc
