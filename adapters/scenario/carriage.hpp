#pragma once

#include <span>

#include "adapters/scenario/scenery.hpp"
#include "adapters/scenario/vehicle_model.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::scenario {

/// A vehicle's body, as it rests on its tracks or wheels.
struct Carriage {
  Vec3 origin;  ///< On the ground between the tracks, or under the front axle.
  Basis axes;
};

/// Adds the parts to the scenery, at the model's size.
void draw_body(const VehicleModel& model, std::span<const BodyPart> parts, const Carriage& carriage,
               Scenery& scenery);

/// Adds a square beam. `across` is a unit vector that is not along it.
void draw_beam(const Vec3& from, const Vec3& to, const Vec3& across, double thickness, Colour colour,
               Scenery& scenery);

}  // namespace dtc::scenario
