#include "services/modification/pad.hpp"

#include "services/modification/pad_bed.hpp"
#include "services/modification/plane_fit.hpp"
#include "services/modification/spread.hpp"

namespace dtc {
namespace {

/// Shear is followed in this many stretches along a pad, so that it resists turning too.
constexpr std::size_t stretches = 6;

constexpr double supple_travel = 0.3;  // m

struct Stretch {
  double load = 0;
  double area = 0;
  Vec3 centre;  ///< Times the load, until all posts are in.
};

class PadTool final : public Tool {
 public:
  PadTool(const Pad& pad, const Grid& grid)
      : pad_(pad),
        spacing_(grid.spacing),
        berm_width_(std::max(0.6 * (pad.mesh ? pad.radius : std::min(pad.size.x, pad.size.y)), 2 * spacing_)),
        imprint_(2 * pad.radius + 3 * spacing_, spacing_) {
    const Vec2 extent = (pad.mesh ? Vec2{2, 2} * pad.radius : pad.size) * (1 / spacing_);
    touches_.reserve(static_cast<std::size_t>((extent.x + 3) * (extent.y + 3)));
    posts_.reserve(touches_.capacity());
    if (pad.mesh) scratch_.reserve(static_cast<std::size_t>(square(extent.x + 4)));
  }

  std::unique_ptr<Tool> clone() const override { return std::make_unique<PadTool>(*this); }
  double reach() const override { return (pad_.mesh ? 1.5 : 1) * (pad_.radius + berm_width_) + 2 * spacing_; }
  std::int64_t held() const override { return spoil_.mass; }

  void lift() override {
    now_ = {};
    imprint_.travel(infinity);
  }

  Spoil release(Ground& ground, const Window& window) override {
    build_berms(ground, window);
    return std::exchange(spoil_, {});
  }

  Status sense(const Surroundings& surroundings, const Window& window, const Step& step,
               Reaction& reaction) override {
    next_ = {};
    posts_.clear();
    const PostIndex centre = nearest_post(window.grid(), plan(step.pose.position));
    reaction.soil = surroundings.ground.column(*window[centre].tile, window[centre].slot).soil();
    const Soil& soil = surroundings.ground.soils()[reaction.soil];
    const Result<SoilStrength> strength =
        strength_at(surroundings, window, {step.id, plan(step.pose.position), reaction.soil});
    if (!strength) return strength.status();
    compressibility_ = surroundings.physics.berms ? soil.compressibility : 1;
    const double height = gather(surroundings.ground, window, step, step.pose.position);
    if (posts_.empty()) return {};

    const double forward_speed = dot(plan(step.pose.velocity), frame_.forward);
    const bool free = step.coupling == Coupling::by_load && step.pose.belt_speed == 0;
    if (pad_.has_belt) belt_speed_ = free ? forward_speed : step.pose.belt_speed;
    const double slip = pad_.has_belt ? slip_of(forward_speed, belt_speed_) : 0;
    choose_law(*strength, soil, surroundings.physics.slip_sinkage ? std::max(slip, 0.0) : 0);
    // A track that is coupled by load is made supple, or on firmer soil it could not climb out of its own
    // rut.
    const double pressure = step.pose.load * normal_.z / (pad_.size.x * pad_.size.y);
    const bool supple = pad_.has_belt && step.coupling == Coupling::by_load && pressure > 1e-3;
    const double added_give = supple ? std::max(supple_travel / pressure - law_.give, 0.0) : 0;
    law_.give += added_give;
    reaction.position.z = height - settle(step) + (supple ? added_give * pressure : 0);
    reaction.normal = normal_;
    if (std::ranges::none_of(posts_, [](const PadPost& post) { return post.pressure > 0; })) return {};
    reaction.slip = slip;
    resist(*strength, surroundings.physics, step, reaction);
    return {};
  }

