#include "adapters/bullet/implicit_step.hpp"

#include <Eigen/Core>
#include <Eigen/LU>
#include <cmath>

namespace dtc::bullet {
namespace {

using Vector6 = Eigen::Matrix<double, 6, 1>;
using Matrix6 = Eigen::Matrix<double, 6, 6>;

constexpr int max_iterations = 40;

Vector6 join(const btVector3& a, const btVector3& b) {
  return {a.x(), a.y(), a.z(), b.x(), b.y(), b.z()};
}

Spatial split(const Vector6& v) {
  return {{v[0], v[1], v[2]}, {v[3], v[4], v[5]}};
}

/// A footing's forces, as linear functions of the body's change of velocity `x` and the rotor's `u`: `force -
/// drag x - coupling u` on the body, and `load - coupling . x - rotor_drag u` on the rotor, inertia included.
struct Linear {
  Vector6 force = Vector6::Zero();
  Matrix6 drag = Matrix6::Zero();
  Vector6 coupling = Vector6::Zero();
  double load = 0;
  double rotor_drag = 0;
};

Linear linearize(const Footing& footing, const Spatial& estimate, double step) {
  const Rotor& rotor = footing.rotor;
  Linear linear{.force = join(footing.reaction.linear, footing.reaction.angular),
                .load = rotor.load,
                .rotor_drag = rotor.mass / step};
  for (const Spot& spot : spots_of(footing)) {
    const Response response = respond(footing, spot, estimate, step);
    const auto on_body = [&](const btVector3& force) { return join(force, spot.arm.cross(force)); };
    linear.force += on_body(response.steady);
    for (int i = 0; i < 3; ++i) {
      const btVector3& axis = btMatrix3x3::getIdentity()[i];
      linear.drag.col(i) += on_body(response.drag(axis));
      linear.drag.col(i + 3) += on_body(response.drag(axis.cross(spot.arm)));
    }
    linear.coupling += on_body(response.drag(rotor.tread));
    linear.load += response.steady.dot(rotor.tread);
    linear.rotor_drag += response.drag(rotor.tread).dot(rotor.tread);
  }
  return linear;
}

/// Finds what the rotor does if the body's velocity changes by `change`.
void turn_rotor(Footing& footing, const Linear& linear, const Vector6& change) {
  const Rotor& rotor = footing.rotor;
  if (rotor.mass <= 0) return;
  const double load = linear.load - linear.coupling.dot(change);
  const double needed = (rotor.target - rotor.speed) * linear.rotor_drag - load;
  const int straining = needed > 0 ? 1 : -1;
  footing.straining = std::abs(needed) < rotor.strength ? 0 : straining;
  footing.speed_change = footing.straining == 0 ? rotor.target - rotor.speed
                                                : (load + straining * rotor.strength) / linear.rotor_drag;
}

/// Leaves `force` and `drag` with the rotor's part in them.
void eliminate_rotor(const Footing& footing, Linear& linear) {
  if (footing.straining == 0) {
    linear.force -= linear.coupling * footing.speed_change;
    return;
  }
  const Vector6 share = linear.coupling / linear.rotor_drag;
  linear.force -= share * (linear.load + footing.straining * footing.rotor.strength);
  linear.drag -= share * linear.coupling.transpose();
}

Matrix6 inverse_mass_matrix(const FreeBody& body) {
  Matrix6 matrix = Matrix6::Zero();
  for (int i = 0; i < 3; ++i) {
    matrix(i, i) = body.inverse_mass[i];
    for (int j = 0; j < 3; ++j) matrix(i + 3, j + 3) = body.inverse_inertia[i][j];
  }
  return matrix;
}

}  // namespace

Spatial implicit_step(const FreeBody& body, std::span<Footing> footings, double step) {
  const Matrix6 mobility = inverse_mass_matrix(body) * step;
  const Vector6 drift = join(body.drift.linear, body.drift.angular);
  for (Footing& footing : footings) begin_step(footing, body.inverse_mass, step);
  Vector6 change = Vector6::Zero();
  Vector6 force = Vector6::Zero();
  for (int iteration = 0; iteration < max_iterations; ++iteration) {
    Linear sum;
    double unsettled = 0;
    for (Footing& footing : footings) {
      mark_rebounds(footing, split(change));
      Linear linear = linearize(footing, split(change), step);
      const double before = footing.speed_change;
      turn_rotor(footing, linear, change);
      unsettled += std::abs(footing.speed_change - before);
      eliminate_rotor(footing, linear);
      sum.force += linear.force;
      sum.drag += linear.drag;
    }
    // (M + dt D) dv = dt F, times the inverse of M, since a body may be fixed along some axes or all.
    const Matrix6 system = Matrix6::Identity() + mobility * sum.drag;
    const Vector6 next = system.partialPivLu().solve(drift + mobility * sum.force);
    unsettled += (next - change).lpNorm<1>();
    change = next;
    force = sum.force - sum.drag * change;
    if (iteration > 0 && unsettled <= 1e-12 + 1e-4 * change.lpNorm<1>()) break;
  }
  return split(force * step);
}

}  // namespace dtc::bullet
