#include "adapters/scenario/driver.hpp"

#include <algorithm>
#include <utility>

#include "services/base/gravity.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::scenario {
namespace {

constexpr double belly_give = 0.1;  // m that a belly sinks before it bears all the weight: our estimate.

/// m under the axles or the hull, in the usual proportions.
double clearance_of(const VehicleModel& model) {
  return model.tracks ? 0.18 * model.gauge : 0.6 * model.wheel.radius;
}

}  // namespace

Driver::Driver(const Drive& drive)
    : drive_(drive), journey_{.actor = drive.role.name, .at = drive.path.front()}, speed_(drive.speed) {}

double Driver::feel_ground(Vec2 forward, const Core& core, std::span<const ModifierId> gear) {
  const VehicleModel& model = drive_.model;
  const double share = 1 / static_cast<double>(gear.size());
  double traction = 0;
  double resistance = 0;
  double rut = 0;  // m below the undisturbed soil, on average.
  for (const ModifierId id : gear) {
    const Result<Reaction> felt = core.reaction(id);
    if (!felt || felt->contact != Contact::touching) continue;
    if (!journey_.arrived) journey_.sinkage = std::max(journey_.sinkage, felt->sinkage);
    if (!drive_.can_bog) continue;
    traction += felt->traction;
    resistance += felt->resistance - share * model.mass * gravity * dot(plan(felt->normal), forward);
    if (const Result<GroundSample> under = core.sample(plan(felt->position)))
      rut -= share * std::min(under->change, 0.0);
  }
  // What the belly bears, the gear does not: that much of the soil's grip then holds the vehicle back.
  const double aground = std::clamp((rut - clearance_of(model)) / belly_give, 0.0, 1.0);
  return traction * (1 - 2 * aground) - resistance;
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
