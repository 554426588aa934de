#pragma once

#include <btBulletDynamicsCommon.h>

#include <list>
#include <stdexcept>

#include <dtc/bullet/coupler.hpp>
#include <dtc/dtc.hpp>

namespace sample {

/// This host turns errors into exceptions.
inline void sure(const dtc::Status& status) {
  if (!status) throw std::runtime_error(status.error().message);
}

template <class T>
T sure(dtc::Result<T> result) {
  sure(result.status());
  return *std::move(result);
}

/// A Bullet world with no collider for the ground: the core alone holds its bodies up.
class World {
 public:
  /// `rate` is Bullet's substeps in a second.
  World(const dtc::Settings& settings, double rate);

  dtc::Core& core() { return core_; }
  dtc::bullet::Coupler& coupler() { return coupler_; }
  btDynamicsWorld& dynamics() { return dynamics_; }

  btRigidBody& add_box(double mass, const btVector3& size, const btTransform& place);
  btRigidBody& add_ball(double mass, double radius, const btVector3& place);
  void run(double seconds);

 private:
  btRigidBody& add(double mass, btCollisionShape& shape, const btTransform& place);

  double step_;
  dtc::Core core_;
  std::list<btBoxShape> boxes_;
  std::list<btSphereShape> balls_;
  std::list<btRigidBody> bodies_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld dynamics_{&dispatcher_, &broadphase_, &solver_, &configuration_};
  dtc::bullet::Coupler coupler_;
};

}  // namespace sample
