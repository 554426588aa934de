#include "adapters/bullet/body.hpp"

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <algorithm>

#include "adapters/bullet/implicit_step.hpp"

namespace dtc::bullet {
namespace {

/// The forces of joints and collisions are averaged over this many seconds.
constexpr double joint_memory = 0.25;

Spatial velocity_of(const btRigidBody& body) {
  return {body.getLinearVelocity(), body.getAngularVelocity()};
}

Spatial add_scaled(const Spatial& a, const Spatial& b, double scale) {
  return {a.linear + b.linear * scale, a.angular + b.angular * scale};
}

}  // namespace

Status Body::give_poses(Core& core, double step) {
  posed_ = false;
  for (Part& part : parts_) {
    const Pose pose = part.follow(rigid_->getCenterOfMassTransform(), velocity_of(*rigid_), step);
    if (Status status = core.set_pose(part.id(), pose); !status) {
      expected_.reset();
      return status;
    }
  }
  posed_ = true;
  return {};
}

/// What gravity and the host's own forces will add to the velocity.
Spatial Body::applied_drift(double step) const {
  return {rigid_->getTotalForce() * (rigid_->getInvMass() * step),
          rigid_->getInvInertiaTensorWorld() * rigid_->getTotalTorque() * step};
}

/// Bullet solves its joints after us. Without their forces, the step would expect a loaded body to spring up.
void Body::observe_joints(double step) {
  if (!expected_ || rigid_->isStaticOrKinematicObject()) {
    from_joints_ = {};
    return;
  }
  const Spatial surprise = add_scaled(add_scaled(velocity_of(*rigid_), *expected_, -1), from_joints_, -step);
  from_joints_ = add_scaled(from_joints_, surprise, 1 / std::max(joint_memory, step));
}

Status Body::take_reactions(const Core& core, double step) {
  if (!posed_) return {};
  observe_joints(step);
  expected_.reset();
  footings_.clear();
  bool pending = false;
  for (Part& part : parts_) {
    const Result<Reaction> reaction = core.reaction(part.id());
    if (!reaction) return reaction.status();
    pending = pending || reaction->contact == Contact::pending;
    footings_.push_back(part.footing(*reaction));
  }
  const Spatial drift = applied_drift(step);
  if (pending) {
    // It coasts until its ground arrives, and so does not fall through that.
    rigid_->setLinearVelocity(rigid_->getLinearVelocity() - drift.linear);
    return {};
  }

  const btVector3& free_to_turn = rigid_->getAngularFactor();
  const FreeBody free{rigid_->getLinearFactor() * rigid_->getInvMass(),
                      rigid_->getInvInertiaTensorWorld().scaled(free_to_turn).transpose(),
                      add_scaled(drift, from_joints_, step)};
  const Spatial impulse = implicit_step(free, footings_, step);
  // An impulse, because Bullet keeps a force for all the substeps of a frame.
  rigid_->applyCentralImpulse(impulse.linear);
  rigid_->applyTorqueImpulse(impulse.angular);
  for (std::size_t i = 0; i < parts_.size(); ++i) parts_[i].speed_up(footings_[i].speed_change);
  expected_ = add_scaled(velocity_of(*rigid_), drift, 1);
  return {};
}

}  // namespace dtc::bullet
