// A ball sleeps on a Bullet height field, until a shell digs a crater beside it.
#include <cstdio>

#include <dtc/bullet/height_field.hpp>

#include "samples/bullet/world.hpp"

namespace sample {
namespace {

void drop_ball() {
  World world({.strata = {{"sandy-loam"}}}, 120);
  dtc::Core& core = world.core();
  const dtc::HeightLattice lattice{.origin = {-16, -16}, .step = {0.25, 0.25}, .columns = 129, .rows = 129};
  dtc::bullet::HeightField field = sure(dtc::bullet::HeightField::create(core, world.dynamics(), lattice));

  btRigidBody& ball = world.add_ball(20, 0.3, {0.6, 0, 0.5});
  ball.setDamping(0.3, 0.8);
  const auto report = [&](const char* when, int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      world.run(1.0 / 60);  // Updates the core too.
      sure(field.pick_up());
    }
    const btVector3& at = ball.getCenterOfMassPosition();
    std::printf("%-6s the ball is %s at %5.2f m, over ground at %5.2f m\n", when,
                ball.isActive() ? "awake" : "asleep", at.z(), sure(core.height({at.x(), at.y()})));
  };
  report("before", 300);
  sure(core.detonate({.at = {0, 0}, .tnt = 20}));
  report("after", 600);
}

}  // namespace
}  // namespace sample

int main() {
  try {
    sample::drop_ball();
  } catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
  }
}
