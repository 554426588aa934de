#include "services/modification/tool.hpp"
#include "services/modification/wheel_ground.hpp"
#include "services/modification/wheel_support.hpp"

namespace dtc {
namespace {

/// A wheel that rocks or turns by less than this, in m, meets no fresh soil and digs none. Otherwise every
/// tremor would sink it a little, and the sinking would feed the tremor.
constexpr double play = 1e-3;

/// Takes a move up in the slack, and returns the length of what is left.
double past_play(Vec2& slack, Vec2 move) {
  slack = slack + move;
  const double stretch = length(slack);
  if (stretch <= play) return 0;
  slack = slack * (play / stretch);
  return stretch - play;
}

/// A wheel's motion over its bed.
struct Rolling {
  Vec3 normal;
  Vec3 forward;
  Vec3 left;
  double speed = 0;      ///< Of the axle, forward.
  double rim_speed = 0;  ///< What the speed would be without slip.
  bool free = false;     ///< No torque acts on it, so it shears no soil along its path.
  double drift = 0;      ///< Of the contact, to the left.

  double transport() const { return std::max(std::abs(speed), std::abs(rim_speed)); }
  double slip() const { return slip_of(speed, rim_speed); }
};

/// The direction in which a wheel rolls on a plane. One that lies flat on it has any.
Vec3 rolling_direction(const Basis& axes, const Vec3& normal) {
  const Vec3 forward = cross(axes.y, normal);
  return dot(forward, forward) > 1e-12 ? normalized(forward) : axes.x;
}

Rolling rolling_on(const Bed& bed, const Step& step, double radius) {
  Rolling rolling{bed.normal()};
  rolling.forward = rolling_direction(step.axes, rolling.normal);
  rolling.left = cross(rolling.normal, rolling.forward);
  const Pose& pose = step.pose;
  const Vec3 at_rim = cross(pose.angular_velocity, rolling.normal) * radius;
  rolling.speed = dot(pose.velocity, rolling.forward);
  rolling.rim_speed = dot(at_rim, rolling.forward);
  rolling.drift = dot(pose.velocity - at_rim, rolling.left);
  if (step.coupling == Coupling::by_load) {
    // The host's path is in plan, and its wheel follows the slope.
    rolling.speed = dot(plan(pose.velocity), bed.frame.forward);
    rolling.drift = cross(bed.frame.forward, plan(pose.velocity));
    const double spin = dot(pose.angular_velocity, step.axes.y);
    rolling.free = spin == 0;
    rolling.rim_speed = rolling.free ? rolling.speed : spin * radius;
  }
  return rolling;
}

/// Advances the depth of soil that slip has carried away. docs/soil.md gives the calibration.
double slip_sinkage(const Wheel& wheel, const Support& support, double slip, double rolled, double slid) {
  const double chord = std::max(half_chord(wheel.radius, support.sinkage + support.dug), 0.05 * wheel.radius);
  double steady = support.set * (slip > 0 ? slip : 2.5 * slip * slip);
  if (slip > 0) steady += wheel.grouser_height / 2 * slip / std::max(1 - slip, 0.05);
  if (slip > 0.9) steady += (slip - 0.9) * 10 * wheel.radius;  // It no longer leaves the hole that it digs.
  steady = std::min(steady, std::max(0.8 * wheel.radius - support.sinkage, 0.0));
  if (steady < support.dug) return steady + (support.dug - steady) * std::exp(-rolled / chord);
  const double layer = support.force > 0 ? support.set + wheel.grouser_height : 0;
  return std::min(steady, support.dug + 0.25 * layer * slid / chord);
}

class WheelTool final : public Tool {
 public:
  WheelTool(const Wheel& wheel, const Grid& grid) : wheel_(wheel), ground_(wheel, grid) {}

  double reach() const override { return ground_.reach() + length(now_.overhang); }
  std::int64_t held() const override { return ground_.held(); }
  std::unique_ptr<Tool> clone() const override { return std::make_unique<WheelTool>(*this); }

  bool idled() const override { return puts_off_; }

