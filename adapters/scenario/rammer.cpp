#include "adapters/scenario/rammer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace dtc::scenario {

namespace {

/// A track rises to its end wheels, about a quarter of its length beyond the ground that it covers.
double overhang_of(const VehicleModel& model) {
  return model.tracks ? 0.75 * model.tracks->length : 2 * model.wheel.radius;
}

}  // namespace

RammingHull hull_of(const VehicleModel& model) {
  double top = 1;  // In the units of `BodyPart`.
  for (const BodyPart& part : model.body) top = std::max(top, part.box.max.z);
  const double radius = model.wheel.radius;
  RammingHull hull;
  hull.length = 2 * overhang_of(model) + (model.tracks ? 0 : model.axles.back());
  hull.width = std::max(model.gauge + (model.tracks ? model.tracks->width : model.wheel.width),
                        model.blade ? model.blade->width : 0);
  hull.height = model.tracks ? top * model.gauge : (top + 1) * radius;
  hull.clearance = model.tracks ? 0.16 * model.gauge : 0.7 * radius;
  hull.mass = model.mass;
  return hull;
}

Rammer::Rammer(const VehicleModel& model, double lead) : hull_(hull_of(model)) {
  const double front = std::max(0.0, overhang_of(model) - lead);
  const double rear = -overhang_of(model) - (model.tracks ? lead : model.axles.back());
  middle_ = (front + rear) / 2;
  hull_.length = front - rear;
}

Status Rammer::follow(const Chassis& chassis, Core& core) {
  const double moved = chassis.distance() - struck_;
  const bool arrived = chassis.distance() == chassis.route().length();
  if (moved == 0 || (moved < hull_.length / 16 && !arrived)) return {};
  hull_.at = chassis.place_of({middle_, 0});
  hull_.travel = chassis.forward();
  FeatureId obstacle = 0;
  if (const Status status = core.ram({&hull_, 1}, {&obstacle, 1}); !status)
    return status.is(ErrorCode::pending) ? Status{} : status;
  struck_ = chassis.distance();
  if (obstacle != 0 && remark_.empty()) {
    remark_ = fmt::format("drives on at ({:.1f}, {:.1f}) through feature {}, which would have stopped it",
                          hull_.at.x, hull_.at.y, obstacle);
  }
  return {};
}

}  // namespace dtc::scenario
