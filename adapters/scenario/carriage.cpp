#include "adapters/scenario/carriage.hpp"

namespace dtc::scenario {

void draw_body(const VehicleModel& model, std::span<const BodyPart> parts, const Carriage& carriage,
               Scenery& scenery) {
  const Basis units{carriage.axes.x * model.tracks->length, carriage.axes.y * model.gauge,
                    carriage.axes.z * model.gauge};
  for (const BodyPart& part : parts)
    scenery.blocks.push_back({carriage.origin, units, part.box, part.colour});
}

void draw_beam(const Vec3& from, const Vec3& to, const Vec3& across, double thickness, Colour colour,
               Scenery& scenery) {
  const double half = thickness / 2;
  const Basis axes{to - from, across, normalized(cross(to - from, across))};
  scenery.blocks.push_back({from, axes, {{0, -half, -half}, {1, half, half}}, colour});
}

}  // namespace dtc::scenario
