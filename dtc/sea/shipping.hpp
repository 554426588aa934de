#pragma once

#include <dtc/sea.hpp>

#include "dtc/facade/backend.hpp"
#include "services/base/first_error.hpp"
#include "services/base/noticeboard.hpp"
#include "services/sea/surface.hpp"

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
  std::vector<Spout> spouts() const;

  /// Each posting of an effect with an even id, ours included.
  Status take(Watch& watch, const Posting& posting);
  /// An explosion that this core was given, with water over the ground there.
  void burst(Watch& watch, const Burst& burst);
  /// After a reset, or when the sea is gone.
  void clear();

  /// In each update, while there is a sea.
  std::vector<std::shared_ptr<const Disturbance>> advance(Watch& watch);
  /// After that: poses in, and forces out. The surface is null if there is no sea.
  void push(Watch& watch, const SeaSurface* surface);
};

}  // namespace dtc::sea
