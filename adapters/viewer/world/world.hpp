#pragma once

#include <atomic>

#include <dtc/environment.hpp>

#include "adapters/viewer/ig/scenery_ig.hpp"
#include "adapters/viewer/sea/harbour.hpp"
#include "adapters/viewer/viewer.hpp"
#include "adapters/viewer/winter/seasons.hpp"
#include "adapters/viewer/winter/sprays.hpp"
#include "adapters/viewer/world/fleet.hpp"
#include "adapters/viewer/world/journal.hpp"
#include "adapters/viewer/world/troupe.hpp"
#include "adapters/viewer/world/visitors.hpp"

namespace dtc::viewer {

/// The one core, its environment and sea, all that moves on it, and its past. One thread drives it; the calls
/// that are marked may run beside that.
class World {
 public:
  static constexpr double step_time = 1.0 / 60;

  /// What every page is to hear of. These run on the driving thread.
  struct Audience {
    std::function<void(const Flash&)> flash;
    std::function<void(const ChangedFeature&)> feature;
    std::function<void(const Box2&)> snow;
  };

  static Result<std::unique_ptr<World>> open(ViewerSettings settings, Audience audience);
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World() = default;

  /// Time passes unless it is paused.
  Status step();
  /// Returns what the page that asked should be told, if anything.
  Result<std::string> carry_out(const WorldRequest& request);
  State state();
  Status commit() { return journal_->commit(*core_); }

  // Any thread.
  const Hello& hello() const { return hello_; }
  const Land& land() const { return *land_; }
  const Budgets& budgets() const { return settings_.scenario.budgets; }
  const Core& present() const { return *core_; }
  /// For its agents and its queries.
  Environment& environment() const { return *environment_; }
  const Sea& sea() const { return harbour_->sea(); }
  /// The present one, or that of an earlier time. Either lasts as long as the world.
  Core& shown() const { return *shown_; }
  /// Rises after each update of that core.
  std::uint64_t updates() const { return updates_; }

 private:
  World(ViewerSettings settings, Audience audience)
      : settings_(std::move(settings)), audience_(std::move(audience)) {}

  Status make_cores();
  Status tell_of_changes(Core& core);
  /// Starts the script, and parks the vehicles.
  Status populate();
  void describe();
  Status update_environment();
  void follow_snow();
  double clock() const;

  Status apply(const Drive& request);
  Status apply(const Recover& request);
  Status apply(const Explosion& explosion) { return core_->detonate(harbour_->near_surface(explosion)); }
  Status apply(const Trench& trench) { return core_->order(trench); }
  Status apply(const SetWinter& request) { return seasons_.turn(*core_, request); }
  Status apply(const SetSea& request);
  Status apply(const EnvironmentRequest& request);
  Status apply(const Pause& request);
  Status apply(const Scrub& request);
  Status apply(const SaveGround& request);
  Status apply(const Reset& request);

  ViewerSettings settings_;
  Audience audience_;
  Hello hello_;
  std::unique_ptr<Land> land_;
  std::unique_ptr<Journal> journal_;
  Seasons seasons_;
  Sprays sprays_;
  std::optional<Core> core_;
  std::optional<Core> past_;
  std::unique_ptr<Environment> environment_;
  std::unique_ptr<Harbour> harbour_;
  std::unique_ptr<Stealth> stealth_;
  std::optional<Visitors> visitors_;
  std::unique_ptr<Troupe> troupe_;
  std::unique_ptr<Fleet> fleet_;
  Vec3 start_;

  double time_ = 0;   // Since the start or the last reset.
  double clock_ = 0;  // Goes on from the store's last save.
  bool paused_ = false;
  std::optional<double> scrubbed_;
  std::string answer_;
  std::atomic<Core*> shown_ = nullptr;
  std::atomic<std::uint64_t> updates_ = 0;
};

}  // namespace dtc::viewer
