// A truck and a dozer in Bullet, which only the soil holds up and drives.
#include <cstdio>

#include "samples/bullet/dozer.hpp"
#include "samples/bullet/truck.hpp"

namespace sample {
namespace {

constexpr double rate = 60;

void drive_truck(const char* soil) {
  std::printf("On %s:\n", soil);
  World world({.strata = {{soil}}}, rate);
  Truck truck(world, btTransform::getIdentity());
  const auto report = [&](const char* what, double seconds) {
    world.run(seconds);
    const dtc::Reaction front = sure(world.core().reaction(truck.wheels[0]));
    std::printf("truck %-8s at %5.1f m, %4.2f m/s, slip %5.2f, sinkage %3.0f mm\n", what,
                truck.body.getCenterOfMassPosition().x(), truck.body.getLinearVelocity().length(), front.slip,
                front.sinkage * 1e3);
  };
  report("stands", 2);
  truck.drive({.speed = 3, .torque = 1800});
  report("drives", 8);
  truck.brake();
  report("brakes", 4);
  truck.drive({.speed = 8, .torque = 12'000});
  report("spins", 6);
}

void drive_dozer() {
  std::puts("On loam over clay:");
  World world({.strata = {{"sandy-loam", 0.2}, {"heavy-clay"}}}, rate);
  Dozer dozer(world, btTransform::getIdentity());
  const auto report = [&](const char* what, double seconds) {
    world.run(seconds);
    const dtc::Reaction blade = sure(world.core().reaction(dozer.blade));
    const btVector3 forward = dozer.body.getCenterOfMassTransform().getBasis().getColumn(0);
    std::printf("dozer %-8s heading %3.0f deg, %4.2f m/s, draught %3.0f kN, pile %4.0f kg\n", what,
                btDegrees(btAtan2(forward.y(), forward.x())), dozer.body.getLinearVelocity().length(),
                blade.resistance / 1e3, blade.carried);
  };
  report("stands", 1);
  dozer.drive(0.4, 1.2);
  report("turns", 5);
  dozer.drive(1, 1);
  report("drives", 4);
  dozer.set_blade(0);
  report("pushes", 6);
  dozer.set_blade(-0.5);
  report("digs in", 8);
}

}  // namespace
}  // namespace sample

int main() {
  try {
    sample::drive_truck("dry-sand");
    sample::drive_truck("wet-hanamoto-loam");
    sample::drive_dozer();
  } catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
  }
}
