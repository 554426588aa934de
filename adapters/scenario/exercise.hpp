#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "adapters/scenario/actor.hpp"
#include "adapters/scenario/memory_ig.hpp"
#include "adapters/scenario/network.hpp"
#include "adapters/scenario/scouts.hpp"
#include "adapters/scenario/terrain.hpp"

namespace dtc {
class Sea;
}  // namespace dtc

namespace dtc::scenario {

class Boat;
class Outsiders;

/// A scenario being played: a local core with an IG, its peers, and the actors. Equal scenarios play equally.
class Exercise {
 public:
  /// Hears the time and the modifiers' state, ten times in each simulated second. An error ends the play.
  using Observer = std::function<Status(double time, std::span<const Reading> readings)>;

  /// Makes the first core, which has the IG.
  using MakeCore = std::function<Result<Core>(const Settings&)>;

  /// Fails if there are actors, and none has any ground under it. The network is by default the simulated
  /// one.
  static Result<std::unique_ptr<Exercise>> create(Scenario scenario, std::unique_ptr<Network> network = {},
                                                  const MakeCore& make = {});

  /// Plays to the end, and on until the digging is done, the peers agree and the IG has caught up.
  Status play(const Observer& observer = {});

  /// For an observer that is to draw: brings the IG and the scenery up to the present frame.
  Status hold_still();

  const Scenario& scenario() const { return scenario_; }
  const Terrain& terrain() const { return terrain_; }
  /// The local core, and then its peers.
  std::span<const Core> cores() const { return cores_; }
  std::span<Core> cores() { return cores_; }
  /// The local core's, or null if the scenario has none. An agent may be added to it.
  Environment* environment() const { return environments_.empty() ? nullptr : environments_[0].get(); }
  /// The local core's, or null if the scenario has none.
  const Sea* sea() const { return seas_.empty() ? nullptr : seas_[0].get(); }
  /// This process's.
  std::span<const Boat* const> boats() const { return boats_; }
  /// Of this process's vehicles.
  std::vector<Journey> journeys() const;
  /// s since the play began.
  double time() const { return time_; }
  /// For each actor, places along its way.
  std::vector<std::vector<Vec2>> routes() const;
  const MemoryIg& ig() const { return ig_; }
  /// m between the vertices of the IG's undisturbed snow.
  double snow_step() const { return 4 * scenario_.grid.spacing; }
  /// The undisturbed strata by place. Any thread may call it.
  const SupplyProfiles& profiles() const { return profiles_; }
  /// The vehicles where they stopped.
  const Scenery& scenery() const { return parked_; }
  /// The local core's features that are damaged or removed.
  const std::map<FeatureId, FeatureChange>& damage() const { return damage_; }
  /// To the scenario's questions about routes and sight.
  const Answers& answers() const { return answers_; }
  /// s of the script that were played, and s after that until the digging was done and the peers agreed.
  double played_time() const { return played_time_; }
  double settling_time() const { return time_ - played_time_; }
  /// What the user should know, though it did not stop the play.
  const std::vector<std::string>& warnings() const { return warnings_; }
  /// After the play: what the DIS gateway heard and did, if this process has one.
  std::optional<dis::Counts> dis_counts() const;

 private:
  Exercise(Scenario scenario, Terrain terrain, std::unique_ptr<Network> network);

  Status add_core(std::size_t peer, const MakeCore& make);
  Status start_in_winter();
  template <class Script>
  Status add_actors(const std::vector<Script>& scripts);
  Status add_outsiders();
  Status add_weather();
  Status add_seas();
  Status update_environments();
  Status update_seas();
  Status check_ground();
  Status for_each_actor(const std::function<Status(Actor&)>& call);
  Status update_cores(double step);
  Status note_damage();
  Status scout(bool watch);
  Status observe(const Observer& observer);
  Status settle();

  Scenario scenario_;
  Terrain terrain_;
  SupplyProfiles profiles_;
  MemoryIg ig_;
  std::map<FeatureId, FeatureChange> damage_;
  std::vector<Core> cores_;
  std::unique_ptr<Network> network_;
  std::vector<std::shared_ptr<Environment>> environments_;  ///< For each core, or none.
  std::vector<std::shared_ptr<Sea>> seas_;                  ///< Likewise.
  std::vector<std::unique_ptr<Actor>> actors_;
  std::vector<const Boat*> boats_;        ///< Some of those.
  const Outsiders* outsiders_ = nullptr;  ///< One of those.
  Answers answers_;
  std::deque<Scouts> scouts_;  ///< For each core.
  Scenery parked_;
  std::vector<std::string> warnings_;
  double time_ = 0;
  double played_time_ = 0;
};

}  // namespace dtc::scenario
