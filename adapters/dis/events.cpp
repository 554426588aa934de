#include "adapters/dis/events.hpp"

#include "adapters/dis/dead_reckoning.hpp"
#include "adapters/dis/rows.hpp"
#include "services/base/hash.hpp"

namespace dtc::dis {
namespace {

using Kind = Event::Kind;

constexpr double max_crater_height = 30;    // m. No charge marks the ground from higher up.
constexpr double max_feature_height = 300;  // m
/// Narrower than any grid, so it leaves the ground alone.
constexpr Crater no_crater{1e-6, 0};

constexpr double max_ditch_length = 1000;  // m
constexpr double max_ditch_width = 20;
constexpr double max_ditch_depth = 10;
/// m across, for a crater of no given size: "other", small, medium and large.
constexpr std::array<double, 4> crater_widths{3, 2, 5, 10};

/// By the detonation's result. Nothing for duds, hits on water, and misses.
std::optional<Kind> kind_of(std::uint8_t result) {
  switch (result) {
    case 3:   // Ground impact.
    case 11:  // Dirt blasts.
    case 12:
    case 13:
    case 21:  // Mine-clearing line charge.
      return Kind::impact;
    case 0:  // Other.
    case 5:  // Detonation.
      return Kind::low_burst;
    case 1:  // On or near an entity.
    case 2:
    case 4:  // Near the ground.
    case 7:  // High-explosive hits.
    case 8:
    case 9:
    case 22:  // On or near an object.
    case 23:
      return Kind::burst;
    case 17:  // Air hit.
    case 25:  // Air burst.
      return Kind::air_burst;
    case 18:  // Building hits.
    case 19:
    case 20:
      return Kind::wall_hit;
    default:
      return std::nullopt;
  }
}

/// Of SISO-REF-010's warheads: "other", the high explosives but for bomblets, and mines.
bool is_explosive(std::uint16_t warhead) {
  return warhead == 0 || (warhead >= 1000 && warhead < 2000 && warhead != 1500) || warhead == 6000;
}

bool is_delayed(std::uint16_t fuse) {
  return fuse / 100 == 12 || fuse / 100 == 27;
}

/// Unless it is deactivated, or "predistributed": already a part of the terrain.
bool is_to_be_dug(std::uint16_t general_appearance) {
  return (general_appearance & 0x0C00U) == 0;
}

bool is_obstacle(const ObjectType& type, int category) {
  return type.domain == 1 && type.kind == 1 && type.category == category;
}

/// Numbers come round again, so the place is a part of every key.
Hasher key_for(const EntityId& id, const Vec3& place) {
  Hasher hasher;
  hasher.word(id.simulator.site).word(id.simulator.application).word(id.number);
  return hasher.number(place.x).number(place.y).number(place.z);
}

std::optional<Vec3> place_of(const Vec3& geocentric, Station& station) {
  const std::optional<Vec3> place = station.locate(geocentric);
  if (!place) ++station.counts.elsewhere;
  return place;
}

/// Nothing, for a charge that is too high to strike anything.
std::optional<Explosion> explosion_of(const Event& event, const GroundSample& ground,
                                      const Station& station) {
  const Vec2 at = station.to_host(event.at);
  if (event.kind == Kind::crater) return Explosion{.at = at, .crater = {event.width / 2, event.width / 4}};
  // A breach is open from the ground up, and the other simulator's building may be of another height.
  if (event.kind == Kind::wall_hit) return Explosion{at, event.tnt, 0, no_crater};
  const double above = event.altitude - ground.height;
  const bool struck = event.kind == Kind::impact || (event.kind != Kind::air_burst && above <= 0) ||
                      (event.kind == Kind::low_burst && above + ground.change <= station.settings.clearance);
  if (struck) return Explosion{at, event.tnt, -event.depth};
  if (above > max_feature_height + blast_reach * std::cbrt(event.tnt)) return std::nullopt;
  const bool digs = event.kind != Kind::air_burst && above <= max_crater_height;
  return Explosion{at, event.tnt, std::max(above, 0.0), digs ? Crater{} : no_crater};
}

}  // namespace

bool goes_off(const Detonation& burst) {
  return kind_of(burst.result).has_value();
}

std::uint64_t key_of(const Detonation& burst, std::uint32_t timestamp) {
  // Without a number, only its moment tells an event from the next.
  return key_for(burst.event, burst.location).word(burst.event.number == 0 ? timestamp : 0).value();
}

Simulator source_of(const Detonation& burst) {
  return burst.event.simulator == Simulator{} ? burst.source.simulator : burst.event.simulator;
}

std::vector<Event> events_of(const Detonation& burst, std::uint32_t timestamp, Station& station) {
  const std::optional<Kind> kind = kind_of(burst.result);
  const bool explosion = burst.descriptor == Detonation::Descriptor::explosion;
  const bool munition = burst.descriptor == Detonation::Descriptor::munition;
  if (!kind || !(explosion || (munition && is_explosive(burst.warhead)))) {
    ++station.counts.harmless;
    return {};
  }
  const Munition stated{.tnt = burst.tnt};
  const Munition* charge =
      explosion && burst.tnt > 0 ? &stated : look_up(station.settings.munitions, burst.type);
  if (!charge || charge->tnt == 0) {
    ++(charge ? station.counts.harmless : station.counts.unknown_munitions);
    return {};
  }
  const std::optional<Vec3> place = place_of(burst.location, station);
  if (!place) return {};
  return {{.key = key_of(burst, timestamp),
           .source = source_of(burst),
           .kind = kind == Kind::low_burst && !station.settings.ground_clamp ? Kind::burst : *kind,
           .at = plan(*place),
           .altitude = place->z,
           .tnt = charge->tnt,
           .depth =
               -(is_delayed(burst.fuse) ? charge->delayed_height.value_or(charge->height) : charge->height)}};
}

std::vector<Event> events_of(const PointObject& object, Station& station) {
  const ObjectHead& head = object.head;
  if (!is_obstacle(head.type, 3) || !is_to_be_dug(object.general_appearance)) return {};
  const std::optional<Vec3> place = place_of(object.location, station);
  if (!place) return {};
  const std::uint32_t diameter = object.specific_appearance & 0xFFU;
  const double width =
      diameter > 0 ? diameter : crater_widths.at(head.type.subcategory < 4 ? head.type.subcategory : 0);
  return {{.key = key_for(head.id, object.location).text("crater").number(width).value(),
           .source = head.id.simulator,
           .kind = Kind::crater,
           .at = plan(*place),
           .width = width}};
}

std::vector<Event> events_of(const LinearObject& object, Station& station) {
  std::vector<Event> events;
  if (!is_obstacle(object.head.type, 1)) return events;
  for (const Segment& segment : object.segments) {
    const auto start =
        is_to_be_dug(segment.general_appearance) ? place_of(segment.location, station) : std::nullopt;
    if (!start) continue;
    const auto way = station.facing(segment.location, plan(*start), to_quaternion(segment.orientation));
    const Vec2 reach = way.value_or(Vec2{}) * (segment.length / 2);
    // Zero percent complete is what a sender leaves that does not model building.
    const unsigned percent = segment.general_appearance & 0xFFU;
    const double depth = segment.depth * (percent > 0 && percent < 100 ? percent / 100.0 : 1);
    Hasher key = key_for(object.head.id, segment.location);
    key.number(segment.orientation.psi).number(segment.orientation.theta).number(segment.length);
    events.push_back({.key = key.number(segment.width).number(depth).value(),
                      .source = object.head.id.simulator,
                      .kind = Kind::ditch,
                      .at = plan(*start) + reach,
                      .reach = reach,
                      .width = segment.width,
                      .depth = depth});
  }
  return events;
}

bool is_sound(const Event& event) {
  const auto within = [](double value, double low, double high) { return value >= low && value <= high; };
  if (event.kind == Kind::crater) return within(event.width, 0.1, 255);
  if (event.kind != Kind::ditch)
    return event.kind < Kind::crater && within(event.tnt, 1e-6, max_charge) &&
           within(event.depth, -1000, 100);
  return within(2 * length(event.reach), 0.1, max_ditch_length) &&
         within(event.width, 0.1, max_ditch_width) && within(event.depth, 0.001, max_ditch_depth);
}

double telltale_depth(const Event& event) {
  constexpr double least_scaled_depth = 0.08;  // m per cube root of a kg: well short of a crater's in rock.
  if (event.kind == Kind::crater) return event.width / 8;
  // A ditch is dug down to a depth, and a breach is made only once, so doing either again does no harm.
  if (event.kind >= Kind::air_burst) return infinity;
  return std::max(least_scaled_depth * std::cbrt(event.tnt), 0.01);
}

Result<bool> dig(const Event& event, const GroundSample& ground, Station& station) {
  Status status;
  std::uint64_t* count = &station.counts.ditches;
  if (event.kind == Kind::ditch) {
    status = station.core.order(Trench{station.to_host(event.at - event.reach),
                                       station.to_host(event.at + event.reach), event.width, event.depth});
  } else if (const std::optional<Explosion> explosion = explosion_of(event, ground, station)) {
    status = station.core.detonate(*explosion);
    count = explosion->crater.radius == no_crater.radius ? &station.counts.blasts : &station.counts.craters;
  } else {
    return false;
  }
  if (!status) return status.error();
  ++*count;
  return true;
}

}  // namespace dtc::dis
