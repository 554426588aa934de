#include "adapters/viewer/world/machine.hpp"

#include "adapters/scenario/rammer.hpp"
#include "adapters/viewer/world/bullet_vectors.hpp"
#include "services/base/gravity.hpp"
#include "services/base/text.hpp"

namespace dtc::viewer {
namespace {

using scenario::VehicleModel;

constexpr double sprocket_radius = 0.4;  // m
constexpr double deflection = 0.04;      // m, of a tyre or a suspension at rest.
constexpr double carried_height = 0.4;   // m, of a blade's edge.
constexpr double highest_edge = 0.9;
constexpr double max_steer = 0.55;  // Radians.

struct Engine {
  double top_speed;  // m/s
  double power;      // W, at the wheels.
};

Engine engine_of(const VehicleModel& model) {
  if (model.blade) return {2.5, 8 * model.mass};
  return {model.tracks ? 9.0 : 12.0, 14 * model.mass};
}

double approach(double value, double goal, double most) {
  return value + std::clamp(goal - value, -most, most);
}

btVector3 inertia_of(const btBoxShape& shape, double mass) {
  btVector3 inertia;
  shape.calculateLocalInertia(mass, inertia);
  return inertia;
}

}  // namespace

Machine::Machine(const VehicleModel& model, Core& core, btDynamicsWorld& world, bullet::Coupler& coupler)
    : model_(model),
      core_(core),
      world_(world),
      coupler_(coupler),
      hull_(scenario::hull_of(model)),
      centre_height_(0.4 * model.gauge),
      shape_(btVector3(hull_.length, hull_.width, 0.6 * hull_.height) / 2),
      body_(model.mass, nullptr, &shape_, inertia_of(shape_, model.mass)) {
  world_.addRigidBody(&body_);
}

Machine::~Machine() {
  for (const Gear& gear : gears_) static_cast<void>(coupler_.detach(gear.id));
  if (blade_) static_cast<void>(coupler_.detach(*blade_));
  world_.removeRigidBody(&body_);
}

Status Machine::assemble() {
  const std::vector<double> axles = model_.tracks ? std::vector{0.0} : model_.axles;
  const double share = model_.mass / static_cast<double>(2 * axles.size());
  const double stiffness = share * gravity / deflection;
  const double damping = 0.8 * std::sqrt(stiffness * share);
  Shape shape = Wheel{model_.wheel.radius, model_.wheel.width, stiffness, damping, 0.02};
  if (model_.tracks)
    shape =
        Track{model_.tracks->length, model_.tracks->width, stiffness, damping, model_.tracks->grouser_height};
  const bullet::Gear drive{model_.tracks ? model_.mass / 120 : 25, sprocket_radius};
  for (const double behind : axles) {
    for (const double side : {0.5, -0.5}) {
      const Vec3 mount{axles.back() / 2 - behind, side * model_.gauge,
                       (model_.tracks ? 0 : model_.wheel.radius) - centre_height_};
      const Result<ModifierId> id = coupler_.attach(body_, shape, {mount}, drive);
      if (!id) return id.status();
      gears_.push_back({*id, mount, !model_.tracks && behind == 0});
    }
  }
  if (!model_.blade) return {};
  const Result<ModifierId> blade =
      coupler_.attach(body_, *model_.blade, {{blade_reach(), 0, carried_height - centre_height_}});
  if (blade) blade_ = *blade;
  grade_ = blade_height_ = carried_height;
  return blade.status();
}

Status Machine::place(Vec2 at, double heading) {
  const Vec2 ahead{std::cos(heading), std::sin(heading)};
  const Vec2 along = ahead * (0.4 * hull_.length);
  const Vec2 across = left_of(ahead) * (model_.gauge / 2);
  const std::array places{at + along + across, at + along - across, at - along + across, at - along - across,
                          at};
  std::array<SnowSample, 5> shown;
  if (Status status = core_.snow(places, shown); !status) return status;
  std::array<double, 5> heights{};
  std::ranges::transform(shown, heights.begin(), &SnowSample::height);
  if (std::ranges::any_of(heights, [](double height) { return std::isnan(height); })) return no_ground();
  const auto& [front_left, front_right, rear_left, rear_right, middle] = heights;
  const Vec3 x = normalized(with_z(along * 4, front_left + front_right - rear_left - rear_right));
  const Vec3 z = normalized(cross(x, with_z(across * 4, front_left + rear_left - front_right - rear_right)));
  const Vec3 y = cross(z, x);
  const double ground = std::max({(front_left + rear_right) / 2, (front_right + rear_left) / 2, middle});
  last_pose_ = btTransform({x.x, y.x, z.x, x.y, y.y, z.y, x.z, y.z, z.z},
                           to_bullet(with_z(at, ground) + z * centre_height_));
  body_.setCenterOfMassTransform(last_pose_);
  body_.setLinearVelocity({0, 0, 0});
  body_.setAngularVelocity({0, 0, 0});
  wanted_speed_ = 0;
  was_clear_ = false;
  return {};
}

Vec2 Machine::place() const {
  return plan(from_bullet(body_.getCenterOfMassPosition()));
}

double Machine::heading() const {
  const btVector3 ahead = body_.getWorldTransform().getBasis().getColumn(0);
  return std::atan2(ahead.y(), ahead.x());
}

double Machine::speed() const {
  return body_.getLinearVelocity().dot(body_.getWorldTransform().getBasis().getColumn(0));
}

double Machine::wheel_angle() const {
  return steer_ * max_steer / (1 + square(speed() / 8));
}

// A blade that was fixed to the body would dive as the tracks follow it into its cut, until it stalled.
Status Machine::work_blade(double step) {
  if (!blade_) return {};
  grade_ = std::clamp(grade_ + 0.3 * controls_.blade * step, -1.5, highest_edge);
  const btTransform& pose = body_.getCenterOfMassTransform();
  const Vec3 level = from_bullet(pose({blade_reach(), 0, -centre_height_}));
  const Result<GroundSample> ground = core_.sample(plan(level));
  const Result<Reaction> cut = core_.reaction(*blade_);
  const double most = 400 * model_.blade->width * square(model_.blade->height);  // kg, before it spills.
  relief_ =
      std::clamp(relief_ + (cut && cut->carried > most ? 0.15 : -0.1) * step, 0.0, std::max(-grade_, 0.0));
  const Result<SnowSample> snow = core_.snow(plan(level));
  const double to_ground = ground && snow ? ground->height - ground->change + snow->ice_rise - level.z : 0;
  const double wanted = grade_ + relief_ + to_ground * std::clamp(1 - grade_ / 0.2, 0.0, 1.0);
  const double height = approach(blade_height_, std::clamp(wanted, -0.25, highest_edge), 0.8 * step);
  if (std::exchange(blade_height_, height) == height) return {};
  return coupler_.move(*blade_, {{blade_reach(), 0, blade_height_ - centre_height_}}, step);
}

Status Machine::before_step(double step) {
  const auto [top_speed, power] = engine_of(model_);
  const double goal =
      controls_.throttle * top_speed * (controls_.throttle < 0 || (blade_ && grade_ < 0) ? 0.5 : 1);
  const bool brakes = goal * wanted_speed_ < square(wanted_speed_);
  wanted_speed_ = approach(wanted_speed_, goal, (brakes ? 5 : 2.5) * step);
  // The wheels may spin, but not so far ahead of the vehicle that they only dig.
  wanted_speed_ = std::clamp(wanted_speed_, std::min(speed(), 0.0) - 2.5, std::max(speed(), 0.0) + 2.5);
  steer_ = approach(steer_, controls_.steer, 2.5 * step);
  const double angle = wheel_angle();
  const double base = model_.axles.back();
  const double turn =
      model_.tracks ? steer_ * (wanted_speed_ < -0.1 ? -0.8 : 0.8) : wanted_speed_ * std::tan(angle) / base;
  const double radius = model_.tracks ? sprocket_radius : model_.wheel.radius;
  const double force = std::min(0.8 * model_.mass * gravity,
                                brakes || goal == 0 ? infinity : power / std::max(std::abs(speed()), 0.5));
  // There is no differential: each wheel is given the speed of its own path.
  for (const Gear& gear : gears_) {
    const double rim = (wanted_speed_ - turn * gear.mount.y) / (gear.steers ? std::cos(angle) : 1);
    const double torque = force * radius / static_cast<double>(gears_.size());
    // In a tank's steering, the inner track's power goes to the outer.
    const bool turns_on_tracks = model_.tracks && std::abs(steer_) > 0.1;
    const double most = turns_on_tracks ? 0.4 * model_.mass * gravity * radius : torque;
    if (Status status = coupler_.drive(gear.id, {rim, most, gear.steers ? angle : 0}); !status) return status;
  }
  return work_blade(step);
}

Result<bool> Machine::is_blocked(const btTransform& pose, double direction) {
  hull_.at = plan(from_bullet(pose.getOrigin()));
  hull_.travel = Vec2{std::cos(heading()), std::sin(heading())} * direction;
  FeatureId obstacle = 0;
  if (const Status status = core_.ram({&hull_, 1}, {&obstacle, 1}); !status) return status.error();
  const auto is_off_the_terrain = [&](double end) {
    return core_.height(hull_.at + hull_.travel * (end * hull_.length)).is(ErrorCode::no_ground);
  };
  return obstacle != 0 || is_off_the_terrain(0.6) || is_off_the_terrain(-0.6);
}

Status Machine::after_step(double step) {
  const auto rim = [&](std::size_t gear) {
    const Result<double> found = coupler_.speed(gears_[gear].id);
    return found ? *found : 0;
  };
  travel_ = travel_ + Vec2{rim(0), rim(1)} * step;
  blocked_for_ = std::max(blocked_for_ - step, 0.0);
  btTransform pose = body_.getCenterOfMassTransform();
  const Result<bool> blocked = is_blocked(pose, speed() < 0 ? -1 : 1);
  if (!blocked) return blocked.status();
  if (*blocked && was_clear_) {
    pose.setOrigin({last_pose_.getOrigin().x(), last_pose_.getOrigin().y(), pose.getOrigin().z()});
    const btVector3 was_ahead = last_pose_.getBasis().getColumn(0);
    pose.setRotation(btQuaternion({0, 0, 1}, std::atan2(was_ahead.y(), was_ahead.x()) - heading()) *
                     pose.getRotation());
    body_.setCenterOfMassTransform(pose);
    body_.setLinearVelocity({0, 0, body_.getLinearVelocity().z()});
    body_.setAngularVelocity(body_.getAngularVelocity() * btVector3(1, 1, 0));
    wanted_speed_ = std::clamp(wanted_speed_, -0.3, 0.3);
    blocked_for_ = 0.5;
  }
  was_clear_ = was_clear_ || !*blocked;
  last_pose_ = pose;
  // The body has no belly, so one that has rolled over would fall for ever.
  const Result<double> ground = core_.height(place());
  const bool is_lost =
      pose.getBasis().getColumn(2).z() < 0.1 || (ground && pose.getOrigin().z() < *ground - 1);
  if (!ground) body_.setLinearVelocity({0, 0, 0});
  const Status righted = is_lost ? place(place(), heading()) : Status{};
  return righted.is(ErrorCode::no_ground) ? Status{} : righted;
}

Likeness Machine::likeness() const {
  const btTransform& pose = body_.getCenterOfMassTransform();
  const btQuaternion turn = pose.getRotation();
  Likeness likeness{
      .name = model_.name, .orientation = {turn.w(), turn.x(), turn.y(), turn.z()}, .travel = travel_};
  Figures figures{.speed = speed(), .blocked = blocked_for_ > 0};
  btVector3 force(0, 0, 0);
  double touching = 0;
  for (const Gear& gear : gears_) {
    if (!model_.tracks) likeness.wheels.push_back(from_bullet(pose(to_bullet(gear.mount))));
    const Result<Reaction> reaction = core_.reaction(gear.id);
    if (!reaction || reaction->contact != Contact::touching) continue;
    force += to_bullet(reaction->force);
    figures.slip += reaction->slip;
    figures.sinkage += reaction->sinkage;
    figures.soil = reaction->soil;
    figures.snow = std::max(figures.snow, reaction->snow);
    ++touching;
  }
  figures.force = from_bullet(force * pose.getBasis());
  figures.slip /= std::max(touching, 1.0);
  figures.sinkage /= std::max(touching, 1.0);
  // A track's suspension gives, so the belts lie that much above where they are mounted.
  const double given =
      model_.tracks ? deflection * std::clamp(figures.force.z / (model_.mass * gravity), 0.0, 3.0) : 0;
  likeness.position = from_bullet(pose({0, 0, given - centre_height_}));
  likeness.steer = model_.tracks ? 0 : wheel_angle();
  if (const Result<Reaction> cut = blade_ ? core_.reaction(*blade_) : no_ground()) {
    likeness.tool = from_bullet(pose({blade_reach(), 0, blade_height_ - centre_height_}));
    figures.blade = {grade_, length(cut->force), cut->carried};
  }
  likeness.figures = figures;
  return likeness;
}

}  // namespace dtc::viewer