  void act(Ground& ground, const Window& window, const Step& step) override {
    now_ = next_;
    // A long move is made in strides that overlap, each sensed afresh.
    const Vec2 moved = frame_.to_local(plan(step.moved));
    const Vec2 extent = pad_.mesh ? Vec2{1, 1} * (pad_.radius / 2) : pad_.size;
    const int strides =
        posts_.empty() ? 1
                       : 1 + static_cast<int>(std::max(std::abs(moved.x) / std::max(extent.x / 2, spacing_),
                                                       std::abs(moved.y) / std::max(extent.y / 2, spacing_)));
    for (int left = strides - 1; left >= 0; --left) {
      if (strides > 1) {
        gather(ground, window, step, step.pose.position - step.moved * (static_cast<double>(left) / strides));
        settle(step);
      }
      press(ground, window, length(moved) / strides);
    }
  }

 private:
  struct State {
    std::array<Vec2, stretches> shear;  ///< The share of each one's capacity in use, forward and left.
    Vec2 resistance;                    ///< The same of the compaction resistance.
  };

  /// Finds the posts under the pad, and how deep it is at each. Returns the height of its position.
  double gather(const Ground& ground, const Window& window, const Step& step, const Vec3& position) {
    const Vec2 forward =
        length(plan(step.axes.x)) > 0.1 ? plan(step.axes.x) : left_of(plan(step.axes.y)) * -1;
    frame_ = {plan(position), forward * (1 / length(forward))};
    const bool drapes = step.coupling == Coupling::by_load && !pad_.mesh;
    touches_.clear();
    if (pad_.mesh) {
      mesh_underside(window, frame_, step.axes, *pad_.mesh, pad_.radius, scratch_, touches_);
    } else {
      plate_underside(window, frame_, drapes ? Basis{} : step.axes, pad_.size, touches_);
    }
    posts_.clear();
    if (touches_.empty()) return position.z;

    PlaneFit surface;
    PlaneFit change;
    const double datum = touches_.front().site.base();
    for (const Touch& touch : touches_) {
      const Imprint::Mark mark = imprint_[touch.site.index];
      const Column column = ground.column(*touch.site.tile, touch.site.slot);
      const double risen = (column.post().height + mark.lowered) * height_unit;
      surface.add(touch.at, touch.site.base() - datum + risen, touch.area);
      change.add(touch.at, risen, touch.area);
      posts_.push_back({touch, mark, risen,
                        std::max(column.post().compaction - mark.pressed, 0) * height_unit / compressibility_,
                        (column.soft_depth() + mark.lowered) * height_unit});
    }
    const auto [height, slope] = surface.solve(spacing_ / 64);
    const auto [mean_change, tilt] = change.solve(spacing_ / 64);
    normal_ = normalized(with_z(frame_.origin - frame_.to_world(slope), 1));
    const double level = step.coupling == Coupling::by_load ? datum + height : position.z;
    for (PadPost& post : posts_) {
      Touch& touch = post.touch;
      // A draped pad follows the undisturbed ground, and flattens what has changed on it.
      if (drapes) touch.bottom = touch.site.base() - level + mean_change + dot(tilt, touch.at);
      post.depth += touch.site.base() - level - touch.bottom;
    }
    return level;
  }

  void choose_law(const SoilStrength& strength, const Soil& soil, double slip) {
    double area = 0;
    extent_ = nowhere;
    const double deepest = std::ranges::max(posts_, {}, &PadPost::depth).depth;
    for (const PadPost& post : posts_) {
      // Of a mesh, the part that touches; or its lowest part, while that is not known.
      if (pad_.mesh && post.depth < std::min(deepest - spacing_ / 2, 0.0)) continue;
      area += post.touch.area;
      extent_ = joined(extent_, post.touch.at);
    }
    extent_ = pad_.mesh ? padded(extent_, spacing_ / 2) : Box2{pad_.size * -0.5, pad_.size * 0.5};
    const Vec2 size = extent_.max - extent_.min;
    law_ = {pressure_law(strength, std::min(size.x, size.y), 0), soil.elastic_modulus,
            pad_.stiffness > 0 ? area / pad_.stiffness : 0, strength.crust_load / area,
            std::max(2 * pad_.radius, 1.0)};
    if (slip > 0)
      law_.law.k /= std::pow(1 + slip, strength.n);  // Full slip doubles the sinkage, as for a wheel.
  }

