#pragma once

#include <dtc/sea.hpp>

#include "dtc/facade/backend.hpp"
#include "services/base/first_error.hpp"
#include "services/base/noticeboard.hpp"
#include "services/base/slots.hpp"
#include "services/sea/hull.hpp"
#include "services/sea/stirring_book.hpp"

namespace dtc::sea {

/// One call of the driving thread.
struct Watch {
  Backend& core;  ///< In metres east, north and up.
  Noticeboard& board;
  double clock;
  double level;
  FirstError& errors;
};

/// A sea's hulls, wakes and ripples. For the driving thread.
class Shipping {
 public:
  void set(ReadPoses command);
  void set(ApplyForces command);
  Result<ModifierId> add(const HullShape& shape);
  Status remove(ModifierId id);
  Status set_pose(ModifierId id, const Pose& pose);
  Result<Reaction> reaction(ModifierId id) const;

  Status report(Watch& watch, std::span<const VesselReport> vessels);
  Status splash(Watch& watch, const Splash& splash);
  std::vector<Spout> spouts(double clock) const;

  /// Each posting of an effect with an even id, ours included.
  Status take(Watch& watch, const Posting& posting);
  /// An explosion that this core was given, with water over the ground there.
  void burst(Watch& watch, const Burst& burst);
  /// After a reset, or when the sea is gone.
  void clear();

  /// In each update, while there is a sea. The chart is null without a coast.
  std::vector<std::shared_ptr<const Disturbance>> advance(Watch& watch,
                                                          const std::shared_ptr<const BedChart>& chart);
  /// After that: poses in, and forces out. The surface is null if there is no sea.
  void push(Watch& watch, const SeaSurface* surface);

 private:
  struct Afloat {
    SoundHull hull;
    std::optional<Pose> pose{};
    Reaction reaction{};
    DecayGauge gauge{};
    double mean_draught = 0;
    double last_wet = -infinity;  // s by the clock.
  };

  /// Null while there is no coast, or no wake for it to stop.
  std::shared_ptr<const Shoreline> shore_of(const std::shared_ptr<const BedChart>& chart, double level);
  /// Fills in the reaction of a hull that has a pose, and adds its report if it leaves a wake.
  void feel(Watch& watch, const SeaSurface& surface, Reaction& reaction, std::vector<VesselReport>& vessels);

  Slots<ModifierId, Afloat> hulls_;
  ReadPoses read_poses_;
  ApplyForces apply_forces_;
  StirringBook book_;
  Ripples ripples_;
  std::shared_ptr<const Shoreline> shore_;
  std::pair<std::shared_ptr<const BedChart>, double> charted_;  // From which it was made, and at what level.
};

}  // namespace dtc::sea
