#pragma once

#include <dtc/environment.hpp>

#include "dtc/sea/seabed.hpp"
#include "services/base/shared.hpp"

namespace dtc {

namespace sea {

/// The sea as an update left it. It does not change, and any thread may read it.
struct Snapshot {
  SeaSummary summary;
  SeaLight light;
  std::vector<WeighedWaves> sets;
  std::optional<SeaSurface> surface;  ///< None if there is no sea.
  std::shared_ptr<const BedChart> soundings;
  std::vector<Spout> spouts;
};

}  // namespace sea

/// Keeps the sea's records and its surface in step with the core's clock and the environment's wind.
class Sea::State {
 public:
  State(const std::shared_ptr<Backend>& core, const Environment* environment);

  Status set_state(const SeaState& wanted, double fade);
  Status drain();
  Status update();
  /// Takes in the records that are new, before the work and after it.
  Status keep_watch(const std::function<Status(sea::Watch&)>& work);
  /// Any thread.
  Result<std::shared_ptr<Backend>> core() const;

  std::optional<SeaState> state;
  sea::Shipping shipping;
  WaveSpectrum spectrum;
  Log log;
  Shared<std::shared_ptr<const sea::Snapshot>> snapshot;

 private:
  void take_in(sea::Watch& watch);
  Status take(const Posting& posting);
  /// None if there is nothing to follow.
  std::optional<Vec2> wind_for(const SeaState& wanted) const;
  Result<sea::WaveBook> with_new_trains(sea::Watch& watch, const SeaState& wanted, double start, double fade);
  Status follow_wind(sea::Watch& watch);
  void renew(sea::Watch& watch);

  std::weak_ptr<Backend> core_;
  std::optional<Environment> environment_;  // Borrowed.
  sea::Seabed seabed_;
  Noticeboard::Bookmark bookmark_;
  sea::WaveBook book_;
  std::uint64_t state_hash_ = 0;
  std::pair<std::uint64_t, std::uint64_t>
      latest_;                   // The time and the writer of the last record of any weather.
  double due_since_ = infinity;  // When the trains were first seen to be out of date.
  bool is_busy_ = false;
};

}  // namespace dtc
