#pragma once

// Go, no-go and speed between places a few metres apart: the one model behind stretches and cost maps.

#include "services/mobility/footing.hpp"
#include "services/mobility/landscape.hpp"

namespace dtc::mobility {

struct Station {
  Vec2 at;
  double base = no_height;  ///< The undisturbed height.
  Vec2 gradient;            ///< Of the undisturbed ground.
  SoilId soil = 0;
  double loose = 0;
  double compaction = 0;

  // What `assess` finds.
  Vec2 stand;  ///< `at`, or a doorway or a trail into which a node has been moved.
  Condition condition;
  Footing footing;
  bool road = false;
  bool bridge = false;  ///< Or level ice: the ground below does not matter.

  // In winter.
  bool trail = false;
  Vec2 lane;       ///< Where the mover meets the snow: `stand`, or the nearest place well within a road.
  Vec2 ahead;      ///< Along that road or trail, or zero.
  double bed = 0;  ///< m of snow that bear the mover.
};

/// The way between two stations.
struct Passage {
  std::uint32_t a = 0;
  std::uint32_t b = 0;

  // What `assess` finds.
  Hindrance hindrance = Hindrance::none;
  double slope = 0;  ///< From a to b.
  double ease = 1;   ///< The share of the speed that rough ground and features leave.

  void close(Hindrance cause) {
    if (hindrance == Hindrance::none) hindrance = cause;
  }
  void slow(double share) { ease = std::min(ease, share); }
};

/// m that a mover goes between two stations. A doorway makes no difference.
inline double run_between(const Station& a, const Station& b) {
  return a.trail || b.trail ? std::max(length(b.stand - a.stand), 1e-3) : length(b.at - a.at);
}

/// Of a station's soil, under so many m of packed snow.
Footing soil_footing(const Landscape& land, const Mover& mover, const Station& station, double bed);

/// How far from a passage the ground or a feature can matter.
double reach_of(const Mover& mover, const MobilitySettings& settings);

/// If the stations are nodes, then one whose cell holds a doorway or a trail is moved into it. In winter, a
/// passage may be given stations of its own, which are appended.
Status assess(Landscape& land, const Mover& mover, std::vector<Station>& stations,
              std::span<Passage> passages, bool nodes);

/// Over an open passage.
Going going_over(const Mover& mover, std::span<const Station> stations, const Passage& passage,
                 bool backwards, double fatigue);

/// The stretch must be valid.
Result<Going> going_along(Landscape& land, const Mover& mover, const Stretch& stretch);

}  // namespace dtc::mobility
