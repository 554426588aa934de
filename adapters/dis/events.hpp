#pragma once

#include "adapters/dis/station.hpp"

namespace dtc::dis {

/// Something that an outside simulator has done to the ground, and that one core is to compute.
struct Event {
  enum class Kind : std::uint8_t {
    impact,     ///< A charge that struck the ground, whatever altitude it reports.
    burst,      ///< A charge at its altitude.
    low_burst,  ///< The same, but within the clearance it is an impact.
    air_burst,  ///< A charge at its altitude, which makes no crater.
    wall_hit,   ///< A charge on a building, whatever altitude it reports. It makes none either.
    crater,
    ditch,
  };

  std::uint64_t key = 0;  ///< The same on every gateway.
  Simulator source;
  Kind kind = Kind::impact;
  Vec2 at;              ///< Its middle.
  Vec2 reach;           ///< Of a ditch: from there to its end.
  double altitude = 0;  ///< m
  double tnt = 0;       ///< kg
  double width = 0;     ///< m
  double depth = 0;     ///< m: a ditch's, or that of a charge after an impact.
};

/// Whether a round went off, and not in water. Nothing is known of a miss.
bool goes_off(const Detonation& burst);
/// The same on every gateway, and for a PDU that is repeated.
std::uint64_t key_of(const Detonation& burst, std::uint32_t timestamp);
/// The simulator whose event it is.
Simulator source_of(const Detonation& burst);

/// These count what makes no event.
std::vector<Event> events_of(const Detonation& burst, std::uint32_t timestamp, Station& station);
std::vector<Event> events_of(const PointObject& object, Station& station);
std::vector<Event> events_of(const LinearObject& object, Station& station);

/// Whether its sizes are within what a core is asked to dig.
bool is_sound(const Event& event);

/// m by which the ground at its middle must have dropped, for the event to count as dug.
double telltale_depth(const Event& event);

/// Gives it to the core, and counts it. False if it leaves no mark, such as a burst high above the ground.
Result<bool> dig(const Event& event, const GroundSample& ground, Station& station);

}  // namespace dtc::dis
