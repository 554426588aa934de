#include "samples/bullet/dozer.hpp"

namespace sample {
namespace {

constexpr dtc::bullet::Gear final_drive{.inertia = 150, .sprocket_radius = 0.4};
constexpr double sprocket_torque = 60'000;

dtc::bullet::Mount blade_mount(double above) {
  return {{Dozer::reach, 0, above - Dozer::height}};
}

}  // namespace

Dozer::Dozer(World& world, const btTransform& place)
    : body(world.add_box(mass, {4.2, 2.5, 1.8}, btTransform(place.getBasis(), place({0, 0, height})))),
      tracks{sure(world.coupler().attach(body, track, {{0, gauge / 2, -height}}, final_drive)),
             sure(world.coupler().attach(body, track, {{0, -gauge / 2, -height}}, final_drive))},
      blade(sure(world.coupler().attach(body, mouldboard, blade_mount(0.6)))),
      coupler_(world.coupler()) {
  drive(0, 0);
}

void Dozer::drive(double left, double right) {
  sure(coupler_.drive(tracks[0], {left, sprocket_torque}));
  sure(coupler_.drive(tracks[1], {right, sprocket_torque}));
}

void Dozer::set_blade(double above) {
  sure(coupler_.move(blade, blade_mount(above), 1));
}

}  // namespace sample
