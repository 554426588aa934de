// The handle: it checks what it is given, and lets no exception out.

#include "services/base/guard.hpp"
#include "services/base/vector_math.hpp"
#include "services/environment/data.hpp"
#include "services/environment/puffs.hpp"
#include "services/environment/queries.hpp"
#include "services/environment/state.hpp"
#include "services/ground/soil_table.hpp"

namespace dtc {

using namespace environment;

namespace {

/// A handler may destroy the handle, so the call holds the state.
template <class State>
auto call(const detail::Hold<State>& hold, const auto& work) -> decltype(work(*hold.lock())) {
  const std::shared_ptr<State> state = hold.lock();
  if (!state && hold.is_borrowed()) return fail(ErrorCode::stale_id, {"the environment has been destroyed"});
  if (!state) return fail(ErrorCode::invalid_argument, {"this Environment has been moved from"});
  return guarded([&] { return work(*state); });
}

/// For the calls that cannot fail: one that does not exist gives the default.
auto read(const auto& hold, const auto& work) -> decltype(work(hold.lock()->outdoors)) {
  const auto state = hold.lock();
  if (!state) return {};
  const Outdoors::Reading lock = state->outdoors.read();
  return work(state->outdoors);
}

Status validate_settings(const EnvironmentSettings& settings, std::span<const Soil> soils) {
  Status status = first_failure(
      {validate(settings.geo_origin), validate(settings.grid),
       check_range("ground_level", settings.ground_level.value_or(0), -farthest_place, farthest_place),
       check_range("roughness", settings.roughness, 1e-5, 5),
       check_range("interest_radius", settings.interest_radius, 1, infinity),
       check_range("entity_interval", settings.entity_interval, 0.05, 10)});
  for (const auto& [soil, percent] : settings.silt) {
    if (status)
      status =
          first_failure({find_soil(soils, soil).status(), check_range("a soil's silt", percent, 0, 100)});
  }
  return status;
}

Status validate_cells(const Box3& region, std::uint32_t level) {
  return first_failure({validate(region), check_range("the level", level, 0, finest_level)});
}

Status validate_sky(const Sky& sky) {
  Status status = check_range("the sky's time", sky.time, earliest_time, latest_time);
  const auto check = [&](std::string_view name, double value, double low = 0, double high = 1e12) {
    if (status) status = check_range(name, value, low, high);
  };
  for (const Luminary& each : {sky.sun, sky.moon}) {
    check("an azimuth in the sky", each.azimuth, -360, 360);
    check("an elevation in the sky", each.elevation, -90, 90);
    check("the length of a direction in the sky", length(each.direction), 0.999, 1.001);
    check("a distance in the sky", each.distance);
    check("an illuminance of the sky", each.illuminance);
  }
  for (const Colour& colour : {sky.sun.colour, sky.moon.colour, sky.zenith, sky.horizon, sky.glow}) {
    for (const float each : colour) check("a colour of the sky", each);
  }
  for (const double each : {sky.illuminance, sky.diffuse, sky.shortwave, sky.longwave})
    check("the sky's light", each);
  check("the moon's fraction", sky.moon_fraction, 0, 1);
  return status;
}

}  // namespace

Result<Environment> detail::EnvironmentMaker::create(std::unique_ptr<Land> land,
                                                     const EnvironmentSettings& settings) {
  if (const Status status = validate_settings(settings, land->soils()); !status) return status.error();
  auto state = std::make_shared<Environment::State>(std::move(land), settings);
  if (const Status status = state->start(); !status) return status.error();
  return Environment(Hold<Environment::State>(std::move(state)));
}

Environment::Environment(detail::Hold<State> state) : state_(std::move(state)) {}
Environment::Environment(Environment&& other) noexcept = default;

Environment& Environment::operator=(Environment&& other) noexcept {
  const Environment old(std::exchange(state_, std::exchange(other.state_, {})));
  return *this;
}

Environment::~Environment() {
  if (!state_.owned() || state_.owned()->is_busy()) return;
  static_cast<void>(call(state_, [](State& state) {
    state.close();
    return Status{};
  }));
}

Environment Environment::borrow() const {
  return Environment(state_.borrow());
}
bool Environment::exists() const {
  return state_.lock() != nullptr;
}

Status Environment::set_command(EnvironmentCommand command) {
  return call(state_, [&](State& state) {
    if (auto* log = std::get_if<Log>(&command)) state.log.set(std::move(*log));
    if (auto* terrain = std::get_if<ReadTerrain>(&command)) {
      state.outdoors.set(std::move(*terrain));
      state.knows_ground_level = false;
    }
    return Status{};
  });
}

Status Environment::update() {
  return call(state_, [](State& state) { return state.update(); });
}
Status Environment::add_model(EnvironmentModel model) {
  return call(state_, [&](State& state) { return state.add_model(std::move(model)); });
}
Status Environment::choose_models(std::string_view list) {
  return call(state_, [&](State& state) { return state.choose_models(list); });
}
Status Environment::control_model(std::string_view name, const ModelControls& controls) {
  return call(state_, [&](State& state) { return state.control_model(name, controls); });
}
std::vector<ModelStatus> Environment::models() const {
  const std::shared_ptr<State> state = state_.lock();
  return state ? state->manager.statuses() : std::vector<ModelStatus>{};
}
Status Environment::set_region(std::optional<Box2> region) {
  return call(state_, [&](State& state) {
    Status status = region ? validate(Box3{with_z(region->min, 0), with_z(region->max, 0)}) : Status{};
    if (status) state.region = region;
    return status;
  });
}

Status Environment::send(std::span<const WeatherMessage> messages) {
  return call(state_, [&](State& state) { return state.send(messages); });
}
Status Environment::send(const WeatherMessage& message) {
  return send(std::span(&message, 1));
}
Status Environment::set_time(double utc, double rate) {
  return call(state_, [&](State& state) { return state.set_time(utc, rate); });
}
Status Environment::pass_time(double seconds) {
  return call(state_, [&](State& state) { return state.pass_time(seconds); });
}
Result<EffectId> Environment::start(const Release& release) {
  return call(state_, [&](State& state) { return state.release(release); });
}
Status Environment::stop(EffectId id) {
  return call(state_, [&](State& state) { return state.stop(id); });
}
std::vector<Effect> Environment::effects() const {
  const std::shared_ptr<State> state = state_.lock();
  return state ? state->book.effects() : std::vector<Effect>{};
}
Status Environment::report(std::span<const EntityReport> entities) {
  return call(state_, [&](State& state) { return state.report(entities); });
}

Status Environment::refine(const Box3& region, std::uint32_t level) {
  return call(state_, [&](State& state) {
    if (Status status = validate_cells(region, level); !status) return status;
    return state.outdoors.change_weather([&](Database& database) { return database.refine(region, level); });
  });
}
Status Environment::coarsen(const Box3& region, std::uint32_t level) {
  return call(state_, [&](State& state) {
    Status status = validate_cells(region, level);
    if (status) state.outdoors.change_weather([&](Database& database) { database.coarsen(region, level); });
    return status;
  });
}
Status Environment::set_weather_cells(const Box3& region, std::uint32_t level, DataMask data,
                                      const Weather& weather) {
  return call(state_, [&](State& state) {
    Status status = first_failure({validate_cells(region, level), validate(weather, data)});
    const auto set = [&](const Box3& /*cell*/, Weather& own) {
      own = weather;
      return true;
    };
    if (!status) return status;
    state.gauge.read(state.almanac.calendar().age_at(state.outdoors.clock()));
    state.outdoors.change_weather([&](Database& database) { database.edit(region, level, data, set); });
    return status;
  });
}
Status Environment::set_sky(const Sky& sky) {
  return call(state_, [&](State& state) {
    Status status = validate_sky(sky);
    if (status) state.outdoors.set_sky(sky);
    return status;
  });
}
Status Environment::set_phenomenon(Phenomenon phenomenon) {
  return call(state_, [&](State& state) -> Status {
    if (Status status = validate(phenomenon); !status) return status;
    const auto& shown = state.outdoors.showpieces();
    if (shown.size() >= max_phenomena && !shown.contains(phenomenon.id))
      return fail(ErrorCode::limit_exceeded, {"there may be ", max_phenomena, " phenomena"});
    state.outdoors.show(std::move(phenomenon));
    return {};
  });
}
Status Environment::remove_phenomenon(EffectId id) {
  return call(state_, [&](State& state) {
    return state.outdoors.hide(id) ? Status{} : fail(ErrorCode::stale_id, {"there is no phenomenon ", id});
  });
}

Result<AgentId> Environment::add_agent(const AgentSettings& settings) {
  return call(state_, [&](State& state) -> Result<AgentId> {
    if (const Status status = check_range("an agent's lights", settings.lights, 0, most_lights); !status)
      return status.error();
    const std::scoped_lock lock(state.agents_mutex);
    if (state.agents.size() >= max_agents)
      return fail(ErrorCode::limit_exceeded, {"there may be ", max_agents, " agents"});
    return state.agents.add(std::make_shared<Agent>(settings));
  });
}
Status Environment::remove_agent(AgentId id) {
  return call(state_, [&](State& state) {
    const auto agent = state.agent(id);  // Its commands are destroyed outside the lock.
    const std::scoped_lock lock(state.agents_mutex);
    state.agents.remove(id);
    return agent.status();
  });
}
Status Environment::set_command(AgentId id, AgentCommand command) {
  return call(state_, [&](State& state) {
    const auto agent = state.agent(id);
    if (agent) std::visit([&](auto& own) { (*agent)->set(std::move(own)); }, command);
    return agent.status();
  });
}
Status Environment::draw(AgentId id) {
  return call(state_, [&](State& state) {
    const auto agent = state.agent(id);
    return agent ? (*agent)->draw(state.outdoors) : agent.status();
  });
}

Result<Weather> Environment::weather(const Vec3& at, std::uint32_t level) const {
  return call(state_, [&](const State& state) -> Result<Weather> {
    if (!finite(at)) return fail(ErrorCode::invalid_argument, {"the place of a query is not finite"});
    const Outdoors::Reading lock = state.outdoors.read();
    return state.outdoors.weather().at(at, level);
  });
}
Sky Environment::sky() const {
  return read(state_, [](const Outdoors& outdoors) { return outdoors.sky(); });
}
double Environment::clock() const {
  return read(state_, [](const Outdoors& outdoors) { return outdoors.clock(); });
}
double Environment::time() const {
  return read(state_, [](const Outdoors& outdoors) { return outdoors.time(); });
}
double Environment::time_rate() const {
  const std::shared_ptr<State> state = state_.lock();
  return state ? state->time_rate.load() : 0;
}
double Environment::ground_level() const {
  return read(state_, [](const Outdoors& outdoors) { return outdoors.ground_level(); });
}
std::uint64_t Environment::revision() const {
  return read(state_, [](const Outdoors& outdoors) { return outdoors.weather().revision(); });
}
DataMask Environment::changes(const Box3& region, std::uint64_t since) const {
  if (!validate(region)) return 0;
  return read(state_, [&](const Outdoors& outdoors) { return outdoors.weather().changes(region, since); });
}

Status Environment::transmittance(Band band, std::span<const AirPath> paths,
                                  std::span<Transmission> results) const {
  return call(state_,
              [&](const State& state) { return query_transmittance(state.outdoors, band, paths, results); });
}
Result<Transmission> Environment::transmittance(Band band, const AirPath& path) const {
  Transmission result;
  if (const Status status = transmittance(band, {&path, 1}, {&result, 1}); !status) return status.error();
  return result;
}
Status Environment::air(std::span<const Vec3> at, std::span<AirSample> samples) const {
  return call(state_, [&](const State& state) { return query_air(state.outdoors, at, samples); });
}
Status Environment::thermal(std::span<const Vec2> at, std::span<ThermalSample> samples) const {
  return call(state_, [&](const State& state) { return query_thermal(state.outdoors, at, samples); });
}
Result<Phenomenon> Environment::phenomenon(EffectId id) const {
  return call(state_, [&](const State& state) -> Result<Phenomenon> {
    const SharedShowpiece piece = state.outdoors.find(id);
    if (!piece) return fail(ErrorCode::stale_id, {"there is no phenomenon ", id});
    return piece->phenomenon;
  });
}

const EnvironmentSettings& Environment::settings() const {
  static const EnvironmentSettings none;
  const std::shared_ptr<State> state = state_.lock();
  return state ? state->outdoors.settings() : none;
}

EnvironmentStatistics Environment::statistics() const {
  const std::shared_ptr<State> state = state_.lock();
  return read(state_, [&](const Outdoors& outdoors) {
    EnvironmentStatistics counts = state->counts.get();
    counts.cells = outdoors.weather().size();
    const std::shared_ptr<const Tableau> tableau = outdoors.tableau();
    counts.phenomena = tableau->pieces.size();
    for (const Tableau::Veiled& veil : tableau->veils) counts.puffs += veil.piece->phenomenon.puffs.size();
    return counts;
  });
}

}  // namespace dtc
