#include "adapters/bullet/footing.hpp"

#include <algorithm>

namespace dtc::bullet {
namespace {

/// Shear is foreseen at least this far, in s. That damps it alike at all rates: the soil's own hysteresis
/// vanishes with the amplitude, and would leave a parked vehicle ringing.
constexpr double shear_relaxation = 1.0 / 60;

btVector3 along_ground(const btVector3& v, const btVector3& normal) {
  return v - normal * v.dot(normal);
}

btVector3 velocity_change(const Footing& footing, const Spot& spot, const Spatial& change) {
  return change.linear + change.angular.cross(spot.arm) + footing.rotor.tread * footing.speed_change;
}

/// What a spot's pressure would gain in a step, if the ground were elastic.
double elastic_trend(const Footing& footing, const Spot& spot, double step) {
  return -footing.stiffness * step * spot.velocity.dot(footing.normal);
}

/// From 0 for ground that yields to 1 for ground that springs back, or that has only just been hit.
double elasticity(const Footing& footing, double step) {
  double seen = 0;
  double expected = 0;
  for (const Spot& spot : spots_of(footing)) {
    const double elastic = elastic_trend(footing, spot, step);
    seen += spot.trend.dot(footing.normal) * elastic;
    expected += elastic * elastic;
  }
  return footing.landing || expected <= 0 ? 1 : std::clamp(seen / expected, 0.0, 1.0);
}

/// A contact that is too stiff for the step is found a whole step deep. Pushed out again in one, the body
/// would hop for ever, so that takes up to four.
double foresight(const Footing& footing, const btVector3& inverse_mass, double step) {
  const double ratio = footing.stiffness * static_cast<double>(footing.spot_count) * step * step *
                       inverse_mass.dot(footing.normal * footing.normal);
  return 1 + 3 * ratio * ratio / (1 + ratio * ratio);
}

/// The stiffness is the elastic one. Soil that yields, or that a wheel rolls on to, gives far less, so the
/// force is expected to go on changing only as fast as it just did. More stiffness than that would act as a
/// false inertia, and drive the shape too deep.
void add_pressure(const Footing& footing, const Spot& spot, const btVector3& estimate, double step,
                  Response& response) {
  const double elastic = elastic_trend(footing, spot, step);
  const double trend =
      std::clamp(spot.trend.dot(footing.normal), std::min(elastic, 0.0), std::max(elastic, 0.0));
  const double steps = 1 + (footing.foresight - 1) * footing.elasticity;
  const double rose = spot.velocity.dot(footing.normal);
  // A spot that rises may spring back at any time: over a quarter of the stiffness keeps that stable.
  double drag =
      footing.stiffness * step * steps * std::max(footing.elasticity, rose > 0 ? 0.3 : 0) + footing.damping;

  // Each law below is a line through what a spot that stood still would gain, so none can add energy.
  double if_still = trend * steps + drag * rose;
  if (spot.rebounds) drag = footing.stiffness * step * footing.foresight + footing.damping;
  const double pressure = std::max(spot.force.dot(footing.normal), 0.0);
  const double rises = rose + estimate.dot(footing.normal);
  if (pressure + if_still < drag * rises) {  // The ground cannot pull.
    if_still = std::max(if_still, -pressure);
    drag = rises > 0 ? (pressure + if_still) / rises : 0;
  }
  response.steady += footing.normal * (if_still - drag * rose);
  response.normal_drag = drag;
}

/// Shear follows a backward Euler step of Dahl's law, which is elastic at rest and never exceeds the grip. It
/// is linear once the speed of sliding is taken from the last estimate.
void add_shear(const Footing& footing, const Spot& spot, const btVector3& estimate, double step,
               Response& response) {
  const double horizon = std::max(step, shear_relaxation);
  const double drag = footing.shear_stiffness * horizon;
  const btVector3 shear = along_ground(spot.force, footing.normal);
  const double grip = std::max(footing.grip, shear.length());
  if (drag <= 0 || grip <= 0) return;
  const btVector3 sliding = along_ground(spot.velocity, footing.normal);
  const auto sticking = [&](const btVector3& velocity) { return grip / (grip + drag * velocity.length()); };
  const auto growth = [&](double stuck) { return (shear - sliding * drag) * stuck - shear; };

  // Fresh soil keeps a rolling contact's shear from growing as that law says: again the trend tells.
  const btVector3 unrenewed = growth(sticking(sliding));
  const double size = unrenewed.length2();
  const double seen = size > 0 ? std::clamp(spot.trend.dot(unrenewed) * horizon / step / size, 0.0, 1.0) : 1;
  const double stuck = sticking(sliding + along_ground(estimate, footing.normal));
  response.steady += growth(stuck) - unrenewed * (1 - seen);
  response.shear_drag = drag * stuck;
}

}  // namespace

void begin_step(Footing& footing, const btVector3& inverse_mass, double step) {
  footing.elasticity = elasticity(footing, step);
  footing.foresight = foresight(footing, inverse_mass, step);
}

Response respond(const Footing& footing, const Spot& spot, const Spatial& estimate, double step) {
  const btVector3 change = velocity_change(footing, spot, estimate);
  Response response{footing.normal};
  add_pressure(footing, spot, change, step, response);
  add_shear(footing, spot, change, step, response);
  return response;
}

void mark_rebounds(Footing& footing, const Spatial& estimate) {
  for (Spot& spot : std::span(footing.spots).first(footing.spot_count)) {
    const double rose = spot.velocity.dot(footing.normal);
    if (rose <= 0 && rose + velocity_change(footing, spot, estimate).dot(footing.normal) > 0)
      spot.rebounds = true;
  }
}

}  // namespace dtc::bullet
