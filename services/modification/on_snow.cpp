#include "services/modification/on_snow.hpp"

#include "services/base/warming.hpp"
#include "services/modification/snow_print.hpp"
#include "services/modification/terramechanics.hpp"

namespace dtc {
namespace {

constexpr double thinnest = 0.002;  // m of snow that count.
constexpr double lightest = 30;     // kg/m3: any snow is as dense as this already.

/// The small turn that takes a plane of this slope to level, or back.
class Tilt {
 public:
  explicit Tilt(Vec2 slope)
      : is_level_(dot(slope, slope) < 1e-6), normal_(normalized(with_z(slope * -1, 1))) {}

  Vec3 level(const Vec3& v) const { return is_level_ ? v : turned(v, plan(normal_) * -1); }
  Vec3 back(const Vec3& v) const { return is_level_ ? v : turned(v, plan(normal_)); }

 private:
  Vec3 turned(const Vec3& v, Vec2 lean) const {
    const double along = dot(lean, plan(v));
    return with_z(plan(v) + lean * (v.z - along / (1 + normal_.z)), normal_.z * v.z - along);
  }

  bool is_level_;
  Vec3 normal_;
};

/// The snow under the sole packs until it bears the load. The inner tool then meets the soil as if that lay
/// higher by the packed snow, and has the snow's grip.
class Presser final : public ToolWrapper {
 public:
  Presser(std::unique_ptr<Tool> inner, Sole sole) : ToolWrapper(std::move(inner)), sole_(std::move(sole)) {}

  std::unique_ptr<Tool> clone() const override { return std::make_unique<Presser>(*this); }

  bool idled() const override { return !print_ && inner().idled(); }

  void warm(const Window& window, Half half, int depth) const override {
    if (depth > 0) return inner().warm(window, half, depth - 1);
    dtc::warm(&now_);
    dtc::warm(&reading_.depth);
    dtc::warm(reinterpret_cast<const char*>(&inner()), wheel_bytes);
  }

  void lift() override {
    inner().lift();
    now_ = {};
    unpressed_ = {};
    if (print_) print_->travel(infinity, infinity);
  }

  Status sense(const Surroundings& surroundings, const Window& window, const Step& step,
               Reaction& reaction) override {
    reading_.depth = 0;
    if (!surroundings.ground.snow().lies()) return inner().sense(surroundings, window, step, reaction);
    const Site centre = window[nearest_post(window.grid(), plan(step.pose.position))];
    if (!centre.tile->snow) return inner().sense(surroundings, window, step, reaction);
    if (centre.tile->snow->falls[centre.slot].ice_load > 0)
      reaction.ice = centre.tile->snow_column(centre.slot).hole() ? IceContact::broken : IceContact::bears;
    if (!print_) print_.emplace(sole_, window.grid());
    reading_ = print_->read(window, step, now_.density);
    if (reading_.depth < thinnest) {
      reading_.depth = 0;
      return inner().sense(surroundings, window, step, reaction);
    }
    always_crawl_ = centre.tile->snow->always_crawl;
    return sense_through_snow(surroundings, window, step, reaction);
  }

  void act(Ground& ground, const Window& window, const Step& step) override {
    inner().act(ground, window, reading_.depth > 0 ? inner_step_ : step);
    if (!print_) return;
    now_ = reading_.depth > 0 ? next_ : State{};
    unpressed_ = now_.force > 0 ? unpressed_ + plan(step.moved) : Vec2{};
    print_->travel(length(plan(step.moved)), step.duration);
    // The forces do not read the modifier's own track, so that need only keep up to within a post.
    const double sinkage = now_.force > 0 ? reading_.depth - thickness(now_.density) : 0;
    if (now_.force > 0 && (length(unpressed_) >= window.grid().spacing || sinkage > pressed_ + snow_unit))
      print_->press(ground, window, reading_, now_.density, std::exchange(unpressed_, {}));
    else if (now_.force > 0)
      return;
    pressed_ = sinkage;
  }

 private:
  struct State {
    double density = lightest;  ///< To which the snow under it has been packed.
    double force = 0;           ///< N
    Vec2 resistance;            ///< The share of it that has built up, forward and left.
  };

  double thickness(double density) const { return std::min(reading_.depth, reading_.mass / density); }

