#pragma once

#include <map>

#include <dtc/vessel.hpp>

#include "services/sea/shoreline.hpp"
#include "services/sea/surface.hpp"

namespace dtc::sea {

inline constexpr double least_way = 0.2;  ///< m/s, below which there is no wake.
inline constexpr double coasting = 3;     ///< s for which a vessel goes on without a report.

/// A stretch of a track at one velocity. It lasts until the next starts, or until it has coasted.
struct WakeLeg {
  VesselReport vessel;  ///< At the start.
  double start = 0;     ///< s by the core's clock, as is the next.
  double confirmed = 0;
  std::uint64_t key = 0;  ///< Of its record.
};

/// By vessel, and then by start and key.
using WakeTracks = std::map<std::uint64_t, std::vector<WakeLeg>>;

/// s for which the waves of a vessel of this length last.
double wake_life(double length);
/// s: the least time between its legs, in which one fades into the next.
double leg_interval(double length);
/// When the last of its waves has gone.
double end_of(const WakeLeg& leg);

/// Kelvin's pattern, but for the waves that land has stopped. Null if there are no waves. The shore may be
/// null.
std::shared_ptr<const Disturbance> wakes_at(const WakeTracks& tracks, double clock,
                                            std::shared_ptr<const Shoreline> shore);

}  // namespace dtc::sea
