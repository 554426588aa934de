#pragma once

#include <functional>
#include <map>

#include <dtc/dis/dead_reckoning.hpp>

#include "adapters/dis/station.hpp"

namespace dtc::dis {

/// The outside entities that have running gear. Every gateway follows them, and one presses the ground.
class Fleet {
 public:
  explicit Fleet(Station& station) : station_(station) {}

  /// Fails for gear whose shape the core refuses.
  Status try_gear() const;

  void hear(const EntityState& state, std::uint32_t timestamp, double now);
  void hear(const EntityUpdate& update, std::uint32_t timestamp, double now);
  void dismiss(const std::function<bool(Simulator)>& is_theirs);

  /// Drops the entities that have gone. Unless it `presses`, the others have no modifiers.
  Status advance(double now, double step, bool presses);
  std::vector<Vehicle> vehicles() const;

 private:
  /// A wheel or a track.
  struct Runner {
    ModifierId id;
    Vec2 offset;  ///< Ahead and to the left.
    Vec2 at;
  };
  struct Entity {
    Reckoner reckoner;
    const RunningGear* gear = nullptr;
    double heard = 0;
    bool gone = false;
    bool jumped = false;  ///< Or changed its gear: its runners are mounted anew.
    std::vector<Runner> runners;
    Vec2 forward;
  };

  Status drive(Entity& entity, double now, double step);
  Status mount(Entity& entity, Vec2 at, Vec2 forward);
  Status unmount(Entity& entity);
  /// Radians by which the axle of this runner rises to the left.
  double lean_of(const Entity& entity, std::size_t runner) const;

  Station& station_;
  std::map<EntityId, Entity> entities_;
};

}  // namespace dtc::dis
