#include "samples/bullet/truck.hpp"

namespace sample {

Truck::Truck(World& world, const btTransform& place, const dtc::Wheel& wheel)
    : body(world.add_box(mass, {5.5, 2.3, 1.2}, btTransform(place.getBasis(), place({0, 0, height})))),
      coupler_(world.coupler()) {
  for (std::size_t i = 0; i < wheels.size(); ++i) {
    const dtc::Vec3 axle{i < 2 ? wheelbase / 2 : -wheelbase / 2, i % 2 == 0 ? gauge / 2 : -gauge / 2,
                         wheel.radius - height};
    wheels[i] = sure(coupler_.attach(body, wheel, {axle}, {wheel_inertia}));
  }
  brake();
}

void Truck::drive(const dtc::bullet::Drive& drive) {
  for (std::size_t i = 0; i < wheels.size(); ++i)
    sure(coupler_.drive(wheels[i], {drive.speed, drive.torque, i < 2 ? drive.steer : 0}));
}

}  // namespace sample
