#pragma once

#include <map>

#include <dtc/effects.hpp>

#include "adapters/dis/dead_reckoning.hpp"
#include "adapters/dis/election.hpp"
#include "adapters/dis/station.hpp"

namespace dtc::dis {

/// The entities that are heard. Every gateway follows them, and one presses the ground under those that have
/// running gear and no gateway of their own.
class Fleet {
 public:
  Fleet(Station& station, const Election& election) : station_(station), election_(election) {}

  /// Fails for gear whose shape the core refuses.
  Status try_gear() const;

  void hear(const EntityState& state, std::uint32_t timestamp, double now);
  void hear(const EntityUpdate& update, std::uint32_t timestamp, double now);
  void dismiss();

  /// Drops the entities that have gone. Unless it `presses`, the others have no modifiers.
  Status advance(double now, double step, bool presses);
  std::vector<Entity> entities(double now) const;
  /// Those that would leave ruts, whoever computes them.
  std::vector<EntityReport> vehicles(double now) const;

 private:
  /// A wheel or a track.
  struct Runner {
    ModifierId id;
    Vec2 offset;  ///< Ahead and to the left.
    Vec2 at;
  };
  struct Followed {
    Reckoner reckoner;
    const RunningGear* gear = nullptr;
    double heard = 0;
    bool gone = false;
    bool jumped = false;  ///< Or changed its gear: its runners are mounted anew.
    std::vector<Runner> runners;
    Vec2 forward;
    Vec2 rammed;  ///< Where it was mounted, or its hull last struck.
  };

  /// Whether it has running gear, and no gateway of its own.
  bool is_driven(const EntityId& id, const Followed& entity) const;
  bool touches_ground(const Vec3& place) const;
  Status drive(Followed& entity, double now, double step);
  /// Notes the hull's way to this place, once it has moved.
  void sweep(Followed& entity, Vec2 at, Vec2 forward);
  Status ram();
  Status mount(Followed& entity, Vec2 at, Vec2 forward);
  Status unmount(Followed& entity);
  /// Radians by which the axle of this runner rises to the left.
  double lean_of(const Followed& entity, std::size_t runner) const;

  Station& station_;
  const Election& election_;
  std::map<EntityId, Followed> entities_;
  std::size_t geared_ = 0;          ///< Of those.
  std::vector<RammingHull> hulls_;  ///< That have yet to strike.
};

}  // namespace dtc::dis
