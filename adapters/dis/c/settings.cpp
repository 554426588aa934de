#include "adapters/dis/c/settings.hpp"

#include <cmath>

#include "adapters/dis/c/rows.hpp"

namespace dtc::capi {

DTC_LAST(dis::Duty, never, DTC_DIS_NEVER);
DTC_LAST(dis::Run, reset, DTC_DIS_RESET);

}  // namespace dtc::capi

namespace dtc::dis {
namespace {

using namespace capi;

constexpr double unset = std::numeric_limits<double>::quiet_NaN();
constexpr double one_axle = 0;

constexpr dtc_dis_gear default_gear{
    .size = sizeof(dtc_dis_gear), .name = "", .types = "", .axles = &one_axle, .axle_count = 1};
constexpr dtc_dis_munition default_munition{
    .size = sizeof(dtc_dis_munition), .name = "", .types = "", .delayed_height = unset};

dtc_dis_settings default_settings() {
  static const GatewaySettings own;
  return {.size = sizeof(dtc_dis_settings),
          .lonlat = {unset, unset},
          .crs = "",
          .vertical_datum = "",
          .exercise = own.exercise,
          .version = own.version,
          .site = own.simulator.site,
          .application = own.simulator.application,
          .duty = static_cast<uint32_t>(own.duty),
          .carry_ground = own.carry_ground,
          .datum_id = own.datum_id,
          .ground_clamp = own.ground_clamp,
          .reset_on_stop = own.reset_on_stop,
          .clearance = own.clearance,
          .region = to_c(own.region),
          .smoothing = own.smoothing,
          .entity_timeout = own.entity_timeout,
          .max_entities = own.max_entities,
          .heartbeat = own.heartbeat,
          .axes = to_c(own.axes)};
}

dtc_dis_socket default_socket() {
  static const SocketSettings own;
  return {.size = sizeof(dtc_dis_socket),
          .listen = own.listen.c_str(),
          .interface_address = own.interface_address.c_str()};
}

RunningGear read_row(const dtc_dis_gear& c) {
  RunningGear gear;
  auto& [name, types, mass, shape, axles, gauge, hull] = gear;
  take(name, c.name, "name");
  types = read_types(c.types, c.name);
  mass = c.mass;
  if ((c.wheel && c.track) || (!c.wheel && !c.track && mass != 0))
    refuse({"'", name, "': give one of 'wheel' and 'track'"});
  if (c.wheel) shape = capi::read<Wheel>(c.wheel, "wheel");
  if (c.track) shape = capi::read<Track>(c.track, "track");
  axles = copy_of(list_of(c.axles, c.axle_count, "axles"));
  gauge = c.gauge;
  take(hull, c.hull, "hull");
  return gear;
}

Munition read_row(const dtc_dis_munition& c) {
  Munition munition;
  auto& [name, types, tnt, height, delayed_height] = munition;
  take(name, c.name, "name");
  types = read_types(c.types, c.name);
  tnt = c.tnt;
  height = c.height;
  if (!std::isnan(c.delayed_height)) delayed_height = c.delayed_height;
  return munition;
}

Placement read_placement(const dtc_dis_settings& c) {
  Placement placement;
  auto& [lonlat, crs, origin, vertical_datum, zero_height] = placement;
  if (!std::isnan(c.lonlat.x) || !std::isnan(c.lonlat.y)) lonlat = to_own<Vec2>(c.lonlat);
  take(crs, c.crs, "crs");
  take(origin, c.origin, "origin");
  take(vertical_datum, c.vertical_datum, "vertical_datum");
  zero_height = c.zero_height;
  return placement;
}

}  // namespace

GatewaySettings read_settings(const dtc_dis_settings* given) {
  const dtc_dis_settings c = read_sized(given, default_settings(), "settings");
  GatewaySettings settings;
  // This stops compiling when the settings gain a field.
  auto& [placement, exercise, version, simulator, duty, carry_ground, datum_id, gear, munitions, ground_clamp,
         clearance, region, smoothing, entity_timeout, max_entities, heartbeat, reset_on_stop, clock,
         run_changed, axes] = settings;
  placement = read_placement(c);
  take(exercise, c.exercise, "exercise");
  take(version, c.version, "version");
  take(simulator.site, c.site, "site");
  take(simulator.application, c.application, "application");
  take(duty, c.duty, "duty");
  take(carry_ground, c.carry_ground, "carry_ground");
  datum_id = c.datum_id;
  for (const dtc_dis_gear& row : read_rows(c.gear, c.gear_count, default_gear, "gear"))
    gear.push_back(read_row(row));
  for (const dtc_dis_munition& row : read_rows(c.munitions, c.munition_count, default_munition, "munitions"))
    munitions.push_back(read_row(row));
  take(ground_clamp, c.ground_clamp, "ground_clamp");
  clearance = c.clearance;
  take(region, c.region, "region");
  smoothing = c.smoothing;
  entity_timeout = c.entity_timeout;
  max_entities = c.max_entities;
  heartbeat = c.heartbeat;
  take(reset_on_stop, c.reset_on_stop, "reset_on_stop");
  clock = command_of<Clock>(c.clock, c.clock_context, [](auto host, double& time) { return host(&time); });
  run_changed = command_of<RunChanged>(c.run_changed, c.run_changed_context,
                                       [](auto host, Run run) { return host(static_cast<uint32_t>(run)); });
  take(axes, c.axes, "axes");
  return settings;
}

SocketSettings read_socket(const dtc_dis_socket* given) {
  const dtc_dis_socket c = read_sized(given, default_socket(), "socket");
  SocketSettings settings;
  auto& [listen, send_to, broadcast, interface_address, ttl] = settings;
  take(listen, c.listen, "listen");
  for (const char* address : list_of(c.send_to, c.send_to_count, "send_to"))
    send_to.emplace_back(not_null(address, "send_to"));
  take(broadcast, c.broadcast, "broadcast");
  take(interface_address, c.interface_address, "interface_address");
  ttl = to_own<std::uint8_t>(c.ttl, "ttl");
  return settings;
}

}  // namespace dtc::dis

using namespace dtc::capi;

dtc_status dtc_dis_default_gear(dtc_dis_gear* gear, size_t size) {
  return guarded([&] { Room(gear, size, "gear").fill(dtc::dis::default_gear); });
}

dtc_status dtc_dis_default_munition(dtc_dis_munition* munition, size_t size) {
  return guarded([&] { Room(munition, size, "munition").fill(dtc::dis::default_munition); });
}

dtc_status dtc_dis_default_settings(dtc_dis_settings* settings, size_t size) {
  return guarded([&] { Room(settings, size, "settings").fill(dtc::dis::default_settings()); });
}

dtc_status dtc_dis_default_socket(dtc_dis_socket* socket, size_t size) {
  return guarded([&] { Room(socket, size, "socket").fill(dtc::dis::default_socket()); });
}
