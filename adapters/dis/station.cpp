#include "adapters/dis/station.hpp"

#include "adapters/dis/rotation.hpp"
#include "services/base/axes_check.hpp"
#include "services/base/text.hpp"

namespace dtc::dis {
namespace {

constexpr std::size_t max_axles = 32;

int coordinate(Axis axis) {
  return static_cast<int>(axis) % 3;
}

Vec3 along(Axis axis) {
  const double sign = axis >= Axis::minus_x ? -1 : 1;
  return {coordinate(axis) == 0 ? sign : 0, coordinate(axis) == 1 ? sign : 0,
          coordinate(axis) == 2 ? sign : 0};
}

Basis basis_of(const Axes& axes) {
  return {along(axes.east), along(axes.north), along(axes.up)};
}

/// 1 for right-handed axes, and -1 for left-handed ones.
double handedness(const Basis& basis) {
  return dot(cross(basis.x, basis.y), basis.z);
}

Status validate_row(const RunningGear& gear) {
  Status status = first_failure(
      {check_range("mass", gear.mass, 0, 1e7), check_range("gauge", gear.gauge, 0, 50),
       check_range("the hull's length", gear.hull.x, 0, 100),
       check_range("the hull's width", gear.hull.y, 0, 100),
       check_range("the hull's height", gear.hull.z, 0, 100),
       check_range("the number of axles", static_cast<double>(gear.axles.size()), 1, max_axles)});
  for (const double axle : gear.axles) {
    if (status) status = check_range("an axle's place", axle, -100, 100);
  }
  return named(gear.name, status);
}

Status validate_row(const Munition& munition) {
  return named(
      munition.name,
      first_failure({check_range("tnt", munition.tnt, 0, max_charge),
                     check_range("height", munition.height, -100, 1000),
                     check_range("delayed_height", munition.delayed_height.value_or(0), -100, 1000)}));
}

}  // namespace

std::optional<Vec3> Station::locate(const Vec3& geocentric) const {
  const std::optional<Vec3> local = geodesy.to_local(geocentric);
  // Far from the surface lies the centre of the Earth, where simulators put what has no place yet.
  const bool inside = local && overlap(settings.region, around(plan(*local), 0)) && std::abs(local->z) < 1e5;
  return inside ? local : std::nullopt;
}

std::optional<Vec2> Station::facing(const Vec3& geocentric, Vec2 local, const Quaternion& orientation) const {
  const std::optional<Vec3> nose = geodesy.to_local(geocentric + dtc::basis_of(orientation).x);
  const Vec2 ahead = nose ? plan(*nose) - local : Vec2{};
  return length(ahead) > 0.1 ? std::optional(ahead * (1 / length(ahead))) : std::nullopt;
}

std::optional<Pose> Station::pose_of(const Stance& stance) const {
  const std::optional<Vec3> place = locate(stance.location);
  if (!place) return std::nullopt;
  const Basis body = dtc::basis_of(stance.orientation);
  const std::optional<Vec3> nose = geodesy.to_local(stance.location + body.x);
  const std::optional<Vec3> port = geodesy.to_local(stance.location - body.y);
  if (!nose || !port) return std::nullopt;
  const Vec3 ahead = *nose - *place;
  const Quaternion aim = composed(from_yaw(std::atan2(ahead.y, ahead.x)),
                                  rotation_by({0, -std::atan2(ahead.z, length(plan(ahead))), 0}));
  const Basis unrolled = dtc::basis_of(aim);
  const double roll = std::atan2(dot(*port - *place, unrolled.z), dot(*port - *place, unrolled.y));
  return Pose{.position = *place, .orientation = composed(aim, rotation_by({roll, 0, 0}))};
}

Result<GroundSample> Station::sample(Vec2 at) const {
  Result<GroundSample> ground = core.sample(to_host(at));
  if (ground) ground->height = height_of({ground->height, ground->height, ground->height});
  return ground;
}

Vec2 Station::to_host(Vec2 place) const {
  const Vec3 host = basis_of(settings.axes) * with_z(place, 0) * (1 / settings.axes.length_unit);
  const int up = coordinate(settings.axes.up);
  return {up == 0 ? host.y : host.x, up == 2 ? host.y : host.z};
}

Pose Station::to_host(const Pose& pose) const {
  const Basis basis = basis_of(settings.axes);
  const double scale = 1 / settings.axes.length_unit;
  const Vec3 axis =
      basis * Vec3{pose.orientation.x, pose.orientation.y, pose.orientation.z} * handedness(basis);
  return {.position = basis * pose.position * scale,
          .orientation = {pose.orientation.w, axis.x, axis.y, axis.z},
          .velocity = basis * pose.velocity * scale,
          .angular_velocity = basis * pose.angular_velocity * handedness(basis),
          .load = pose.load / settings.axes.force_unit};
}

double Station::height_of(const Vec3& host_place) const {
  return dot(host_place, along(settings.axes.up)) * settings.axes.length_unit;
}

Status named(const std::string& row, const Status& status) {
  return status ? status : fail(status.error().code, {"'", row, "': ", status.error().message});
}

Status validate(const GatewaySettings& settings) {
  Status status = first_failure({
      validate(settings.axes),
      check_range("the DIS exercise", settings.exercise, 1, 255),
      check_range("the DIS version", settings.version, 6, 7),
      check_range("the gateway's site", settings.simulator.site, 1, everyone - 1),
      check_range("the gateway's application", settings.simulator.application, 1, everyone - 1),
      check_range("clearance", settings.clearance, 0, 1e5),
      check_range("smoothing", settings.smoothing, 0, 10),
      check_range("entity_timeout", settings.entity_timeout, 0.1, 3600),
      check_range("heartbeat", settings.heartbeat, 0.01, 60),
      check_range("the region's width", settings.region.max.x - settings.region.min.x, 0, 1e8),
      check_range("the region's height", settings.region.max.y - settings.region.min.y, 0, 1e8),
  });
  for (const RunningGear& gear : settings.gear) {
    if (status) status = validate_row(gear);
  }
  for (const Munition& munition : settings.munitions) {
    if (status) status = validate_row(munition);
  }
  return status;
}

}  // namespace dtc::dis
