#include "adapters/scenario/boat.hpp"

#include <fmt/format.h>

#include <dtc/eigen.hpp>

#include "services/base/gravity.hpp"

namespace dtc::scenario {
namespace {

constexpr double keel_depth = 0.3;             // Below the centre of mass, as a share of the height.
constexpr double most_thrust = 0.5 * gravity;  // m/s2
constexpr double stopping_time = 8;            // s
constexpr double throttle_time = 0.7;          // s in which it makes up for a lack of speed.
constexpr double most_helm = 0.6;              // Radians off course that it answers to.
constexpr double longest_step = 0.1;           // s. The forces are stale after more.

Vec3 keel_at(const Voyage& voyage, double share_forward) {
  return {share_forward * voyage.length, 0, -keel_depth * voyage.height};
}

}  // namespace

Boat::Boat(const Voyage& voyage, HullShape shape, ModifierId hull, const Core& core, Sea& sea)
    : Actor(voyage.role),
      voyage_(voyage),
      shape_(std::move(shape)),
      hull_(hull),
      core_(core),
      sea_(sea),
      route_(voyage.path, 3 * voyage.length) {}

Result<std::unique_ptr<Boat>> Boat::launch(const Voyage& voyage, std::uint64_t wake_id, const Core& core,
                                           Sea& sea) {
  Result<HullShape> shape = boat_hull(voyage.length, voyage.beam, voyage.height);
  if (!shape) return shape.error();
  shape->wake_id = wake_id;
  for (Vec3& vertex : shape->vertices) vertex.z += (0.5 - keel_depth) * voyage.height;
  const Result<ModifierId> hull = sea.add_hull(*shape);
  if (!hull) return hull.error();
  return std::unique_ptr<Boat>(new Boat(voyage, *std::move(shape), *hull, core, sea));
}

bool Boat::has_arrived() const {
  return route_.length() > 0 && route_.length() - distance_ < std::min(voyage_.length, route_.length()) / 4;
}

Status Boat::put_on_water(double time) {
  const Vec2 at = route_.at(0);
  double surface = 0;
  if (Status found = sea_.heights({&at, 1}, {&surface, 1}); !found) return found;
  // Near enough for a start: the skeg and the V, and upright sides with a pointed bow.
  const double draught =
      0.2 * voyage_.height + voyage_.mass / (0.8 * sea_water_density * voyage_.length * voyage_.beam);
  const Vec2 ahead = route_.first_direction();
  pose_ = {with_z(at, surface - draught + keel_depth * voyage_.height),
           from_yaw(std::atan2(ahead.y, ahead.x)),
           with_z(ahead * (time >= voyage_.time ? voyage_.speed : 0), 0)};
  return {};
}

Boat::Helm Boat::steer(double time, double step) {
  if (route_.length() == 0 || reaction_.contact != Contact::touching) return {};
  const Vec2 at = plan(pose_.position);
  const Vec2 velocity = plan(pose_.velocity);
  const Vec2 ahead = plan(basis_of(pose_.orientation).x);
  const Vec2 abeam = route_.at(distance_);
  const Vec2 along = route_.at(distance_ + 0.1) - route_.at(distance_ - 0.1);
  // rad/s, critically damped. A longer boat answers more slowly.
  const double rate = 1.5 * std::sqrt(gravity / voyage_.length);
  Vec2 thrust;
  Vec2 course = along;
  if (time < voyage_.time || has_arrived()) {
    // It keeps its station.
    if (has_arrived()) distance_ = route_.length();
    thrust = ((route_.at(distance_) - at) * (rate / 3) - velocity * 2) * (rate / 3);
  } else {
    if (length(along) > 0)
      distance_ =
          std::min(distance_ + std::max(dot(at - abeam, along) / length(along), 0.0), route_.length());
    const double braking = voyage_.speed / stopping_time;
    const double wanted = std::min(voyage_.speed, std::sqrt(2 * braking * (route_.length() - distance_)));
    const double lack = (wanted - dot(velocity, ahead)) / throttle_time;
    throttle_ = std::clamp(throttle_ + lack * step / (3 * throttle_time), -most_thrust, most_thrust);
    thrust = ahead * (throttle_ + lack);
    course = route_.at(distance_ + std::max(1.5 * voyage_.length, 2 * voyage_.speed)) - at;
  }
  const double off = std::clamp(std::atan2(cross(ahead, course), dot(ahead, course)), -most_helm, most_helm);
  return {thrust * (most_thrust / std::max(length(thrust), most_thrust)),
          rate * (rate * off - 2 * pose_.angular_velocity.z)};
}

void Boat::move(double step, const Helm& helm) {
  const double mass = voyage_.mass;
  const Eigen::Quaterniond orientation = to_eigen(pose_.orientation);
  // The usual radii of gyration of a ship.
  const Eigen::Vector3d inertia =
      mass * Eigen::Vector3d(0.38 * voyage_.beam, 0.25 * voyage_.length, 0.25 * voyage_.length).cwiseAbs2();
  const Vec3 turning =
      from_eigen(orientation * (orientation.conjugate() * to_eigen(reaction_.moment)).cwiseQuotient(inertia));
  // An implicit step in heave, roll and pitch, which are stiff for a light boat.
  const double eased = step / (1 + step * (reaction_.damping + step * reaction_.stiffness) / mass);
  const Vec2 pushed = plan(reaction_.force) * (1 / mass) + helm.thrust;
  pose_.velocity = pose_.velocity + with_z(pushed * step, (reaction_.force.z / mass - gravity) * eased);
  pose_.angular_velocity =
      pose_.angular_velocity + with_z(plan(turning) * eased, (turning.z + helm.turn) * step);
  pose_.position = pose_.position + pose_.velocity * step;
  const Eigen::Vector3d spin = to_eigen(pose_.angular_velocity);
  pose_.orientation =
      from_eigen((Eigen::AngleAxisd(spin.norm() * step, spin.normalized()) * orientation).normalized());
}

// The ground and the ice hold it fast for as long as the keel touches them.
Status Boat::keep_off_bottom(double time) {
  const Basis basis = basis_of(pose_.orientation);
  const std::array keel{pose_.position + basis * keel_at(voyage_, -0.5),
                        pose_.position + basis * keel_at(voyage_, 0.2)};
  const std::array places{plan(keel[0]), plan(keel[1])};
  std::array<WaterSample, 2> water;
  const Status sounded = sea_.samples(places, water);
  std::array beds{no_height, no_height};
  const Status found = sounded ? core_.heights(places, beds) : sounded;
  if (!found) return found.is(ErrorCode::pending) ? Status{} : found;
  double lift = -infinity;
  for (std::size_t i = 0; i < keel.size(); ++i) {
    if (!std::isnan(beds.at(i))) lift = std::max(lift, beds.at(i) - keel.at(i).z);
    if (water.at(i).presence == WaterPresence::frozen)
      lift = std::max(lift, water.at(i).position.z - keel.at(i).z);
  }
  if (lift < 0) return {};
  if (!aground_) aground_ = time;
  pose_.position.z += lift;
  pose_.velocity = {0, 0, std::max(pose_.velocity.z, 0.0)};
  pose_.angular_velocity = {};
  return {};
}

Status Boat::act(double time) {
  if (!sea_.summary().exists) return {};
  if (time_) {
    const Result<Reaction> reaction = sea_.reaction(hull_);
    if (!reaction) return reaction.status();
    reaction_ = *reaction;
    const double step = std::clamp(time - *time_, 0.0, longest_step);
    move(step, steer(time, step));
  } else if (Status put = put_on_water(time); !put) {
    return put;
  }
  time_ = time;
  const Status kept = keep_off_bottom(time);
  return kept ? sea_.set_pose(hull_, pose_) : kept;
}

Status Boat::read(std::vector<Reading>& readings) const {
  const Result<Reaction> reaction = sea_.reaction(hull_);
  if (reaction && is_launched()) readings.push_back({role().name, std::string(part), *reaction});
  return reaction.status();
}

Status Boat::retire(Scenery& /*scenery*/) {
  return sea_.remove_hull(hull_);
}

std::string Boat::remark() const {
  return aground_ ? fmt::format("ran aground at {:.1f} s", *aground_) : "";
}

}  // namespace dtc::scenario
