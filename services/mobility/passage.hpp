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
  Vec2 stand;  ///< `at`, or a doorway into which a node has been moved.
  Footing footing;
  bool road = false;
  bool bridge = false;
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

/// How far from a passage the ground or a feature can matter.
double reach_of(const Mover& mover, const MobilitySettings& settings);

/// The slope at the middle of three heights; one-sided beside a void.
double slope_across(double before, double here, double after, double step);

/// If the stations are nodes, then one whose cell holds a doorway is moved into it.
Status assess(Landscape& land, const Mover& mover, std::span<Station> stations, std::span<Passage> passages,
              bool nodes);

/// Over an open passage.
Going going_over(const Mover& mover, std::span<const Station> stations, const Passage& passage,
                 bool backwards, double fatigue);

/// The stretch must be valid.
Result<Going> going_along(Landscape& land, const Mover& mover, const Stretch& stretch);

}  // namespace dtc::mobility
