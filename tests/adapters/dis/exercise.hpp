#pragma once

#include <deque>
#include <optional>
#include <set>

#include <dtc/dis/gateway.hpp>
#include <dtc/dtc.hpp>
#include <dtc/simulated_link.hpp>

#include "tests/adapters/dis/recordings.hpp"

namespace dtc::test {

/// At longitude and latitude zero, geocentric x is up, y east and z north.
dis::GatewaySettings on_the_equator();
Vec3 near_null_island(Vec2 at, double height = 0);
/// Of a level body there, so many radians counter-clockwise from east.
dis::Euler level(double heading);

/// A small wheeled utility vehicle, or another category, that drives east.
dis::EntityState driving(Vec2 at, double speed, std::uint8_t category = 6, std::uint16_t number = 1);
/// A 155 mm high-explosive shell, of 8 kg, that strikes the ground.
dis::Detonation shell(Vec2 at, std::uint16_t number = 1);

/// It digs a shell's crater in one frame, unless the settings choose another pace.
Core loam_core(Settings settings = {});
double change_at(const Core& core, Vec2 at);
/// Checks the ground along a line through the place against that of a core that is given the charge itself.
void check_crater(const Core& core, const Explosion& explosion);

/// Cores with gateways, which carry their ground in PDUs, and an outside simulator, all on one simulated
/// link.
class DisExercise {
 public:
  static constexpr double step = 0.05;

  struct Node {
    Core core;
    SimulatedLink::End end;
    std::optional<dis::Gateway> gateway;
    bool stalled = false;

    dis::Counts counts() const { return gateway->counts(); }
  };

  explicit DisExercise(const SimulatedLinkSettings& settings = {});

  /// Its application's number is its place among the nodes, from 1, unless the settings give another site.
  Node& join(dis::GatewaySettings settings = on_the_equator(), const Settings& core = {});
  /// One that computes from the start.
  Node& join_alone(dis::GatewaySettings settings = on_the_equator(), const Settings& core = {});
  /// It is heard no more, and says no farewell.
  static void crash(Node& node);
  void run(double seconds);

  /// The outside simulator sends this.
  void send(const dis::Body& body, std::uint8_t exercise = 1) const;
  void send_bytes(const std::string& datagram) const;
  /// All that it has heard since the last call.
  std::vector<std::string> overheard() const;
  std::uint64_t craters() const;

  SimulatedLink link;
  SimulatedLink::End outsider = link.join();
  std::deque<Node> nodes;
  std::set<std::uint16_t> shells_heard;  ///< The numbers of the Detonations that reached any gateway.
  double time = 0;
};

}  // namespace dtc::test
