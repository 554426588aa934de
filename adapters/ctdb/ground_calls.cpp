// Elevation, soil and vehicle placement.

#include "adapters/ctdb/store.hpp"

using namespace dtc;
using namespace dtc::capi;
using namespace dtc::ctdb;

namespace {

Status deliver(const Level& level, double* elevation) {
  not_null(elevation, "elevation");
  if (std::isnan(level.height)) return no_ground();
  *elevation = level.height;
  return {};
}

Vec2 checked_plan(dtc_vec2 at) {
  return plan(checked(with_z(own(at), 0), "at"));
}

/// The lowest comes first.
std::pair<int, std::uint64_t> precedence(const Landmark& landmark) {
  if (landmark.flags & DTC_CTDB_IS_NO_GO) return {0, landmark.id};
  return {landmark.flags & DTC_CTDB_IS_ROAD ? 1 : 2, landmark.id};
}

dtc_ctdb_ground ground_at(const Store& store, Vec2 at, const Level& level) {
  const SoilId soil = store.terrain().soil(at, level);
  const SoilAttributes& attributes = store.soils[soil];
  std::uint32_t flags = level.facet && level.facet->disturbed ? DTC_CTDB_IS_DISTURBED : 0;
  const Landmark* first = nullptr;
  for (const Landmark* landmark : store.landmarks.around(at)) {
    if (!landmark->footprint.covers(at) || landmark->open_to(at) > 0) continue;
    flags |= landmark->flags;
    if (!first || precedence(*landmark) < precedence(*first)) first = landmark;
  }
  constexpr std::uint32_t no_go = DTC_CTDB_IS_NO_GO;
  constexpr std::uint32_t cleared_for_road = DTC_CTDB_IS_WATER | DTC_CTDB_IS_WOODED;
  flags = flags & DTC_CTDB_IS_ROAD ? (flags | (attributes.flags & ~no_go)) & ~cleared_for_road
                                   : flags | attributes.flags;
  return {0,
          level.height,
          soil,
          attributes.material,
          attributes.wetness,
          flags,
          first ? first->kind : 0,
          first ? first->id : 0};
}

/// Places along a track. Their number is even, so that none is at the middle.
constexpr std::size_t track_places = 32;
using Profile = std::array<double, track_places>;

struct Rest {
  double height = -infinity;  ///< At the middle.
  double slope = 0;
};

/// A rigid track lies on the chord that passes highest over its middle.
Rest rest_on(const Profile& heights, double track_length) {
  constexpr double middle = (track_places - 1) / 2.0;
  Rest rest;
  for (std::size_t rear = 0; rear < track_places / 2; ++rear) {
    // Of equal chords the longest wins, as it does not tip.
    for (std::size_t front = track_places - 1; front >= track_places / 2; --front) {
      const double rise = (heights[front] - heights[rear]) / static_cast<double>(front - rear);
      const double height = heights[rear] + rise * (middle - static_cast<double>(rear));
      if (height > rest.height + 1e-9) rest = {height, rise * (track_places - 1) / track_length};
    }
  }
  return rest;
}

/// The heading, then the pitch about the new y axis, then the roll about the new x axis.
dtc_quaternion orientation_of(double heading, double pitch, double roll) {
  const double ch = std::cos(heading / 2), sh = std::sin(heading / 2);
  const double cp = std::cos(pitch / 2), sp = -std::sin(pitch / 2);
  const double cr = std::cos(roll / 2), sr = std::sin(roll / 2);
  return {ch * cp * cr + sh * sp * sr, ch * cp * sr - sh * sp * cr, ch * sp * cr + sh * cp * sr,
          sh * cp * cr - ch * sp * sr};
}

Result<dtc_ctdb_placement> place(const Store& store, const dtc_ctdb_vehicle& vehicle) {
  const Vec2 at = checked_plan(vehicle.at);
  const Status status = first_failure({check_range("a vehicle's yaw", vehicle.yaw, -1e6, 1e6),
                                       check_range("a vehicle's length", vehicle.length, 0.01, 100),
                                       check_range("a vehicle's width", vehicle.width, 0.01, 100)});
  if (!status) return status.error();
  const Vec2 forward{std::cos(vehicle.yaw), std::sin(vehicle.yaw)};
  dtc_ctdb_placement placement{};
  std::array<Rest, 2> rests;  // Right, then left.
  for (std::size_t side = 0; side < 2; ++side) {
    const Vec2 middle = at + left_of(forward) * (vehicle.width * (side == 0 ? -0.5 : 0.5));
    Profile heights;
    for (std::size_t i = 0; i < track_places; ++i) {
      const Vec2 under =
          middle + forward * (vehicle.length * (static_cast<double>(i) / (track_places - 1) - 0.5));
      const Level level = store.terrain().under(under, vehicle.ceiling);
      if (std::isnan(level.height)) return no_ground();
      heights[i] = level.height;
      if (i != 0 && i != track_places / 2 && i != track_places - 1) continue;
      const dtc_ctdb_ground ground = ground_at(store, under, level);
      placement.flags |= ground.flags;
      if (i == track_places / 2) placement.soil = ground.soil;
    }
    rests[side] = rest_on(heights, vehicle.length);
  }

  const double ahead = (rests[0].slope + rests[1].slope) / 2;
  const double across = (rests[1].height - rests[0].height) / vehicle.width;
  placement.position = for_c(with_z(at, (rests[0].height + rests[1].height) / 2));
  placement.normal = for_c(normalized(with_z(forward * -ahead - left_of(forward) * across, 1)));
  placement.pitch = std::atan(ahead);
  placement.roll = std::atan(across * std::cos(placement.pitch));
  placement.orientation = orientation_of(vehicle.yaw, placement.pitch, placement.roll);
  return placement;
}

constexpr dtc_ctdb_vehicle default_vehicle{.length = 4.6, .width = 2.8, .ceiling = no_height};

}  // namespace

