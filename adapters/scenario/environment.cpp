#include "adapters/scenario/environment.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <dtc/core_environment.hpp>
#include <dtc/gdal/weather_file.hpp>

#include "adapters/scenario/sea_plan.hpp"
#include "adapters/scenario/text_file.hpp"
#include "adapters/scenario/weather_changes.hpp"

namespace dtc::scenario {
namespace {

class Gunner final : public Actor {
 public:
  Gunner(const Firing& firing, Environment& environment)
      : Actor(firing.role), firing_(firing), environment_(environment) {}

  std::vector<Vec2> places(double /*duration*/) const override { return {plan(firing_.release.at)}; }

  Status act(double time) override {
    if (!fired_ && time >= firing_.time) {
      fired_ = true;
      const Result<EffectId> id = environment_.start(firing_.release);
      // The exercise has warned of one with no ground under it.
      if (!id) return id.is(ErrorCode::no_ground) ? Status{} : id.status();
      burning_ = *id;
    }
    if (burning_ == 0 || time < firing_.until.value_or(infinity)) return {};
    const EffectId id = std::exchange(burning_, 0);
    return std::ranges::count(environment_.effects(), id, &Effect::id) > 0 ? environment_.stop(id) : Status{};
  }

 private:
  const Firing& firing_;
  Environment& environment_;
  bool fired_ = false;
  EffectId burning_ = 0;
};

}  // namespace

Result<Environment> open_environment(const Scenario& scenario, const Terrain& terrain, const Core& core) {
  const EnvironmentPlan standard;
  const EnvironmentPlan& script = scenario.environment ? *scenario.environment : standard;
  EnvironmentSettings settings = script.settings;
  if (!terrain.georeference.working_wkt().empty()) {
    const Result<GeoOrigin> geo_origin = gdal::geo_origin_of(terrain.georeference);
    if (!geo_origin) return geo_origin.error();
    settings.geo_origin = *geo_origin;
  }
  // The feeds need it too.
  if (const Result<double> height = core.height({}); height && !settings.ground_level)
    settings.ground_level = *height;
  if (scenario.sea && !script.settings.ground_level)
    settings.ground_level = std::max(settings.ground_level.value_or(-infinity), scenario.sea->level);
  Result<Environment> environment = connect_environment(core, settings);
  if (!environment) return blamed({"environment", script.source}, environment.error());
  if (!script.models) return environment;
  const Status chosen = environment->choose_models(*script.models);
  if (!chosen) return Error{chosen.error().code, in_file(script.models_source, chosen.error().message)};
  return environment;
}

Result<std::vector<std::unique_ptr<Actor>>> make_weather_actors(const Scenario& scenario,
                                                                const Terrain& terrain,
                                                                Environment& environment, std::size_t peer) {
  std::vector<std::unique_ptr<Actor>> actors;
  if (!scenario.environment) return actors;
  if (peer == 0 && !scenario.environment->changes.empty()) {
    Result<std::unique_ptr<Actor>> changer =
        make_weather_changer(*scenario.environment, terrain, environment);
    if (!changer) return changer.error();
    actors.push_back(*std::move(changer));
  }
  for (const Firing& firing : scenario.environment->firings) {
    if (firing.role.peer == peer) actors.push_back(std::make_unique<Gunner>(firing, environment));
  }
  return actors;
}

std::vector<std::string> unmodelled(const EnvironmentPlan& script, const Environment& environment) {
  std::set<std::string> active;
  for (const ModelStatus& model : environment.models()) {
    if (model.controls.active) active.insert(model.name == "terrain-obscurants" ? "obscurants" : model.name);
  }
  std::vector<std::string> warnings;
  const auto need = [&](const std::string& model, const std::string& source, const std::string& what) {
    if (active.insert(model).second)
      warnings.push_back(source + ": without the model '" + model + "', " + what);
  };
  need("illumination", script.source, "there is no sun, moon or daylight");
  for (const WeatherChange& change : script.changes) {
    const auto ignored = [&](const std::string& model) {
      need(model, change.role.source, "this weather is ignored");
    };
    if (change.written.data != 0) ignored(change.where ? "observed-weather" : "uniform-weather");
    if (change.feed) ignored(change.feed->what.index() == 0 ? "observed-weather" : "gridded-weather");
  }
  for (const Firing& firing : script.firings) {
    const bool is_smoke = std::holds_alternative<SmokeSource>(firing.release.source);
    need(is_smoke ? "obscurants" : "flares", firing.role.source, firing.role.name + " does nothing");
  }
  return warnings;
}

Status post_lookout(Environment& environment, Vec2 at) {
  const Result<AgentId> agent = environment.add_agent({.lights = 0});
  if (!agent) return agent.status();
  const ReadCamera camera(
      [eye = with_z(at, environment.ground_level())](CameraView& view) { view.eye = eye; });
  return first_failure({environment.set_command(*agent, camera), environment.draw(*agent)});
}

Status raise_dust(Environment& environment, std::uint64_t id, const Journey& journey) {
  if (journey.velocity == Vec2{}) return {};
  const VehicleModel& model = journey.drive->model;
  const double width = model.gauge + (model.tracks ? model.tracks->width : model.wheel.width);
  const EntityReport report{id, journey.at, journey.velocity, model.mass, width, model.tracks.has_value()};
  return environment.report({&report, 1});
}

}  // namespace dtc::scenario
