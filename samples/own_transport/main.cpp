// Two vehicles drive side by side while the stand-in RTI loses 30 % of their interactions. Then two more
// federates join, of which one wants only a part of the ground. Exits with 0 if all end with what they
// should.
#include <cstdio>
#include <stdexcept>

#include "federate.hpp"

namespace {

constexpr double step = 0.02;

void must(const dtc::Status& status) {
  if (!status) throw std::runtime_error(status.error().message);
}

template <class T>
T must(dtc::Result<T> result) {
  must(result.status());
  return *std::move(result);
}

struct Simulator {
  Simulator(rti::Federation& federation, const dtc::Box2& area) : federate(federation, core) {
    must(federate.join(area));
  }

  double rut(double x, double y) const { return -must(core.sample({x, y})).change; }

  dtc::Core core = must(dtc::create_core(federation_settings()));
  Federate federate;
};

void frame(rti::Federation& federation, std::deque<Simulator>& simulators) {
  for (Simulator& simulator : simulators) must(simulator.core.update(step));
  federation.advance(step);
}

void drive(rti::Federation& federation, std::deque<Simulator>& simulators) {
  std::vector<dtc::ModifierId> wheels;
  for (Simulator& simulator : simulators) {
    wheels.push_back(
        must(simulator.core.add_modifier(dtc::Wheel{.radius = 0.5, .width = 0.3}, dtc::Coupling::by_load)));
  }
  while (federation.time() < 20) {
    for (std::size_t i = 0; i < wheels.size(); ++i) {
      const dtc::Vec3 place{2 * federation.time(), 2.0 + static_cast<double>(i), 0};
      must(simulators[i].core.set_pose(wheels[i], {.position = place, .velocity = {2, 0, 0}, .load = 5000}));
    }
    frame(federation, simulators);
  }
  for (std::size_t i = 0; i < wheels.size(); ++i) must(simulators[i].core.remove_modifier(wheels[i]));
}

/// The first three hold the same two ruts, and the last holds them in its area alone.
bool in_step(const std::deque<Simulator>& all) {
  const std::string digest = must(all[0].core.digest());
  if (must(all[1].core.digest()) != digest || must(all[2].core.digest()) != digest) return false;
  for (const double y : {2.0, 3.0}) {
    for (int x = 1; x < 39; ++x) {
      const double depth = all[0].rut(x, y);
      if (depth < 0.02 || all[3].rut(x, y) != (x > 25.6 ? depth : 0)) return false;
    }
  }
  return true;
}

}  // namespace

int main() try {
  rti::Federation federation(0.3);
  std::deque<Simulator> simulators;
  for (int i = 0; i < 2; ++i) simulators.emplace_back(federation, dtc::everywhere);
  drive(federation, simulators);

  simulators.emplace_back(federation, dtc::everywhere);
  simulators.emplace_back(federation, dtc::Box2{{30, 1}, {45, 5}});
  const double joined = federation.time();
  while (!in_step(simulators)) {
    if (federation.time() > joined + 300) throw std::runtime_error("the federates' ground differs");
    frame(federation, simulators);
  }
  std::printf("%u interactions lost; all in step %.1f s after the late join\n", federation.lost(),
              federation.time() - joined);
} catch (const std::exception& exception) {
  std::puts(exception.what());
  return 1;
}
