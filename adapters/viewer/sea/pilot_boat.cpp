#include "adapters/viewer/sea/pilot_boat.hpp"

#include <btBulletDynamicsCommon.h>

#include "adapters/viewer/world/bullet_vectors.hpp"
#include "services/base/gravity.hpp"
#include "services/base/text.hpp"

namespace dtc::viewer {
namespace {

// Places on it are from its centre of mass. page/scene/vehicles/bodies/boat.ts draws it to these sizes.
constexpr double keel = -0.55;
constexpr double mass = 5000;           // kg
constexpr double full_thrust = 11'000;  // N
constexpr double screw_speed = 8.5;     // m/s of headway at which it pushes no more.
constexpr double most_rudder = 0.3;     // Radians by which the thrust is turned.
constexpr double skeg_lift = 900;       // N for each (m/s)2 of headway times sideslip.
constexpr Vec3 screw{-4.2, 0, keel + 0.15};
constexpr Vec3 skeg{-2.5, 0, keel + 0.3};
/// These meet the bed.
constexpr std::array<Vec3, 5> skids{{{3.2, 0, keel},
                                     {0, 1.2, keel + 0.15},
                                     {0, -1.2, keel + 0.15},
                                     {-4.2, 1, keel + 0.1},
                                     {-4.2, -1, keel + 0.1}}};
constexpr double deepest_dent = 0.3;  // m. Ground that rises through it does not throw it.
constexpr double skid_stiffness = mass * gravity / 0.25;
constexpr double skid_damping = 12'000;  // N s/m
constexpr double bed_friction = 0.6;
constexpr double berth_depth = 3;                           // m
constexpr std::uint64_t wake_id = std::uint64_t{1} << 62U;  // Clear of a script's and DIS's entities.

/// The nearest place with deep water all round it.
std::optional<Vec2> find_berth(const Core& core, double level, Vec2 near) {
  const auto is_deep = [&](Vec2 at) {
    const Result<double> bed = core.height(at);
    return bed ? *bed < level - berth_depth : bed.is(ErrorCode::no_ground);
  };
  for (int i = 0; i < 20'000; ++i) {
    const Vec2 at = near + Vec2{std::cos(2.4 * i), std::sin(2.4 * i)} * (15 * std::sqrt(i));
    const auto is_deep_beside = [&](Vec2 way) { return is_deep(at + way * PilotBoat::size.x); };
    if (std::ranges::all_of(std::array<Vec2, 5>{{{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}}, is_deep_beside))
      return at;
  }
  return std::nullopt;
}

btVector3 inertia() {
  btVector3 moments;
  btBoxShape(to_bullet(PilotBoat::size) * 0.45).calculateLocalInertia(mass, moments);
  return moments;
}

class BulletBoat final : public PilotBoat {
 public:
  BulletBoat(const Core& core, Sea& sea) : core_(core), sea_(sea) {}
  BulletBoat(const BulletBoat&) = delete;
  BulletBoat& operator=(const BulletBoat&) = delete;
  ~BulletBoat() override {
    if (hull_) static_cast<void>(sea_.remove_hull(*hull_));
    static_cast<void>(sea_.set_command(ApplyForces{}));
  }

  Status float_at(Vec2 at) {
    Result<HullShape> shape = boat_hull(size.x, size.y, size.z);
    if (!shape) return shape.status();
    for (Vec3& vertex : shape->vertices) vertex.z += size.z / 2 + keel;
    shape->wake_id = wake_id;
    const Result<ModifierId> hull = sea_.add_hull(*shape);
    if (!hull) return hull.status();
    hull_ = *hull;
    const ApplyForces forces([this](std::span<const Reaction> reactions) {
      if (const auto own = std::ranges::find(reactions, *hull_, &Reaction::id); own != reactions.end())
        water_ = *own;
    });
    return first_failure({sea_.set_command(forces), place(at, radians(90))});
  }

  void set_controls(const Controls& controls) override { controls_ = controls; }

  Status recover(std::optional<Vec2> at) override {
    const Vec2 here = plan(from_bullet(body_.getCenterOfMassPosition()));
    if (!at && is_aground_) at = find_berth(core_, sea_.summary().level, here);
    const btVector3 ahead = body_.getWorldTransform().getBasis().getColumn(0);
    return place(at.value_or(here), std::atan2(ahead.y(), ahead.x()));
  }

  Status step(double seconds) override {
    body_.clearForces();
    body_.applyCentralForce(to_bullet(water_.force) + btVector3(0, 0, -mass * gravity));
    body_.applyTorque(to_bullet(water_.moment));
    throttle_ += std::clamp(controls_.throttle - throttle_, -seconds, seconds);
    rudder_ += std::clamp(controls_.steer * most_rudder - rudder_, -seconds, seconds);
    propel();
    bear_on_bed();
    body_.integrateVelocities(seconds);
    btTransform next;
    body_.predictIntegratedTransform(seconds, next);
    // It has no way of righting itself.
    if (!finite(from_bullet(next.getOrigin())) || next.getBasis()[2].z() < 0) return recover({});
    body_.proceedToTransform(next);
    return tell_sea();
  }

  Likeness likeness() const override {
    const Pose now = pose();
    const btMatrix3x3& axes = body_.getWorldTransform().getBasis();
    const Vec2 ahead = plan(from_bullet(axes.getColumn(0)));  // Level, so that no buoyancy counts as drag.
    const Result<WaterSample> below = water_at(plan(now.position));
    return {.id = name,
            .name = name,
            .position = now.position,
            .orientation = now.orientation,
            .steer = rudder_,
            .figures = Figures{
                .speed = body_.getLinearVelocity().dot(axes.getColumn(0)),
                .force = {dot(plan(water_.force), ahead), cross(ahead, plan(water_.force)), water_.force.z},
                .sinkage = water_.sinkage,
                .blocked = is_aground_,
                .water = below ? std::clamp(below->depth, 0.0, 1e4) : 0}};
  }

 private:
  Pose pose() const {
    const btQuaternion turn = body_.getOrientation();
    return {from_bullet(body_.getCenterOfMassPosition()),
            {turn.w(), turn.x(), turn.y(), turn.z()},
            from_bullet(body_.getLinearVelocity()),
            from_bullet(body_.getAngularVelocity())};
  }

  Status tell_sea() { return sea_.set_pose(*hull_, pose()); }

  Result<WaterSample> water_at(Vec2 at) const {
    WaterSample sample;
    const Status status = sea_.samples({&at, 1}, {&sample, 1});
    return status ? Result<WaterSample>(sample) : status.error();
  }

  /// Of the ground or the ice, whichever it would rest on; minus infinity over a void.
  double floor_at(Vec2 at) const {
    const Result<SnowSample> shown = core_.snow(at);
    const Result<WaterSample> water = water_at(at);
    const bool has_ice = water && water->presence == WaterPresence::frozen;
    return std::max(shown && !std::isnan(shown->height) ? shown->height : -infinity,
                    has_ice ? water->position.z : -infinity);
  }

  Status place(Vec2 at, double heading) {
    const Result<WaterSample> water = water_at(at);
    if (!water) return water.status();
    const double z = std::fmax(water->position.z, floor_at(at) - keel);
    if (!std::isfinite(z)) return no_ground();
    body_.setCenterOfMassTransform(btTransform(btQuaternion({0, 0, 1}, heading), to_bullet(with_z(at, z))));
    body_.setLinearVelocity({0, 0, 0});
    body_.setAngularVelocity({0, 0, 0});
    water_ = {};
    throttle_ = 0;
    return tell_sea();
  }

  /// The screw pushes, and the skeg and its rudder lift, only in the water.
  void propel() {
    if (water_.contact != Contact::touching) return;
    const btMatrix3x3& axes = body_.getWorldTransform().getBasis();
    const double ahead = is_aground_ ? 0.2 : 1;  // Or it would creep on up a beach.
    const double thrust = full_thrust * throttle_ * (throttle_ < 0 ? 0.7 : ahead);
    const double headway = std::copysign(1.0, throttle_) * body_.getLinearVelocity().dot(axes.getColumn(0));
    const double bite = std::clamp(1 - headway / screw_speed, 0.0, 1.0);
    body_.applyForce(axes * btVector3(bite * std::cos(rudder_), -std::sin(rudder_), 0) * thrust,
                     axes * to_bullet(screw));
    const btVector3 arm = axes * to_bullet(skeg);
    const btVector3 flow = body_.getVelocityInLocalPoint(arm) * axes;
    const double sideslip = flow.y() + 0.6 * rudder_ * flow.x();
    body_.applyForce(axes.getColumn(1) * (-skeg_lift * std::min(std::abs(flow.x()), 15.0) * sideslip), arm);
  }

  void bear_on_bed() {
    is_aground_ = false;
    for (const Vec3& skid : skids) {
      const btVector3 arm = body_.getWorldTransform().getBasis() * to_bullet(skid);
      const Vec3 at = from_bullet(body_.getCenterOfMassPosition() + arm);
      const double dent = std::min(floor_at(plan(at)) - at.z, deepest_dent);
      if (dent <= 0) continue;
      is_aground_ = true;
      const Vec3 velocity = from_bullet(body_.getVelocityInLocalPoint(arm));
      const double load = std::max(skid_stiffness * dent - skid_damping * velocity.z, 0.0);
      // Coulomb's friction, which fades out near rest so that the steps stay stable.
      const double grip = std::min(bed_friction * load / (length(plan(velocity)) + 1e-6), 3 * skid_damping);
      body_.applyForce(to_bullet(with_z(plan(velocity) * -grip, load)), arm);
    }
  }

  const Core& core_;
  Sea& sea_;
  btRigidBody body_{mass, nullptr, nullptr, inertia()};
  std::optional<ModifierId> hull_;
  Reaction water_;
  Controls controls_;
  double throttle_ = 0;
  double rudder_ = 0;
  bool is_aground_ = false;
};

}  // namespace

Result<std::unique_ptr<PilotBoat>> PilotBoat::launch(const Core& core, Sea& sea, Vec2 near) {
  const std::optional<Vec2> berth = find_berth(core, sea.summary().level, near);
  if (!berth) return std::unique_ptr<PilotBoat>();
  auto boat = std::make_unique<BulletBoat>(core, sea);
  if (const Status status = boat->float_at(*berth); !status) return status.error();
  return {std::move(boat)};
}

}  // namespace dtc::viewer
