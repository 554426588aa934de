#pragma once

#include <map>

#include <dtc/vessel.hpp>

#include "services/sea/surface.hpp"

namespace dtc::sea {

struct TimedSplash {
  Splash splash;
  double start = 0;  ///< s by the core's clock.
};

/// By a hash of each, which is the same on all replicas.
using Splashes = std::map<std::uint64_t, TimedSplash>;

/// When its ripples have gone, and its spout has fallen.
double end_of(const TimedSplash& splash);

/// Of so many kg of TNT so far under the surface, in water so deep. None if it is too high or deep to show.
std::optional<Splash> splash_of(Vec2 at, double tnt, double under, double water);

/// The damped wave equation on a patch round each of the newest splashes. The patches add up, and each is a
/// function of its splash, the bed and the clock.
class Ripples {
 public:
  Ripples();
  ~Ripples();

  /// The bed's z is NaN over a void. A patch waits while that is pending, and ends if it fails.
  Status advance(const Splashes& splashes, double clock, double level, const ReadPlaces& bed);
  /// Null if there are none.
  std::shared_ptr<const Disturbance> surface() const { return surface_; }
  void clear();

 private:
  class Patch;
  std::map<std::uint64_t, std::unique_ptr<Patch>> patches_;  // Null once it is crowded out, or has failed.
  std::shared_ptr<const Disturbance> surface_;
};

}  // namespace dtc::sea
