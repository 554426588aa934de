// Shapes with no springs of their own are the hardest on the implicit step.

#include "tests/adapters/bullet/trials.hpp"

namespace dtc::test {
namespace {

using sample::World;

const btTransform origin = btTransform::getIdentity();

TEST_CASE("a block parks on a rigid track, foot or mesh") {
  const MeshShape sole{{{-1, -0.6, 0}, {1, -0.6, 0}, {1, 0.6, 0}, {-1, 0.6, 0}}, {{0, 1, 2}, {0, 2, 3}}};
  for (const Shape& shape : {Shape{Track{2, 1.2}}, Shape{Foot{2, 1.2}}, Shape{sole}}) {
    for (const std::string soil : {"dry-sand", "pavement"}) {
      for (const double rate : rates) {
        INFO("shape ", shape.index(), " on ", soil, " at ", rate, " Hz");
        World world({.strata = {{soil}}}, rate);
        const btTransform place = on_slope(world, 15, 30);
        btRigidBody& block =
            world.add_box(4000, {2, 1.2, 0.8}, btTransform(place.getBasis(), place({0, 0, 0.45})));
        const ModifierId id = must(world.coupler().attach(block, shape, {{0, 0, -0.4}}));
        if (std::holds_alternative<Track>(shape)) must(world.coupler().drive(id, {.torque = 1e5}));
        world.run(5);
        const Unrest unrest = watch(world, block, 5, rate);
        CHECK(unrest.drift < 1e-4);
        CHECK(unrest.peak_speed < 1e-3);
        CHECK(must(world.core().reaction(id)).force.z == within_percent(4000 * g, 0.01));
      }
    }
  }
}

TEST_CASE("a block that is dropped on sand sinks until Bekker's work has used up its energy") {
  constexpr double mass = 4000;
  constexpr double drop = 0.2;
  constexpr Foot foot{2, 1.2};
  const double modulus = (990 / foot.width + 1'528'430) * foot.length * foot.width;
  double depth = 0;
  for (int i = 0; i < 50; ++i) depth = std::pow(mass * g * (drop + depth) * 2.1 / modulus, 1 / 2.1);
  for (const double rate : rates) {
    CAPTURE(rate);
    World world({.strata = {{"dry-sand"}}}, rate);
    btRigidBody& block =
        world.add_box(mass, {2, 1.2, 0.8}, btTransform(origin.getBasis(), {0, 0, 0.4 + drop}));
    const ModifierId id = must(world.coupler().attach(block, foot, {{0, 0, -0.4}}));
    world.run(2);
    const double sinkage = must(world.core().reaction(id)).sinkage;
    // At 60 Hz the impact is over in four steps, and an implicit step loses energy.
    CHECK(sinkage == within_percent(depth, rate > 100 ? 10 : 20));
    MESSAGE(rate, " Hz: sunk ", sinkage, " m, against ", depth, " m");
  }
}

/// Drops a tilted slab, on one broad foot or on four braked wheels.
void check_landing(const std::string& soil, bool wheeled, double rate) {
  INFO(soil, std::string(wheeled ? ", on wheels" : ", on a foot"), " at ", rate, " Hz");
  constexpr double height = 1.5;
  World world({.strata = {{soil}}}, rate);
  btRigidBody& slab =
      world.add_box(2000, {3, 2, 0.5}, btTransform(btQuaternion({1, 2, 0}, 0.2), {0, 0, height}));
  if (!wheeled) must(world.coupler().attach(slab, Foot{3, 2}, {{0, 0, -0.25}}));
  for (int i = 0; wheeled && i < 4; ++i) {
    const Vec3 corner{i < 2 ? 1.5 : -1.5, i % 2 == 0 ? 1.0 : -1.0, 0};
    must(world.coupler().drive(must(world.coupler().attach(slab, Wheel{}, {corner})), {.torque = 1e4}));
  }
  double most_energy = 0;  // Per weight.
  for (int i = 0; i < 15 * rate; ++i) {
    world.run(1 / rate);
    most_energy = std::max(most_energy,
                           slab.getCenterOfMassPosition().z() + slab.getLinearVelocity().length2() / (2 * g));
  }
  CHECK(most_energy <= height);
  // With no springs, it goes on wobbling a little between the uneven dents that it made.
  CHECK(watch(world, slab, 10, rate).drift < 2e-3);
}

TEST_CASE("a body that lands hard and askew gains no energy, and stays where it ends up") {
  for (const char* soil :
       {"dry-sand", "sandy-loam", "heavy-clay", "wet-lean-clay", "snow", "gravel", "rock"}) {
    for (const double rate : rates) {
      check_landing(soil, false, rate);
      check_landing(soil, true, rate);
    }
  }
}

}  // namespace
}  // namespace dtc::test
