#include "samples/bullet/world.hpp"

#include <cmath>

namespace sample {

World::World(const dtc::Settings& settings, double rate)
    : step_(1 / rate),
      core_(sure(dtc::create_core(settings))),
      coupler_(sure(dtc::bullet::Coupler::create(core_, dynamics_, settings.axes))) {
  dynamics_.setGravity({0, 0, -9.80665});
}

btRigidBody& World::add_box(double mass, const btVector3& size, const btTransform& place) {
  return add(mass, boxes_.emplace_back(size / 2), place);
}

btRigidBody& World::add_ball(double mass, double radius, const btVector3& place) {
  return add(mass, balls_.emplace_back(radius), btTransform(btQuaternion::getIdentity(), place));
}

btRigidBody& World::add(double mass, btCollisionShape& shape, const btTransform& place) {
  btVector3 inertia(0, 0, 0);
  shape.calculateLocalInertia(mass, inertia);
  btRigidBody& body = bodies_.emplace_back(mass, nullptr, &shape, inertia);
  body.setCenterOfMassTransform(place);
  dynamics_.addRigidBody(&body);
  return body;
}

void World::run(double seconds) {
  dynamics_.stepSimulation(seconds, static_cast<int>(std::ceil(seconds / step_)) + 1, step_);
  sure(coupler_.take_status());
}

}  // namespace sample
