#include "adapters/scenario/outsiders.hpp"

#include <fmt/format.h>

#include <utility>

#include "adapters/dis/rows.hpp"
#include "services/base/text.hpp"

namespace dtc::scenario {
namespace {

constexpr std::size_t max_places = 10'000;
constexpr double afterplay = 1.1;  // s after a recording's end, in which its last events are still dug.

/// Where a PDU would change the ground, if it is of a kind that can.
std::optional<Vec3> location_of(const dis::Body& body, const dis::GatewaySettings& settings) {
  if (const auto* state = std::get_if<dis::EntityState>(&body))
    return dis::look_up(settings.gear, state->type) ? std::optional(state->location) : std::nullopt;
  if (const auto* burst = std::get_if<dis::Detonation>(&body)) return burst->location;
  if (const auto* object = std::get_if<dis::PointObject>(&body)) return object->location;
  const auto* line = std::get_if<dis::LinearObject>(&body);
  return line && !line->segments.empty() ? std::optional(line->segments[0].location) : std::nullopt;
}

/// Exact on the ellipsoid.
std::string lonlat_of(const Vec3& place) {
  constexpr double squared_axes = 0.99330562;
  const double latitude = std::atan2(place.z, squared_axes * length(plan(place)));
  return fmt::format("[{:.3f}, {:.3f}]", std::atan2(place.y, place.x) / radians(1), latitude / radians(1));
}

/// Reads a recording ahead, so that one that is damaged, or has nothing for this terrain, fails at once.
Result<std::vector<Vec2>> survey(const DisPlan& script, const dis::Geodesy& geodesy, const Box2& bounds,
                                 double duration) {
  Result<dis::Capture> capture = dis::Capture::open(script.replay, script.port);
  if (!capture) return capture.error();
  dis::ReadCounts counts;
  std::optional<Vec3> first;
  std::vector<Vec2> places;
  bool on_terrain = false;
  while (!on_terrain || places.size() < max_places) {
    const Result<std::optional<dis::Datagram>> datagram = capture->next();
    if (!datagram) return datagram.error();
    if (!*datagram || (*datagram)->time > duration) break;
    for (const dis::Pdu& pdu : dis::read_datagram((*datagram)->bytes, script.gateway.exercise, counts)) {
      const std::optional<Vec3> location = location_of(pdu.body, script.gateway);
      if (!first) first = location;
      const std::optional<Vec3> local = location ? geodesy.to_local(*location) : std::nullopt;
      if (!local || !overlap(script.gateway.region, around(plan(*local), 0))) continue;
      const bool inside = overlap(bounds, around(plan(*local), 0));
      if (places.size() < max_places || inside) places.push_back(plan(*local));
      on_terrain = on_terrain || inside;
    }
  }
  if (on_terrain) return places;
  if (first) {
    return fail(ErrorCode::no_ground,
                {"nothing in the recording is on the terrain: it begins at the longitude and "
                 "latitude ",
                 lonlat_of(*first), ". Set terrain.lonlat, or use a raster of that place"});
  }
  return fail(
      ErrorCode::bad_file,
      {"in its first ", duration, " s, the recording has no land vehicle, detonation or object of exercise ",
       script.gateway.exercise, ". It has ", counts.datagrams, " datagrams, with ", counts.other_exercises,
       " PDUs of other exercises: check dis.exercise and dis.port"});
}

Result<DisPort> open_port(const DisPlan& script, const Network& network) {
  if (std::optional<DisPort> shared = network.share_dis_port()) return *std::move(shared);
  const Result<dis::Socket> socket = dis::Socket::open(script.socket);
  if (!socket) return socket.error();
  if (!network.is_live()) return DisPort{socket->receive()};
  if (socket->send() || !script.on_every_peer) return DisPort{socket->receive(), socket->send()};
  return fail(ErrorCode::invalid_argument,
              {"the gateways of a live exercise must hear each other, or each would dig every crater: listen "
               "on a group or a broadcast address, give dis.send_to, or choose one with dis.peer"});
}

}  // namespace

Result<std::unique_ptr<Outsiders>> Outsiders::create(const Scenario& scenario, const Terrain& terrain,
                                                     Core& core, const Network& network) {
  const DisPlan& script = *scenario.dis;
  dis::GatewaySettings settings = script.gateway;
  settings.placement.crs = terrain.georeference.working_wkt();
  settings.placement.origin = terrain.georeference.working_origin();
  if (settings.placement.crs.empty()) {
    return fail(ErrorCode::invalid_argument,
                {"the terrain has no place on the Earth: set terrain.lonlat, or terrain.crs for a raster"});
  }
  auto outsiders = std::make_unique<Outsiders>(script.role, core);
  DisPort port;
  if (script.replay.empty()) {
    Result<DisPort> opened = open_port(script, network);
    if (!opened) return opened.error();
    port = *std::move(opened);
    outsiders->paces_ = !network.is_live();
  } else {
    const Result<dis::Geodesy> geodesy = dis::Geodesy::create(settings.placement);
    if (!geodesy) return geodesy.error();
    Result<std::vector<Vec2>> places = survey(script, *geodesy, terrain.bounds, scenario.duration);
    if (!places) return places.error();
    outsiders->places_ = *std::move(places);
    Result<dis::Capture> capture = dis::Capture::open(script.replay, script.port);
    if (!capture) return capture.error();
    port.receive = outsiders->capture_.emplace(*std::move(capture)).receive();
    // Whatever moment a recorded Start or Stop names has passed, on any day that it is replayed.
    settings.clock = Clock([](double& now) { now = infinity; });
  }
  Result<dis::Gateway> gateway = dis::Gateway::create(core, settings, port.receive, port.send);
  if (!gateway) return gateway.error();
  outsiders->gateway_ = *std::move(gateway);
  return outsiders;
}

Status Outsiders::act(double time) {
  if (paces_) pace_.wait_until(time);
  if (capture_) {
    capture_->advance_to(time);
    if (capture_->ended()) ended_ = std::min(ended_, time);
    // Or its entities would drive on until they time out.
    if (time > ended_ + afterplay) gateway_->resign();
  }
  return gateway_->update(time - std::exchange(time_, time));
}

Status Outsiders::read(std::vector<Reading>& readings) const {
  for (const dis::Entity& vehicle : gateway_->entities()) {
    const dis::EntityId& id = vehicle.id;
    const std::string name =
        fmt::format("{} {}:{}:{}", vehicle.gear, id.simulator.site, id.simulator.application, id.number);
    for (std::size_t i = 0; i < vehicle.modifiers.size(); ++i) {
      const Result<Reaction> reaction = core_.reaction(vehicle.modifiers[i]);
      if (!reaction) return reaction.status();
      readings.push_back({name, fmt::format("part {}", i + 1), *reaction});
    }
  }
  return {};
}

Status Outsiders::retire(Scenery& /*scenery*/) {
  counts_ = gateway_->counts();
  gateway_.reset();
  return {};
}

std::vector<std::string> Outsiders::warnings() const {
  std::vector<std::string> found;
  const auto add = [&](std::uint64_t count, std::string_view what) {
    if (count > 0) found.push_back(fmt::format("{}: DIS {}: {}", role().source, what, count));
  };
  add(counts_.without_gear, "states of land platforms whose type needs a [[dis.entity]]");
  add(counts_.unknown_munitions, "detonations whose munition needs a [[dis.munition]]");
  add(counts_.unknown_processes, "PDUs of environmental processes and grids of an unknown type");
  add(counts_.elsewhere, "events off the terrain");
  add(counts_.refused, "entities, events and notes that were damaged or past a limit");
  add(counts_.pdus.wrong_lengths + counts_.pdus.bad_values, "PDUs that were damaged");
  if (capture_) add(capture_->counts().incomplete, "datagrams that the recording holds only a part of");
  if (capture_ && capture_->counts().truncated)
    found.push_back(role().source + ": the DIS recording is cut off");
  if (counts_.pdus.read == 0) {
    found.push_back(fmt::format("{}: no PDU of this DIS exercise was heard; {} were of others", role().source,
                                counts_.pdus.other_exercises));
  }
  return found;
}

}  // namespace dtc::scenario
