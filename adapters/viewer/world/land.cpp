#include "adapters/viewer/world/land.hpp"

#include <dtc/dtc.hpp>

#include "adapters/scenario/network.hpp"
#include "services/base/text.hpp"

namespace dtc::viewer {

Result<std::unique_ptr<Land>> Land::open(const scenario::Scenario& script,
                                         std::vector<std::string>& warnings) {
  Result<scenario::Terrain> terrain = scenario::open_terrain(script.terrain);
  if (!terrain) return terrain.error();
  if (const Status added = scenario::add_features(*terrain, script, warnings); !added) return added.error();
  auto land = std::make_unique<Land>();
  land->terrain_ = *std::move(terrain);
  land->settings_ = scenario::settings_for(script, land->terrain_.name, 0);
  land->settings_.network = {.exercise = script.network.exercise, .name = "viewer"};
  land->conditions_ = script.condition.command();
  Result<Core> core = land->make_core(land->settings_);
  if (!core) return core.error();
  const Result<SupplyProfiles> profiles =
      scenario::open_profiles(script, land->terrain_, land->settings_.strata, core->soils());
  if (!profiles) return profiles.error();
  land->profiles_ = *profiles;
  land->undisturbed_ = *std::move(core);
  return land;
}

Result<Core> Land::make_core(const Settings& settings) const {
  Result<Core> core = create_core(settings);
  if (!core) return core;
  const Status status = first_failure(
      {scenario::supply(terrain_, *core), core->set_command(profiles_), core->set_command(conditions_)});
  if (!status) return status.error();
  return core;
}

std::vector<double> Land::heights(std::span<const Vec2> at) const {
  std::vector<double> heights(at.size(), no_height);
  // What a damaged file cannot give is drawn as a void. A vehicle that goes there gets the error.
  static_cast<void>(undisturbed_->heights(at, heights));
  return heights;
}

std::vector<SoilProfile> Land::profiles(std::span<const Vec2> at) const {
  std::vector<SoilProfile> profiles(at.size());
  static_cast<void>(profiles_(at, profiles));
  return profiles;
}

}  // namespace dtc::viewer
