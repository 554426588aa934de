#pragma once

// Sight, going and routes, for computer-generated forces. All is in SI units, with x east, y north and z up.

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include <dtc/feature.hpp>
#include <dtc/ground.hpp>
#include <dtc/id.hpp>
#include <dtc/mover.hpp>

namespace dtc {

namespace detail {
struct MobilityMaker;
}

using MoverId = Id<struct MoverTag>;
using RouteId = Id<struct RouteTag>;

struct MobilitySettings {
  double node_spacing = 2.5;  ///< m, from 0.5 to 10. A strategic square is 16 nodes a side.
  /// Soil is sampled at every so many nodes, and at all of a square's if those differ.
  std::uint32_t soil_stride = 4;
  /// m. If not 0, steps and gaps are sought in the undisturbed ground too, in heights this far apart.
  double base_step = 0;
  std::size_t operative_squares = 2048;     ///< Cached per mover, at 11 KB each.
  std::size_t strategic_squares = 200'000;  ///< Cached per mover, at about 1.5 KB each.
  double sight_step = 1;            ///< m between heights, where a line is well clear of unchanged ground.
  double min_transmittance = 0.05;  ///< Foliage that passes less of the light blocks a line.
};

// Sight.

struct SightLine {
  Vec3 from;
  Vec3 to;
  bool above_ground = false;  ///< Each z is a height above the ground there, or above its snow and ice.
};

enum class Visibility : std::uint8_t {
  clear,
  behind_ground,  ///< Or behind snow.
  behind_feature,
  pending,
  no_ground,  ///< An end that is `above_ground` has none.
};

struct Sighting {
  Visibility visibility = Visibility::pending;
  double distance = 0;       ///< m along the line to what blocks it, or to its end.
  FeatureId feature = 0;     ///< What blocks it.
  double transmittance = 0;  ///< The share of the light that passes; zero unless the line is clear.
};

// Going.

/// Why the way is closed.
enum class Hindrance : std::uint8_t {
  none,
  no_ground,
  soft_soil,
  slope,
  side_slope,
  step,
  gap,
  water,
  building,
  trees,
  obstacle,
  host,  ///< `MovementCost` closed it.
  pending,
  snow,     ///< It would bog down.
  ice,      ///< The ice does not bear it, or blocks a boat.
  aground,  ///< A boat has too little water.
};

/// A straight way.
struct Stretch {
  Vec2 from;
  Vec2 to;
  double fatigue = 0;  ///< Of a walker, from 0 to 1.
};

struct Going {
  Hindrance hindrance = Hindrance::none;  ///< The first on the way.
  double speed = 0;                       ///< The mean, in m/s in plan; zero if it is no-go.
  double power = 0;                       ///< The mean of what a walker spends, in W.
};

/// A move from a node to one of its eight neighbours.
struct Movement {
  Vec2 from;
  Vec2 to;
  Hindrance hindrance = Hindrance::none;
  bool on_road = false;
  SoilId soil = 0;        ///< At `from`, like the next two.
  double loose = 0;       ///< m
  double compaction = 0;  ///< m
};

/// Changes the cost of moves, which starts as their time in seconds, or as infinity where they are closed.
/// A move that is closed one way is closed both ways. Costs are cached: `forget` an area where they change.
DTC_COMMAND(MovementCost, "movement cost", MoverId, std::span<const Movement>, std::span<double>);

/// A rectangle of nodes. Node (x, y) stands at (x + 0.5, y + 0.5) times `node_spacing`.
struct NodeWindow {
  std::int32_t x = 0;  ///< Of the south-western node.
  std::int32_t y = 0;
  std::int32_t columns = 0;
  std::int32_t rows = 0;
};

/// The moves from a node, counter-clockwise from east.
struct NodeCosts {
  std::array<float, 8> cost{};
  std::array<Hindrance, 8> hindrance{};
};

// Routes.

struct RouteRequest {
  MoverId mover;
  Vec2 from;
  Vec2 to;
  /// The search keeps to the strategic squares that touch the box of the two ends, widened by this many
  /// metres. If it is negative, by 500 m or a third of their distance, whichever is more.
  double detour = -1;
  double slack = 0;    ///< m, up to 100: an end that is no-go moves to the nearest open node within this.
  bool watch = false;  ///< Keeps the route for `check_routes`, until it is cut or removed.
  std::uint32_t max_new_squares = 0;  ///< If not 0, the answer is pending once this many have been surveyed.
  std::uint32_t max_expansions = 500'000;  ///< Of the strategic search, about four to a square.
};

enum class RouteOutcome : std::uint8_t {
  found,
  unreachable,  ///< There is no way within the detour.
  start_blocked,
  goal_blocked,
  gave_up,  ///< At `max_expansions`.
  pending,  ///< Ask again; the work so far is kept.
};

struct PlannedRoute {
  RouteOutcome outcome = RouteOutcome::pending;
  std::vector<Vec2> points;  ///< The ends, and the turns between them.
  double cost = 0;           ///< s, unless `MovementCost` says otherwise.
  double length = 0;         ///< m in plan
  RouteId id;                ///< If it is watched.
};

struct RouteCut {
  RouteId route;
  Vec2 at;                ///< The last node that can be reached.
  std::uint32_t leg = 0;  ///< The cut lies after this one of the route's points.
  Hindrance hindrance = Hindrance::none;
};

/// Hears once of each watched route that has been cut. It may make any call but `check_routes`.
DTC_COMMAND(RoutesCut, "routes cut", std::span<const RouteCut>);

using MobilityCommand = std::variant<MovementCost, RoutesCut>;

struct MobilityStatistics {
  std::uint64_t squares_surveyed = 0;   ///< Since the start, over all movers.
  std::uint64_t operative_squares = 0;  ///< In the caches now.
  std::uint64_t strategic_squares = 0;
  std::uint64_t features = 0;  ///< Copied from the core.
  std::uint64_t watched_routes = 0;
};

/// `connect_mobility`, in <dtc/core_mobility.hpp>, makes one. Each call starts from the core's ground and
/// features as they are then.
///
/// One thread at a time may use it, and its commands run on that thread. Calls from within a command fail
/// with `busy`, but for those of `RoutesCut`. Nothing here throws.
class Mobility {
 public:
  Mobility(Mobility&& other) noexcept;
  Mobility& operator=(Mobility&& other) noexcept;
  ~Mobility();