  /// Along and across, at a sinkage.
  Vec2 patch(double sinkage) const {
    if (sole_.mesh) return Vec2{1, 1} * std::sqrt(reading_.area);
    if (sole_.radius == 0) return sole_.size;
    return {half_chord(sole_.radius, sinkage) + 0.3 * sole_.radius, sole_.size.y};
  }

  /// What a force would pack the snow to, if that were now packed to `density`.
  double packing(const Surroundings& surroundings, const Step& step, double force, double density,
                 Status& status) const {
    const double left = thickness(density);
    const Vec2 size = patch(reading_.depth - left);
    const SnowContact contact{step.id,
                              reading_.frame.origin,
                              std::max(force, 0.0) / (size.x * size.y),
                              std::min(size.x, size.y),
                              reading_.depth,
                              reading_.mass / reading_.depth};
    // In deep snow the load spreads.
    double packed = packed_density(contact.pressure / (1 + left / (2 * contact.width)));
    if (!surroundings.compress_snow || !status) return packed;
    const double own = packed;
    status = surroundings.compress_snow(contact, packed);
    if (status && packed >= 0) return std::clamp(packed, lightest, hardest_snow);
    if (status)
      status = fail(ErrorCode::command_failed,
                    {"the 'compress snow' command gave a density that is NaN or negative"});
    return own;
  }

  Status sense_through_snow(const Surroundings& surroundings, const Window& window, const Step& step,
                            Reaction& reaction) {
    Status status;
    const bool by_load = step.coupling == Coupling::by_load;
    const double found = std::max(reading_.mass / reading_.depth, lightest);
    const Vec2 size = patch(reading_.depth - thickness(now_.density));
    // Moving on brings it up against fresh snow.
    const double renewed = std::min(length(plan(step.moved)) / size.x, 1.0);
    next_ = {std::max(now_.density * (1 - renewed), lightest), by_load ? step.pose.load : now_.force};
    // The patch grows as it sinks, so from afar it takes a few rounds.
    double trial = std::max(now_.density, found);
    for (int round = 0; round < 8; ++round) {
      const double before = std::exchange(trial, packing(surroundings, step, next_.force, trial, status));
      if (std::abs(trial - before) < 5 || !by_load) break;
    }
    next_.density = std::max(next_.density, by_load ? trial : std::min(trial, now_.density));

    const Tilt tilt(reading_.frame.to_world(reading_.slope) - reading_.frame.origin);
    const double lift = thickness(next_.density);
    inner_step_ = step;
    inner_step_.pose.position.z -= lift;
    if (!by_load) {
      for (Vec3* v : {&inner_step_.axes.x, &inner_step_.axes.y, &inner_step_.axes.z,
                      &inner_step_.pose.velocity, &inner_step_.pose.angular_velocity})
        *v = tilt.level(*v);
    }
    // Soil under a floor of packed snow is only pressed together: it is neither dug nor squeezed out.
    Physics physics = surroundings.physics;
    if (lift >= 0.02) physics.slip_sinkage = physics.berms = false;
    const Surroundings under{
        surroundings.ground,        physics,
        surroundings.soil_response, surroundings.compress_snow,
        surroundings.moves_soil,    {lift, snow_grip(next_.force / (size.x * size.y), found)}};
    if (status) status = inner().sense(under, window, inner_step_, reaction);
    if (!status) return status;
    reaction.snow = reading_.depth;
    if (by_load && reaction.contact != Contact::no_ground) reaction.position.z += lift;
    if (reaction.contact != Contact::touching) {
      next_.force = 0;
      return {};
    }
    if (!by_load) yield(surroundings, found, reaction, status);
    for (Vec3* v : {&reaction.force, &reaction.moment, &reaction.normal}) *v = tilt.back(*v);
    resist(step, reaction);
    return status;
  }

  /// Where the snow cannot bear the force, it gives way until it can, and the force falls.
  void yield(const Surroundings& surroundings, double found, Reaction& reaction, Status& status) {
    const double force = dot(reaction.force, reaction.normal);
    const double damping =
        std::clamp(-reaction.damping * dot(inner_step_.pose.velocity, reaction.normal), -force, force);
    // A damper's force is capped at the spring's, so that is at least half of all.
    const double spring = std::max(force - damping, force / 2);
    const double start = std::max(next_.density, found);
    const double lift = thickness(start);
    const auto left = [&](double given) { return std::max(spring - reaction.stiffness * given, 0.0); };
    const auto excess = [&](double given) {
      const double density = reading_.mass / (lift - given);
      return density - packing(surroundings, inner_step_, left(given), density, status);
    };
    next_.force = spring;
    const double most = lift - reading_.mass / hardest_snow;
    if (most <= 0 || force <= 0 || excess(0) >= 0) return;
    const double given = solve_increasing(excess, 0, most, 0);
    next_.density = reading_.mass / (lift - given);
    next_.force = std::max(left(given), 1e-3);
    const double share = (next_.force + std::min(force - spring, next_.force)) / force;
    reaction.force = reaction.force * share;
    reaction.moment = reaction.moment * share;
    for (double* value : {&reaction.resistance, &reaction.traction, &reaction.shear_stiffness})
      *value *= share;
  }