  void warm(const Window& window, Half half, int depth) const override {
    if (depth > 0 || !bed_ || (half == Half::act && (puts_off_ || !pressed_))) return;
    Rectangle frame = bed_->frame;
    if (half == Half::act) {
      for (const Pin& tile : window.tiles()) warm_head(*tile.get());
      return ground_.warm_pressing(window, frame, rut_depth_ + bed_->roughness,
                                   dot(frame.origin - pressed_->at, frame.forward));
    }
    frame.origin = frame.origin + now_.moved;
    if (const PostIndex centre = nearest_post(window.grid(), frame.origin); window.holds(centre))
      warm_head(*window[centre].tile);
    ground_.warm_reading(window, frame);
  }

  Spoil release(Ground& ground, const Window& window) override {
    ground_.build_berms(ground, window);
    return ground_.take_spoil();
  }

  void lift() override {
    now_ = {};
    pressed_.reset();
    ground_.travel(infinity);
  }

  Status sense(const Surroundings& surroundings, const Window& window, const Step& step,
               Reaction& reaction) override {
    const State& before = now_;
    const Vec3 level = rolling_direction(step.axes, {0, 0, 1});
    const Vec2 contact = plan(step.pose.position) - before.overhang;
    const Vec3 axle = with_z(plan(step.pose.position),
                             step.coupling == Coupling::by_pose ? step.pose.position.z : infinity);
    next_ = {};
    puts_off_ = false;
    // At a high rate, a reading of the posts serves for several steps: the ground is no finer than they are.
    const bool fresh = before.reading && step.duration > 0 &&
                       before.reading_age + step.duration <= reading_life &&
                       length(contact - before.reading->frame.origin) +
                               wheel_.radius * length(plan(level) - before.reading->frame.forward) <
                           window.grid().spacing / 2;
    next_.reading =
        fresh ? before.reading : ground_.read(surroundings.ground, window, axle, contact, plan(level));
    next_.moved = plan(step.moved);
    next_.reading_age = fresh ? before.reading_age + step.duration : 0;
    bed_ = next_.reading;
    if (bed_ && fresh) bed_->slide_to(contact);
    if (!bed_) {
      reaction.contact = Contact::no_ground;
      return {};
    }
    const Result<SoilStrength> strength = strength_at(surroundings, window, {step.id, contact, bed_->soil});
    if (!strength) return strength.status();
    const Soil& soil = surroundings.ground.soils()[bed_->soil];
    const Rolling rolling = rolling_on(*bed_, step, wheel_.radius);
    const double compressibility = surroundings.physics.berms ? soil.compressibility : 1;
    next_.roll_slack = before.roll_slack;
    next_.slip_slack = before.slip_slack;
    const double rolled =
        past_play(next_.roll_slack, {dot(step.moved, rolling.forward), dot(step.moved, rolling.left)});
    const SupportInput input{wheel_,
                             pressure_law(*strength, wheel_.width, bed_->compaction / compressibility),
                             soil.elastic_modulus,
                             bed_->soft_depth,
                             rolled,
                             strength->crust_load};
    // Soil piles up before a skidding wheel over some distance, so a tremor makes no pile.
    const double skid = std::max(-rolling.slip(), 0.0);
    next_.skid = skid + (before.skid - skid) / (1 + 4 * rolled / wheel_.radius);
    next_.normal = rolling.normal;
    next_.overhang = plan(rolling.normal - step.axes.y * dot(rolling.normal, step.axes.y)) * wheel_.radius;
    find_support(before.support, input, step, reaction);
    Support& support = next_.support;
    const double depth = support.dug + support.set;
    compaction_share_ = surroundings.physics.berms && depth > 0 ? compressibility * support.set / depth : 1;
    rut_depth_ = support.force > 0 ? depth : 0;
    puts_off_ = rut_depth_ > 0 && may_put_off(step, window.grid().spacing, surroundings.physics.rut_lag);

    reaction.normal = rolling.normal;
    reaction.soil = bed_->soil;
    if (support.force > 0) resist(before, *strength, soil, rolling, surroundings.physics, step, reaction);
    if (surroundings.physics.slip_sinkage) {
      const double slid =
          past_play(next_.slip_slack, {(rolling.rim_speed - rolling.speed) * step.duration, 0});
      support.dug = std::min(slip_sinkage(wheel_, support, rolling.slip(), rolled, slid),
                             std::max(bed_->soft_depth - support.set, 0.0));
    }
    return {};
  }