  /// Works out the pressures, and returns how much lower than it was gathered the pad comes to rest.
  double settle(const Step& step) {
    double lower = 0;
    if (step.coupling == Coupling::by_load && !posts_.empty()) {
      const double load = step.pose.load * normal_.z;
      const Vec2 size = extent_.max - extent_.min;
      // Past this depth, earlier passes included, a vehicle lies on its belly.
      const double bellied = std::max(2 * std::min(size.x, size.y), 0.5);
      double first_touch = infinity;
      for (PadPost& post : posts_) {
        if (!pad_.mesh) post.floor = std::clamp(bellied - post.memory, 0.0, post.floor);
        first_touch = std::min(first_touch, std::min<double>(post.mark.set, post.floor) - post.depth);
      }
      const auto excess = [&](double trial) { return bear(posts_, law_, first_touch + trial) - load; };
      // As if the load were even, on fresh soil.
      const double pressure = load / (size.x * size.y);
      const double guess = std::pow(pressure / law_.law.k, 1 / law_.law.n) + pressure * law_.give;
      lower = first_touch + (load > 0 ? solve_increasing(excess, 0, law_.deepest, guess) : 0);
    }
    bear(posts_, law_, lower);
    return lower;
  }

  void resist(const SoilStrength& strength, const Physics& physics, const Step& step, Reaction& reaction) {
    const Pose& pose = step.pose;
    const bool by_pose = step.coupling == Coupling::by_pose;
    const Vec2 size = extent_.max - extent_.min;
    const double damping =
        pad_.stiffness > 0 ? pad_.damping / (size.x * size.y) : law_.stiffness() * soil_relaxation;
    std::array<Stretch, stretches> parts{};
    double area = 0;
    for (const PadPost& post : posts_) {
      if (post.pressure <= 0) continue;
      const Vec3 arm = with_z(frame_.to_world(post.touch.at) - frame_.origin,
                              post.touch.bottom + post.pressure * law_.give);
      double pressure = post.pressure;
      // Yielding soil bears what it bears, however fast; a suspension always damps.
      const bool damped = pad_.stiffness > 0 || post.set <= post.mark.set;
      if (damped) reaction.damping += damping * post.touch.area;
      if (by_pose && damped) {
        pressure =
            std::clamp(pressure - damping * dot(pose.velocity + cross(pose.angular_velocity, arm), normal_),
                       0.0, 2 * pressure);
      }
      const double load = pressure * post.touch.area;
      Stretch& part = parts[static_cast<std::size_t>(
          std::clamp((post.touch.at.x - extent_.min.x) / size.x, 0.0, 0.999) * stretches)];
      part = {part.load + load, part.area + post.touch.area, part.centre + arm * load};
      reaction.moment = reaction.moment + cross(arm, normal_ * load);
      reaction.force = reaction.force + normal_ * load;
      reaction.sinkage += post.sinkage * post.touch.area;
      area += post.touch.area;
    }
    reaction.contact = Contact::touching;
    reaction.sinkage /= area;
    reaction.stiffness = law_.stiffness() * area;

    const Vec3 forward = normalized(cross(with_z(left_of(frame_.forward), 0), normal_));
    const Vec3 left = cross(normal_, forward);
    const auto along_ground = [&](const Vec3& v) {
      return by_pose ? Vec2{dot(v, forward), dot(v, left)} : frame_.to_local(plan(v));
    };
    next_.resistance = advance_shear(now_.resistance, along_ground(pose.velocity) * step.duration, 0,
                                     strength.shear_modulus / 2);
    const double share = length(next_.resistance);
    const Vec2 heading = share > 1e-9 ? next_.resistance * (1 / share) : Vec2{1, 0};
    reaction.resistance =
        rut_resistance(posts_, law_, heading, std::abs(heading.x) * size.y + std::abs(heading.y) * size.x);
    reaction.force =
        reaction.force - (forward * next_.resistance.x + left * next_.resistance.y) * reaction.resistance;

    for (std::size_t i = 0; i < stretches; ++i) {
      if (parts[i].load <= 0) continue;
      const double capacity =
          shear_capacity(strength, parts[i].area, parts[i].load, pad_.grouser_height, size.y);
      reaction.traction += capacity;
      if (!physics.shear) continue;
      const Vec3 arm = parts[i].centre * (1 / parts[i].load);
      const Vec2 sliding =
          along_ground(pose.velocity + cross(pose.angular_velocity, arm)) - Vec2{belt_speed_, 0};
      next_.shear[i] = advance_shear(now_.shear[i], sliding * step.duration,
                                     std::abs(belt_speed_) * step.duration / size.x, strength.shear_modulus);
      const Vec3 shear = (forward * next_.shear[i].x + left * next_.shear[i].y) * -capacity;
      reaction.force = reaction.force + shear;
      reaction.moment = reaction.moment + cross(arm, shear);
      reaction.shear_stiffness += capacity / strength.shear_modulus;
    }
  }

