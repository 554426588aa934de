#pragma once

// The kinds of vehicle that a `Drive` can be, and what it can carry.

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "adapters/scenario/actor.hpp"
#include "adapters/scenario/carriage.hpp"
#include "adapters/scenario/chassis.hpp"

namespace dtc::scenario {

Result<std::unique_ptr<Actor>> make_wheeled_vehicle(const Drive& drive, Core& core);

/// Appends a reading for each wheel or track. Each has an `id` and a `name`.
Status read_gear(const Core& core, const std::string& actor, const auto& gear,
                 std::vector<Reading>& readings) {
  for (const auto& part : gear) {
    const Result<Reaction> reaction = core.reaction(part.id);
    if (!reaction) return reaction.status();
    readings.push_back({actor, part.name, *reaction});
  }
  return {};
}

/// Takes them out of the core, and empties the list.
Status remove_gear(Core& core, auto& gear) {
  for (const auto& part : std::exchange(gear, {})) {
    if (Status removed = core.remove_modifier(part.id); !removed) return removed;
  }
  return {};
}

/// The script of a tool that is coupled by pose.
class Implement {
 public:
  Implement() = default;
  Implement(const Implement&) = delete;
  Implement& operator=(const Implement&) = delete;
  virtual ~Implement() = default;

  virtual std::string name() const = 0;
  virtual Shape shape() const = 0;
  /// m from the middle of the tracks forward to the point that follows the path.
  virtual double lead() const { return 0; }
  /// Where it works, away from the path.
  virtual std::vector<Vec2> places() const { return {}; }
  /// Its position and orientation. `stopped` is the time since the path's end, and negative before it. The
  /// height is NaN where there is no ground to measure from.
  virtual Pose pose(const Chassis& chassis, double stopped) = 0;
  virtual void draw(const Carriage& carriage, const Pose& pose, Scenery& scenery) const = 0;
};

/// Keeps an implement's modifier where its script has it.
class MountedImplement {
 public:
  MountedImplement(std::unique_ptr<Implement> implement, Core& core)
      : implement_(std::move(implement)), core_(core) {}

  const Implement& script() const { return *implement_; }
  Status mount();
  /// `speed` is the vehicle's, and `step` the time since the last call.
  Status follow(const Chassis& chassis, double speed, double time, double step);
  Status read(const std::string& actor, std::vector<Reading>& readings) const;
  void draw(const Carriage& carriage, Scenery& scenery) const;
  Status remove() { return core_.remove_modifier(id_); }

 private:
  std::unique_ptr<Implement> implement_;
  Core& core_;
  ModifierId id_;
  std::optional<Pose> pose_;  // The last one.
};

/// The drive's model must have a blade, or an arm.
std::unique_ptr<Implement> make_blade(const Drive& drive, const Core& core);
std::unique_ptr<Implement> make_arm(const Drive& drive, const Core& core);

}  // namespace dtc::scenario