  /// Registers or replaces a command. An empty one brings back the default.
  Status set_command(MobilityCommand command);

  /// `MovementCost`, or one of the core's supplies of ground, soil or weather, now answers otherwise in an
  /// area. A command that is replaced needs no such call.
  Status forget(const Box2& area = everywhere);

  /// Lines may be up to 100 km long.
  Status sight(std::span<const SightLine> lines, std::span<Sighting> sightings);

  Result<MoverId> add_mover(const Mover& mover);
  /// Removes its routes too.
  Status remove_mover(MoverId id);
  /// Go, no-go and speed. Stretches may be from 1 mm to 100 km long.
  Status going(MoverId id, std::span<const Stretch> stretches, std::span<Going> goings);
  /// The operative cost map: rows from south to north, each from west to east. The status may be pending.
  Status costs(MoverId id, const NodeWindow& window, std::span<NodeCosts> costs);

  Status plan(std::span<const RouteRequest> requests, std::span<PlannedRoute> routes);
  /// What lies before the node of the route that is nearest to this place can no longer cut it.
  Status set_progress(RouteId id, Vec2 at);
  Status remove_route(RouteId id);
  /// Looks again at the watched routes near what has changed, and gives `RoutesCut` those that are closed.
  /// They are then removed. If the command fails, or the ground is pending, the next call tries again.
  Status check_routes();

  MobilityStatistics statistics() const;

 private:
  friend struct detail::MobilityMaker;
  class State;
  explicit Mobility(std::shared_ptr<State> state);
  std::shared_ptr<State> state_;
};

}  // namespace dtc