  void resist(const Step& step, Reaction& reaction) {
    const double sinkage = reading_.depth - thickness(next_.density);
    const Vec2 size = patch(sinkage);
    const Vec2 velocity = reading_.frame.to_local(plan(step.pose.velocity));
    const double speed = length(velocity);
    next_.resistance = advance_shear(now_.resistance, velocity * step.duration, 0, 0.02);
    const double share = length(next_.resistance);
    const Vec2 heading = share > 1e-9 ? next_.resistance * (1 / share) : Vec2{1, 0};
    // The work of packing, with a pressure that rises evenly; and the belly's, beyond the clearance.
    double resistance =
        next_.force * sinkage / 2 * (std::abs(heading.x) / size.x + std::abs(heading.y) / size.y);
    const double clearance = sole_.radius > 0 ? 0.6 * sole_.radius : sole_.has_belt ? 0.8 * size.y : infinity;
    resistance += next_.force * std::clamp(0.8 * (sinkage / clearance - 1), 0.0, 2.0);
    constexpr double crawl = 1;  // m/s
    if (always_crawl_) resistance = std::min(resistance, reaction.traction * (0.3 + 0.7 * speed / crawl));
    const Vec2 against = reading_.frame.origin - reading_.frame.to_world(next_.resistance);
    const Vec3 level = with_z(against, 0);
    reaction.force = reaction.force + (level - reaction.normal * dot(level, reaction.normal)) * resistance;
    reaction.resistance += resistance;
    reaction.sinkage += sinkage;

    if (sole_.radius == 0 && !sole_.has_belt) return;
    // A tread picks up a film of loose snow, and throws it when it is fast enough.
    const double rim =
        sole_.has_belt ? step.pose.belt_speed : sole_.radius * dot(step.pose.angular_velocity, step.axes.y);
    const double found = reading_.mass / reading_.depth;
    reaction.spray =
        std::min(sinkage, 0.01) * found * size.y * std::max(std::max(std::abs(rim), speed) - 1, 0.0);
  }

  Sole sole_;
  std::optional<SnowPrint> print_;  // From its first winter on.
  State now_;
  Vec2 unpressed_;      // Its move since it last pressed,
  double pressed_ = 0;  // and its sinkage then.

  // From `sense`, for `act`.
  State next_;
  SnowReading reading_;  // With no depth if there is no snow.
  Step inner_step_;
  bool always_crawl_ = false;
};

}  // namespace

std::unique_ptr<Tool> on_snow(std::unique_ptr<Tool> tool, const Shape& shape, const Grid& grid) {
  const auto pressing = [&](Sole sole) {
    return std::make_unique<Presser>(std::move(tool), std::move(sole));
  };
  if (const auto* wheel = std::get_if<Wheel>(&shape)) return pressing({{0, wheel->width}, wheel->radius});
  if (const auto* track = std::get_if<Track>(&shape))
    return pressing({{track->length, track->width}, 0, nullptr, true});
  if (const auto* foot = std::get_if<Foot>(&shape)) return pressing({{foot->length, foot->width}});
  if (const auto* mesh = std::get_if<MeshShape>(&shape)) {
    double radius = 0;
    for (const auto& triangle : mesh->triangles) {
      for (const std::uint32_t corner : triangle) radius = std::max(radius, length(mesh->vertices[corner]));
    }
    return pressing({Vec2{2, 2} * radius, 0, std::make_shared<MeshShape>(*mesh)});
  }
  if (const auto* blade = std::get_if<Blade>(&shape))
    return make_plough(std::move(tool), blade->width, blade->height, grid);
  if (const auto* bucket = std::get_if<Bucket>(&shape))
    return make_plough(std::move(tool), bucket->width, std::sqrt(bucket->capacity / bucket->width), grid);
  return tool;
}

}  // namespace dtc