dtc_status dtc_ctdb_elevation(const dtc_ctdb* store, dtc_vec2 at, double* elevation) {
  return reading(
      store, [&](const Store& held) { return deliver(held.terrain().ground(checked_plan(at)), elevation); });
}

dtc_status dtc_ctdb_elevations(const dtc_ctdb* store, const dtc_vec2* at, double* elevations, size_t count) {
  return reading(store, [&](const Store& held) {
    held.terrain().heights(items(reinterpret_cast<const Vec2*>(at), count, "at"),
                           items(elevations, count, "elevations"));
  });
}

dtc_status dtc_ctdb_elevation_under(const dtc_ctdb* store, dtc_vec3 at, double* elevation) {
  return reading(store, [&](const Store& held) {
    return deliver(held.terrain().under(plan(checked(own(at), "at")), at.z), elevation);
  });
}

dtc_status dtc_ctdb_soil(const dtc_ctdb* store, dtc_vec2 at, dtc_ctdb_ground* ground, size_t size) {
  return reading(store, [&](const Store& held) -> Status {
    const Room room(ground, size, "ground");
    const Level level = held.terrain().ground(checked_plan(at));
    if (std::isnan(level.height)) return no_ground();
    room.fill(ground_at(held, own(at), level));
    return {};
  });
}

dtc_status dtc_ctdb_default_vehicle(dtc_ctdb_vehicle* vehicle, size_t size) {
  return guarded([&] { Room(vehicle, size, "vehicle").fill(default_vehicle); });
}

dtc_status dtc_ctdb_place_vehicle(const dtc_ctdb* store, const dtc_ctdb_vehicle* vehicle,
                                  dtc_ctdb_placement* placement, size_t size) {
  return reading(store, [&](const Store& held) {
    const Room room(placement, size, "placement");
    const Result<dtc_ctdb_placement> placed = place(held, read_sized(vehicle, default_vehicle, "vehicle"));
    if (placed) room.fill(*placed);
    return placed.status();
  });
}
