#pragma once

#include <map>
#include <mutex>
#include <shared_mutex>

#include "services/base/shared.hpp"
#include "services/environment/calendar.hpp"
#include "services/environment/land.hpp"
#include "services/environment/medium.hpp"
#include "services/environment/veil.hpp"

namespace dtc::environment {

/// A phenomenon as it was set. It does not change.
struct Showpiece {
  Phenomenon phenomenon;
  Veil veil;
  Box3 bounds;  ///< Of the puffs and the sprites.
  double clock = 0;
  std::uint64_t number = 0;  ///< No other has it.
  std::size_t owner = 0;
};

using SharedShowpiece = std::shared_ptr<const Showpiece>;

/// All showpieces as they were between two updates, in the order of their ids. It does not change.
struct Tableau {
  struct Veiled {
    Envelope envelope;
    const Showpiece* piece = nullptr;
  };
  std::vector<SharedShowpiece> pieces;
  std::vector<Veiled> veils;  ///< Those that have puffs, side by side for a query to scan.
  std::vector<LocalLight> lights;
};

/// What the models work on, and queries and agents read. The driving thread writes it through these calls,
/// and reads it freely; other threads hold `read` meanwhile.
class Outdoors {
 public:
  Outdoors(std::unique_ptr<Land> land, const EnvironmentSettings& settings)
      : settings_(settings), land_(std::move(land)), weather_(settings.grid) {}

  using Reading = std::shared_lock<std::shared_mutex>;
  Reading read() const;

  const EnvironmentSettings& settings() const { return settings_; }
  Land& land() const { return *land_; }
  void set(ReadTerrain command) { terrain_.set(std::move(command)); }
  /// By the host's command, or from the core, and at least the sea's level. Any thread, but not while it
  /// reads.
  Status heights(std::span<const Vec2> at, std::span<double> heights) const;
  /// Before anything changed it, if it comes from the core. NaN over a void.
  Result<double> undisturbed_height(Vec2 at) const;

  /// s by the core's clock, and UTC.
  double clock() const { return clock_; }
  double time() const { return time_; }
  double ground_level() const { return ground_level_; }
  const CloudDrift& drift() const { return drift_; }
  void set_moment(double clock, double time, const CloudDrift& drift);
  void set_ground_level(double level);
  /// Of the agents, as they last drew.
  const std::vector<CameraView>& cameras() const { return cameras_; }
  void set_cameras(std::vector<CameraView> cameras) { cameras_ = std::move(cameras); }

  const Database& weather() const { return weather_; }
  /// Near the ground at the origin: the weather of the sky, the snow and the clouds' drift.
  const Weather& weather_at_origin() const { return weather_.at({0, 0, ground_level_}); }
  /// Calls `change(database)` under the lock.
  auto change_weather(const auto& change) {
    const Writing lock = write();
    return change(weather_);
  }
  const Sky& sky() const { return sky_; }
  void set_sky(const Sky& sky);
  Atmosphere atmosphere() const;

  /// Either may be null. A model sets its own when it starts, and takes it away when it is cleared.
  const Medium* haze() const { return haze_.get(); }
  const Medium* clouds() const { return clouds_.get(); }
  void set_haze(std::shared_ptr<const Medium> haze);
  void set_clouds(std::shared_ptr<const Medium> clouds);

  /// Any thread, with or without `read`.
  std::shared_ptr<const Tableau> tableau() const;
  /// As it was last set, or null. Any thread.
  SharedShowpiece find(EffectId id) const;
  /// Between these two, other threads see the tableau as it was.
  void close_curtain();
  void open_curtain();

  /// For the driving thread, in the order of their ids.
  const std::map<EffectId, SharedShowpiece>& showpieces() const { return showpieces_; }
  /// It must be valid, and belongs to the model that is running.
  void show(Phenomenon phenomenon);
  bool hide(EffectId id);
  /// The number of the model that is running; zero for the host.
  std::size_t set_owner(std::size_t owner) { return std::exchange(owner_, owner); }
  void hide_all_of(std::size_t owner);

 private:
  using Writing = std::unique_lock<std::shared_mutex>;
  Writing write();
  Status ground_heights(std::span<const Vec2> at, std::span<double> heights) const;
  void renew_tableau() const;

  EnvironmentSettings settings_;
  std::unique_ptr<Land> land_;
  Shared<ReadTerrain> terrain_;
  std::vector<CameraView> cameras_;
  std::size_t owner_ = 0;
  std::uint64_t shown_ = 0;

  mutable std::mutex turnstile_;  // A writer holds it while it waits, so that readers cannot starve it.
  mutable std::shared_mutex mutex_;
  double clock_ = 0;
  double time_ = 0;
  double ground_level_ = 0;
  CloudDrift drift_;
  Database weather_;
  Sky sky_;
  std::shared_ptr<const Medium> haze_;
  std::shared_ptr<const Medium> clouds_;

  mutable std::mutex stage_mutex_;
  std::map<EffectId, SharedShowpiece> showpieces_;
  mutable std::shared_ptr<const Tableau> tableau_ = std::make_shared<Tableau>();
  mutable bool is_stale_ = false;
  bool is_closed_ = false;
};

/// An id for a phenomenon that no effect stands behind, from a word for its model and a number.
EffectId made_id(std::string_view word, std::uint64_t number);

}  // namespace dtc::environment
