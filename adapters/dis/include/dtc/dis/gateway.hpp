#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <dtc/axes.hpp>
#include <dtc/core.hpp>
#include <dtc/dis/geodesy.hpp>
#include <dtc/dis/tables.hpp>

namespace dtc {
class Environment;
}

namespace dtc::dis {

struct EnvironmentLink;

inline constexpr double max_step = 3600;  ///< s

/// Whether this gateway's core computes the ruts, craters and ditches of outside simulators.
enum class Duty : std::uint8_t {
  elected,  ///< When the gateways choose it. One that cannot send has no rival, and always does.
  always,   ///< Give this to at most one.
  never,
};

/// What a Start/Resume or a Stop/Freeze has done. All but the first leave the gateway frozen.
enum class Run : std::uint8_t {
  started,
  frozen,
  ended,  ///< A stop for termination or restart.
  reset,  ///< A stop for reset.
};

/// Hears of each Start/Resume and Stop/Freeze to the gateway, when it takes effect.
DTC_COMMAND(RunChanged, "run changed", Run);

struct GatewaySettings {
  Placement placement;
  std::uint8_t exercise = 1;
  std::uint8_t version = 7;  ///< Of what it sends: 6 or 7. It reads both.
  /// The host's own. No gateway acts on what comes from there: that host is to change the ground itself.
  Simulator simulator{1, 7684};
  Duty duty = Duty::elected;
  /// Sets the core's `Send`, so that its messages travel in Data PDUs, and hands it those of its peers.
  bool carry_ground = false;
  std::uint32_t datum_id = 0x44544300;  ///< Of our Data PDUs. Gateways that share a ground must agree on it.

  std::vector<RunningGear> gear = standard_gear();
  std::vector<Munition> munitions = standard_munitions();
  /// Land entities follow our ground, whatever height they report. Otherwise they touch it only within the
  /// clearance.
  bool ground_clamp = true;
  double clearance = 3;                   ///< m by which another simulator's heights may differ from ours.
  Box2 region{{-1e6, -1e6}, {1e6, 1e6}};  ///< m east and north. What happens outside is left alone.

  double smoothing = 0.5;           ///< s over which an entity's place is corrected.
  double entity_timeout = 30;       ///< s without news, after which an entity is dropped.
  std::size_t max_entities = 4096;  ///< With running gear, and as many without.
  double heartbeat = 0.5;           ///< s between a gateway's notes. After six that are missed, it has left.
  bool reset_on_stop = false;  ///< Whether "stop for reset" takes the exercise back to undisturbed ground.
  Clock clock;  ///< s since 1970, for a Start or a Stop that names its moment. By default the system's.
  RunChanged run_changed;
  Axes axes;  ///< As in the core's settings.
};

/// Since the gateway was made.
struct Counts {
  ReadCounts pdus;
  std::uint64_t entities = 0;      ///< That it began to follow.
  std::uint64_t timed_out = 0;     ///< Of those.
  std::uint64_t without_gear = 0;  ///< States of land platforms whose type is not in the table.
  std::uint64_t stale_states = 0;  ///< Repeated, or overtaken by a later one.
  std::uint64_t craters = 0;       ///< That this core computed,
  std::uint64_t ditches = 0;       ///< likewise, by segments.
  std::uint64_t blasts = 0;        ///< Likewise: those that make no crater, such as hits on buildings.
  std::uint64_t repeats = 0;       ///< Events that were known, or that the ground already showed.
  std::uint64_t harmless = 0;      ///< Detonations that do nothing, such as duds and smoke.
  std::uint64_t unknown_munitions = 0;
  std::uint64_t elsewhere = 0;  ///< Events outside the region, or off the terrain.
  std::uint64_t refused = 0;    ///< Past a limit, or damaged notes and messages of other gateways.
  std::uint64_t messages = 0;   ///< Handed to the core.
  std::uint64_t effects = 0;    ///< Of smoke, dust and flares, that it began in the environment.
  std::uint64_t grids = 0;      ///< Handed to the environment.
  std::uint64_t unknown_processes =
      0;  ///< PDUs of processes and grids that are in none of the link's tables.
};

/// An entity that is heard, as of the last update.
struct Entity {
  EntityId id;
  EntityType type;
  std::uint8_t force = 0;
  std::string marking;
  std::string gear;  ///< Its row in the table, if it has one.
  Vec3 size;         ///< m: that row's hull, or else zero.
  /// Smoothed, and in the core's axes. With `ground_clamp`, a land entity's origin is on our ground.
  Vec3 position;
  Quaternion orientation;             ///< As a modifier's: with no rotation, it is level and faces east.
  std::vector<ModifierId> modifiers;  ///< Axle by axle, left before right; none unless this core computes it.
};

/// Joins a core, local or remote, to a DIS exercise. The thread that drives the core calls it, and not from
/// within a command. The core may be moved; once it is destroyed, `update` fails with `stale_id`.
class Gateway {
 public:
  /// The commands carry datagrams, such as those of a `Socket` or a `Capture`. Either may be empty.
  static Result<Gateway> create(Core& core, const GatewaySettings& settings, Receive receive, Send send = {});
  Gateway(Gateway&& other) noexcept;
  Gateway& operator=(Gateway&& other) noexcept;
  /// Removes its modifiers, and tells the other gateways.
  ~Gateway();

  /// Joins the core's environment to the exercise, in place of any other. That may be moved, and is
  /// detached once it is destroyed. The link is in <dtc/dis/environment_link.hpp>.
  Status attach(Environment& environment, const EnvironmentLink& link);
  Status attach(Environment& environment);
  /// Puts out what the other simulators kept burning.
  void detach();

  /// Call it before each of the core's updates, with the same step, and while frozen too. A bad PDU is
  /// counted, and is no error.
  Status update(double step);

  /// Whether it now computes for the exercise.
  bool computes() const;
  /// Hands that over for good. Go on updating until `computes` is false: it first finishes its craters.
  void resign();
  /// From a Stop/Freeze to the next Start/Resume. Entities then stand still, and events wait.
  bool frozen() const;

  /// Those in the region, in the order of their ids, whoever computes their ruts.
  std::vector<Entity> entities() const;
  Counts counts() const;

 private:
  class Parts;
  explicit Gateway(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace dtc::dis
