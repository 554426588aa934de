#include "drive.hpp"

#include <chrono>
#include <cmath>
#include <iostream>
#include <thread>

#include <dtc/core_environment.hpp>
#include <dtc/exceptions.hpp>

#include "truck.hpp"

using dtc::or_throw;

dtc::Settings settings_for(const dtc::gdal::RasterTerrain& terrain) {
  return {.terrain_name = terrain.name,
          .strata = {{"sandy-loam"}},
          .axes = {.east = dtc::Axis::x, .north = dtc::Axis::minus_z, .up = dtc::Axis::y}};
}

void set_up(dtc::Core& core, const dtc::gdal::RasterTerrain& terrain) {
  const dtc::Log log([](dtc::Severity, std::string_view message) { std::cerr << message << '\n'; });
  or_throw(core.set_command(log));
  or_throw(core.set_command(terrain.heights));
}

namespace {

constexpr int rate = 250;  // Hz
constexpr double step = 1.0 / rate;

using Wheels = std::array<dtc::ModifierId, Truck::wheels>;

Wheels add_wheels(dtc::Core& core) {
  const dtc::Wheel wheel{.radius = Truck::radius, .width = 0.3, .tyre_stiffness = 2.5e5, .tyre_damping = 6e3};
  Wheels wheels;
  for (dtc::ModifierId& id : wheels) id = or_throw(core.add_modifier(wheel, dtc::Coupling::by_pose));
  return wheels;
}

void run_frame(dtc::Core& core, const Wheels& wheels, Truck& truck) {
  for (std::size_t i = 0; i < wheels.size(); ++i) or_throw(core.set_pose(wheels[i], truck.wheel_pose(i)));
  (void)core.update(step);  // An error stops only its own part of the frame, and the log has heard it.
  for (std::size_t i = 0; i < wheels.size(); ++i) truck.push(i, or_throw(core.reaction(wheels[i])));
  truck.advance(step);
}

void rain_for_an_hour(dtc::Environment& environment) {
  or_throw(environment.send(dtc::UniformWeather{{.rain = 20}}));
  or_throw(environment.pass_time(3600));
}

}  // namespace

void drive(dtc::Core& core) {
  const Wheels wheels = add_wheels(core);
  Truck truck(or_throw(core.height({0, 0})));
  dtc::Environment environment = or_throw(dtc::connect_environment(core));
  const dtc::Vec2 target{8, -5};  // Its y is the host's z.
  std::cout << "found a crater of " << std::abs(or_throw(core.sample(target)).change) << " m" << std::endl;

  const auto start = std::chrono::steady_clock::now();
  for (int frame = 0; frame < 6 * rate; ++frame) {
    if (frame == rate) or_throw(core.detonate({.at = target, .tnt = 20}));
    if (frame == 3 * rate) rain_for_an_hour(environment);
    run_frame(core, wheels, truck);
    if (frame % 10 == 0) or_throw(environment.update());
    std::this_thread::sleep_until(start + std::chrono::duration<double>(frame * step));
  }
  or_throw(core.flush());

  const dtc::Vec3 end = truck.position();
  std::cout << "drove " << end.x << " m, and stands at " << end.y << " m\n"
            << "left a crater of " << -or_throw(core.sample(target)).change << " m\n"
            << "digest " << or_throw(core.digest()) << '\n';
}
