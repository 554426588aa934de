#pragma once

#include <memory>
#include <string>
#include <vector>

#include <dtc/core.hpp>

#include "adapters/scenario/scenario.hpp"
#include "adapters/scenario/scenery.hpp"

namespace dtc::scenario {

/// A modifier's state after a frame.
struct Reading {
  std::string actor;
  std::string part;
  Reaction reaction;
};

/// How far a vehicle has come.
struct Journey {
  std::string actor;
  const Drive* drive = nullptr;
  Vec2 at;
  Vec2 velocity;
  double distance = 0;           ///< m along its path.
  bool arrived = false;          ///< At that path's end.
  double sinkage = 0;            ///< m: the deepest that a wheel or track has sunk.
  std::optional<double> bogged;  ///< s at which it stuck.
};

/// Something that a scenario scripts. It works on one core, which outlives it.
class Actor {
 public:
  explicit Actor(Role role) : role_(std::move(role)) {}
  Actor(const Actor&) = delete;
  Actor& operator=(const Actor&) = delete;
  virtual ~Actor() = default;

  const Role& role() const { return role_; }

  /// A fair sample of the places where it will touch the ground by this time.
  virtual std::vector<Vec2> places(double duration) const = 0;
  /// Gets ready for the frame that ends at `time`.
  virtual Status act(double time) = 0;
  /// Appends what the ground did to it in the last frame.
  virtual Status read(std::vector<Reading>& /*readings*/) const { return {}; }
  /// Empty unless it is a vehicle. The actor outlives the answer.
  virtual std::optional<Journey> journey() const { return std::nullopt; }
  /// Adds its likeness, as it stands after the last frame.
  virtual Status draw(Scenery& /*scenery*/) const { return {}; }
  /// Stops changing the ground, and leaves its likeness where it stands.
  virtual Status retire(Scenery& /*scenery*/) { return {}; }
  /// After the play: what the user should know of it, to follow its name, or else nothing.
  virtual std::string remark() const { return {}; }

 private:
  Role role_;
};

Result<std::unique_ptr<Actor>> make_actor(const Drive& drive, Core& core);
Result<std::unique_ptr<Actor>> make_actor(const Person& person, Core& core);
Result<std::unique_ptr<Actor>> make_actor(const SnowChange& change, Core& core);
Result<std::unique_ptr<Actor>> make_actor(const Detonation& detonation, Core& core);
Result<std::unique_ptr<Actor>> make_actor(const Order& order, Core& core);
Result<std::unique_ptr<Actor>> make_actor(const WrittenFeature& written, Core& core);
Result<std::unique_ptr<Actor>> make_actor(const Removal& removal, Core& core);

}  // namespace dtc::scenario