  void press(Ground& ground, const Window& window, double moved) {
    imprint_.travel(moved);
    bool touching = false;
    for (PadPost& post : posts_) {
      if (post.set <= 0) continue;
      touching = touching || post.pressure > 0;
      const auto more = static_cast<std::int32_t>(post.set / height_unit) - post.mark.lowered;
      if (more > 0) press_post(ground, post.touch.site, more, compressibility_, post.mark, spoil_);
      post.mark.set = static_cast<float>(post.set);
      imprint_.set(post.touch.site.index, post.mark);
    }
    if (touching) {
      last_ = {frame_.origin, frame_.forward,
               joined(joined(extent_, Vec2{0.75, 0.75} * spacing_), Vec2{-0.75, -0.75} * spacing_)};
      if (pad_.mesh) last_.extent = extent_;
      unbermed_ += moved;
    }
    const Vec2 size = extent_.max - extent_.min;
    const double berm_posts = 2 * (size.x + size.y) * berm_width_ / square(spacing_);
    if (!touching || unbermed_ >= 2 * spacing_ || static_cast<double>(spoil_.mass) > 20 * berm_posts)
      build_berms(ground, window);
  }

  /// All round a pad that is pressed straight down, and beside one that moves.
  void build_berms(Ground& ground, const Window& window) {
    const bool beside = std::exchange(unbermed_, 0) > spacing_ / 2;
    const Box2 inner = last_.extent;
    spread(ground, window, last_, {padded(inner, berm_width_)}, spoil_, [&](Vec2 at) {
      const Vec2 gap{std::max(inner.min.x - at.x, at.x - inner.max.x),
                     std::max(inner.min.y - at.y, at.y - inner.max.y)};
      const double out = std::max(gap.x, gap.y) / berm_width_;
      return out < 0 || (beside && gap.y < 0) ? 0 : (out + 0.1) * square(1 - out);
    });
  }

  Pad pad_;
  double spacing_;
  double berm_width_;
  Imprint imprint_;
  State now_;
  Spoil spoil_;
  Rectangle last_;       // Where it last touched.
  double unbermed_ = 0;  // m moved since the last berm.

  // From `sense`, for `act`.
  State next_;
  Rectangle frame_;
  Box2 extent_;  // Of the contact, in that frame.
  Vec3 normal_{0, 0, 1};
  PadLaw law_;
  double compressibility_ = 1;
  double belt_speed_ = 0;
  std::vector<PadPost> posts_;
  std::vector<Touch> touches_;
  std::vector<double> scratch_;
};

}  // namespace

std::unique_ptr<Tool> make_pad(const Pad& pad, const Grid& grid) {
  return std::make_unique<PadTool>(pad, grid);
}

}  // namespace dtc
