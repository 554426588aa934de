#pragma once

#include <btBulletDynamicsCommon.h>

#include <dtc/bullet/coupler.hpp>

#include "adapters/viewer/talk/reports.hpp"
#include "adapters/viewer/talk/requests.hpp"

namespace dtc::viewer {

/// A vehicle that a page drives: one rigid body, which only the soil's forces hold up and move.
class Machine {
 public:
  /// The core, the world and the coupler outlive it.
  Machine(const scenario::VehicleModel& model, Core& core, btDynamicsWorld& world, bullet::Coupler& coupler);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;
  ~Machine();

  /// Once, before all else.
  Status assemble();
  /// Upright and still, on the ground or its snow. It fails where there is none.
  Status place(Vec2 at, double heading);
  Vec2 place() const;
  double heading() const;
  void set_controls(const Controls& controls) { controls_ = controls; }

  Status before_step(double step);
  /// Takes it back from what is in its way.
  Status after_step(double step);
  /// Without its id and model.
  Likeness likeness() const;

 private:
  struct Gear {
    ModifierId id;
    Vec3 mount;  ///< From the centre of mass.
    bool steers = false;
  };

  Status work_blade(double step);
  Result<bool> is_blocked(const btTransform& pose, double direction);
  double speed() const;
  /// Less at speed, or it would roll over.
  double wheel_angle() const;
  double blade_reach() const { return hull_.length / 2 + 0.4; }

  const scenario::VehicleModel& model_;
  Core& core_;
  btDynamicsWorld& world_;
  bullet::Coupler& coupler_;
  RammingHull hull_;
  double centre_height_;  // Of mass, above the ground, unloaded.
  btBoxShape shape_;
  btRigidBody body_;
  std::vector<Gear> gears_;  // Axle by axle, left before right.
  std::optional<ModifierId> blade_;

  Controls controls_;
  double wanted_speed_ = 0;
  double steer_ = 0;         // From -1 to 1.
  double grade_ = 0;         // m above the undisturbed ground at which the driver wants the edge,
  double relief_ = 0;        // and m by which it is lifted while its pile is too large.
  double blade_height_ = 0;  // Above the tracks.
  Vec2 travel_;
  btTransform last_pose_;
  bool was_clear_ = false;  // One that was put down in a wall may drive out of it.
  double blocked_for_ = 0;  // s
};

}  // namespace dtc::viewer
