#include "adapters/scenario/driver.hpp"

#include <algorithm>
#include <utility>

#include "services/base/vector_math.hpp"

namespace dtc::scenario {

Driver::Driver(const Drive& drive)
    : drive_(drive), journey_{.actor = drive.role.name, .at = drive.path.front()}, speed_(drive.speed) {}

double Driver::feel_ground(Vec2 forward, const Core& core, std::span<const ModifierId> gear) {
  const double load = drive_.model.mass * gravity / static_cast<double>(gear.size());
  double surplus = 0;
  for (const ModifierId id : gear) {
    const Result<Reaction> felt = core.reaction(id);
    if (!felt || felt->contact != Contact::touching) continue;
    surplus += felt->traction - felt->resistance + load * dot(plan(felt->normal), forward);
    journey_.sinkage = std::max(journey_.sinkage, felt->sinkage);
  }
  return surplus;
}

void Driver::drive(Chassis& chassis, double time, const Core& core, std::span<const ModifierId> gear) {
  const double step = time - std::exchange(time_, time);
  const double surplus = feel_ground(chassis.forward(), core, gear);
  if (drive_.can_bog && !journey_.bogged && !journey_.arrived && time > drive_.time) {
    speed_ = std::clamp(speed_ + surplus / drive_.model.mass * step, 0.0, drive_.speed);
    lost_time_ += step * (1 - speed_ / drive_.speed);
    if (speed_ == 0) journey_.bogged = time;
  }
  if (!journey_.bogged) driven_time_ = std::max(time - drive_.time - lost_time_, 0.0);
  chassis.drive_to(drive_.speed * driven_time_);
  const Vec2 from = std::exchange(journey_.at, chassis.place_of({}));
  journey_.velocity = step > 0 ? (journey_.at - from) * (1 / step) : Vec2{};
  journey_.distance = chassis.distance();
  journey_.arrived = chassis.distance() >= chassis.route().length();
}

Journey Driver::journey() const {
  Journey journey = journey_;
  journey.drive = &drive_;
  return journey;
}

}  // namespace dtc::scenario