  void act(Ground& ground, const Window& window, const Step& step) override {
    now_ = next_;
    if (!bed_ || rut_depth_ <= 0) {
      if (pressed_) ground_.build_berms(ground, window);
      pressed_.reset();
      ground_.travel(length(plan(step.moved)));
      return;
    }
    if (puts_off_) {
      pressed_->age += step.duration;
      return;
    }
    if (!pressed_) pressed_ = {bed_->frame.origin, 0};
    const Vec2 moved = bed_->frame.origin - pressed_->at;
    const Vec2 local = bed_->frame.to_local(moved);
    const int strides = 1 + static_cast<int>(std::max(std::abs(local.x) / ground_.stride().x,
                                                      std::abs(local.y) / ground_.stride().y));
    for (int i = 1; i <= strides; ++i) {
      const double share = static_cast<double>(i) / strides;
      const Vec2 at = pressed_->at + moved * share;
      const std::optional<Bed> bed =
          i == strides
              ? bed_
              : ground_.read(ground, window, with_z(at + now_.overhang, infinity), at, bed_->frame.forward);
      ground_.travel(length(moved) / strides);
      const double depth = pressed_->depth + (rut_depth_ - pressed_->depth) * share;
      if (bed) ground_.press(ground, window, *bed, depth, local.x / strides, compaction_share_);
    }
    pressed_ = {bed_->frame.origin, rut_depth_};
  }

 private:
  struct State {
    std::optional<Bed> reading;
    double reading_age = 0;  ///< s
    Vec2 moved;              ///< In its step.
    Support support;
    Vec3 normal{0, 0, 1};
    Vec2 overhang;          ///< From the contact to the centre, in the wheel's own plane.
    Vec2 shear;             ///< The share of the capacity in use, forward and left.
    double resistance = 0;  ///< The same of the compaction resistance, which builds up over a few mm.
    double skid = 0;
    Vec2 roll_slack;
    Vec2 slip_slack;
  };

  struct Pressed {
    Vec2 at;
    double depth;
    double age = 0;  ///< s
  };

  /// The forces do not read the wheel's own rut, so that need only keep up to within a fraction of a post;
  /// or within the lag, if one stride can then make it up.
  bool may_put_off(const Step& step, double spacing, double lag) const {
    if (!pressed_ || pressed_->depth == 0) return false;
    const Vec2 moved = bed_->frame.origin - pressed_->at;
    if (dot(moved, moved) < square(spacing / 2) && rut_depth_ < pressed_->depth + 5 * height_unit)
      return true;
    if (step.duration == 0 || pressed_->age + step.duration >= lag) return false;
    const Vec2 next = bed_->frame.to_local(moved + plan(step.moved));
    return std::abs(next.x) < ground_.stride().x && std::abs(next.y) < spacing / 2;
  }

  void find_support(const Support& before, const SupportInput& input, const Step& step, Reaction& reaction) {
    const Vec3& normal = next_.normal;
    const Pose& pose = step.pose;
    // From the centre to the lowest point: the radius when upright, and half the width when lying flat.
    const double lean = std::min(std::abs(dot(step.axes.y, normal)), 1.0);
    const double stand = wheel_.radius * std::sqrt(1 - lean * lean) + wheel_.width / 2 * lean * lean * lean;
    const double ground_height = bed_->height_at(plan(pose.position));
    Support& support = next_.support;
    if (step.coupling == Coupling::by_load) {
      support = support_under_load(before, input, pose.load * normal.z);
      reaction.position.z =
          ground_height + (stand - support.dug - support.sinkage - support.deflection) / normal.z;
    } else {
      support = support_at_depth(before, input, stand - (pose.position.z - ground_height) * normal.z,
                                 -dot(pose.velocity, normal));
    }
  }

