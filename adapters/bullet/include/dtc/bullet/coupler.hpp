#pragma once

// Lets the ground carry and drive Bullet's rigid bodies. Everything here is in the Bullet world's axes and
// units, but for the shapes, which stay in SI units. See docs/bullet.md.

#include <memory>

#include <dtc/axes.hpp>
#include <dtc/core.hpp>

// NOLINTBEGIN(readability-identifier-naming): these are Bullet's names.
class btDynamicsWorld;
class btRigidBody;
// NOLINTEND(readability-identifier-naming)

namespace dtc::bullet {

/// Where a shape sits on its body, from the centre of mass and in the body's axes.
struct Mount {
  Vec3 position;
  Quaternion orientation;
};

/// What turns in a wheel or a track. Its mass counts as part of the body's.
struct Gear {
  double inertia = 10;           ///< Of a wheel about its axle, or of a belt as its sprocket feels it.
  double sprocket_radius = 0.5;  ///< Of a track.
};

/// A motor that uses up to `torque` to hold `speed`. With no speed it is a brake, with an infinite one it
/// gives a steady torque, and with no torque the wheel or track runs free.
struct Drive {
  double speed = 0;  ///< Of the rim or the belt, forward.
  double torque = 0;
  double steer = 0;  ///< Radians to the left.
};

/// Joins a core to Bullet bodies. The world and the bodies must outlive it. The core may be moved; once it is
/// destroyed, calls that need it fail with `stale_id`. The thread that steps the world makes all calls, and
/// none from a command of the core.
class Coupler {
 public:
  /// Takes the world's pre-tick callback and user info, so that each substep updates the core. `axes` must be
  /// the core's own `Settings::axes`.
  static Result<Coupler> create(Core& core, btDynamicsWorld& world, const Axes& axes = {});
  /// For a host that has a pre-tick callback of its own, and calls `tick` at the end of it.
  static Result<Coupler> create(Core& core, const Axes& axes = {});

  Coupler(Coupler&& other) noexcept;
  Coupler& operator=(Coupler&& other) noexcept;
  /// Removes its modifiers from the core, and its callback from the world.
  ~Coupler();

  /// Adds a modifier that follows the body and pushes on it. The body no longer goes to sleep.
  Result<ModifierId> attach(btRigidBody& body, const Shape& shape, const Mount& mount = {},
                            const Gear& gear = {});
  Status detach(ModifierId id);

  /// Only for a wheel or a track. It holds until the next call.
  Status drive(ModifierId id, const Drive& drive);
  /// Carries the shape steadily to another place on its body, as a blade's rams do.
  Status move(ModifierId id, const Mount& mount, double seconds = 0);
  /// The present speed of a wheel's rim or a track's belt.
  Result<double> speed(ModifierId id) const;

  /// Gives the core the poses, updates it, and applies the ground's impulses for the coming substep.
  Status tick(double step);
  /// The first error of the substeps since the last call: Bullet's callback cannot return one.
  Status take_status();

 private:
  struct State;
  explicit Coupler(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace dtc::bullet