  void resist(const State& before, const SoilStrength& strength, const Soil& soil, const Rolling& rolling,
              const Physics& physics, const Step& step, Reaction& reaction) {
    const Support& support = next_.support;
    const double sinkage = support.dug + support.sinkage;
    const double patch = std::max(
        half_chord(wheel_.radius, sinkage + support.deflection) * (1 + std::max(support.rear_share, 0.0)) +
            half_chord(wheel_.radius, support.deflection),
        0.02 * wheel_.radius);
    const double capacity =
        shear_capacity(strength, patch * wheel_.width, support.force, wheel_.grouser_height, wheel_.width);
    next_.resistance =
        advance_shear({before.resistance, 0}, {rolling.speed * step.duration, 0}, 0, patch / 16).x;
    // A skidding wheel pushes the soil that it digs ahead of it. docs/figures.md gives the calibration.
    const double bulldozing = 2 * next_.skid * support.force * support.dug / wheel_.radius;
    reaction.resistance = support.resistance + bulldozing;
    reaction.force =
        rolling.normal * support.force - rolling.forward * (reaction.resistance * next_.resistance);
    if (physics.shear) {
      // Up its arc the rim moves faster than the soil passes, so a sunken wheel shears even without slip.
      // Over the arc, Wong and Reece's shear displacement comes to an added slip of sinkage / diameter. A
      // flat tyre has less.
      const double roundness = sinkage / std::max(sinkage + support.deflection, 1e-9);
      const double mean_cosine = 1 - roundness * std::min(sinkage / wheel_.radius, 1.0) / 2;
      const Vec2 slid =
          Vec2{rolling.free ? 0 : rolling.speed * mean_cosine - rolling.rim_speed, rolling.drift} *
          step.duration;
      next_.shear = advance_shear(before.shear, slid, rolling.transport() * step.duration / patch,
                                  strength.shear_modulus);
      // Sideways, the wheel's flank also has to push the rut's wall, which is about half as deep as the rut.
      const double wall = rolling.drift == 0 && next_.shear.y == 0
                              ? 0
                              : patch * passive_force(strength, soil.density, rut_depth_ / 2);
      const Vec3 shear =
          rolling.forward * (-capacity * next_.shear.x) + rolling.left * (-(capacity + wall) * next_.shear.y);
      // All of the shear along the rim takes torque, but only its level part pulls.
      reaction.force =
          reaction.force + shear + rolling.forward * (capacity * next_.shear.x * (1 - mean_cosine));
      reaction.moment = cross(rolling.normal * -wheel_.radius, shear);  // Pressure acts through the axle.
      reaction.shear_stiffness = capacity / strength.shear_modulus;
    }
    reaction.contact = Contact::touching;
    reaction.sinkage = sinkage;
    reaction.slip = rolling.slip();
    reaction.traction = capacity;
    reaction.stiffness = support.stiffness;
    reaction.damping = support.damping;
  }

  Wheel wheel_;
  WheelGround ground_;
  State now_;
  std::optional<Pressed> pressed_;  // Where the rut ends, while the wheel is in it.

  // From `sense`, for `act`.
  State next_;
  std::optional<Bed> bed_;
  bool puts_off_ = false;  // The pressing.
  double rut_depth_ = 0;
  double compaction_share_ = 1;
};

}  // namespace

ToolResult make_tool(const Wheel& wheel, const Ground& ground) {
  const Grid& grid = ground.grid();
  const Status valid = first_failure(
      {check_size("a wheel's radius", wheel.radius, grid), check_size("a wheel's width", wheel.width, grid),
       check_range("a wheel's tyre_stiffness", wheel.tyre_stiffness, 0, 1e10),
       check_range("a wheel's tyre_damping", wheel.tyre_damping, 0, 1e8),
       check_range("a wheel's grouser_height", wheel.grouser_height, 0, wheel.radius)});
  if (!valid) return valid.error();
  return std::unique_ptr<Tool>(std::make_unique<WheelTool>(wheel, grid));
}

}  // namespace dtc
