#include <numbers>

#include "adapters/scenario/attitude.hpp"
#include "adapters/scenario/vehicles.hpp"
#include "services/base/curves.hpp"

namespace dtc::scenario {
namespace {

constexpr double clearance = 1.2;  // m between the lip and the ground, as it swings.
constexpr double curled = -35;     // Degrees of pitch at which a bucket is carried.

/// Where the bucket's lip is, about the middle of the tracks. The bucket opens towards the machine.
struct Posture {
  double slew = 0;    ///< Radians counter-clockwise from east.
  double radius = 0;  ///< m
  double height = 0;  ///< m, in the world.
  double pitch = 0;   ///< Degrees that the floor points down.
};

/// A posture, and the share of a cycle by which it is reached.
struct Key {
  double share = 0;
  Posture posture;
};

Posture between(const Key& from, const Key& to, double share) {
  const double eased = smoothstep(from.share, to.share, share);
  const Posture& a = from.posture;
  const Posture& b = to.posture;
  return {a.slew + std::remainder(b.slew - a.slew, 2 * std::numbers::pi) * eased,
          std::lerp(a.radius, b.radius, eased), std::lerp(a.height, b.height, eased),
          std::lerp(a.pitch, b.pitch, eased)};
}

double bearing(Vec2 v) {
  return std::atan2(v.y, v.x);
}

/// Each cycle draws the bucket through the pit, one bucketful deeper than the last, and tips it at the dump.
class DiggingArm final : public Implement {
 public:
  DiggingArm(const Drive& drive, const Core& core)
      : core_(core), model_(drive.model), arm_(*model_.arm), digging_(drive.digging) {}

  std::string name() const override { return "bucket"; }
  Shape shape() const override { return arm_.bucket; }
  std::vector<Vec2> places() const override {
    return digging_ ? std::vector{digging_->dig_at, digging_->dump_at} : std::vector<Vec2>{};
  }

  Pose pose(const Chassis& chassis, double stopped) override {
    const Vec2 pivot = chassis.place_of({});
    if (digging_ && stopped >= 0) begin_cycles(pivot, stopped / digging_->cycle_time);
    Posture posture;
    if (begun_ == 0) {
      const double radius = 0.55 * arm_.reach;
      posture = {bearing(chassis.forward()), radius,
                 std::fmax(surface(pivot), surface(pivot + chassis.forward() * radius)) + clearance, curled};
      keys_.back().posture = posture;
    } else {
      const double share = stopped / digging_->cycle_time - static_cast<double>(begun_ - 1);
      const auto next = std::ranges::upper_bound(keys_.begin() + 1, keys_.end() - 1, share, {}, &Key::share);
      posture = between(*std::prev(next), *next, share);
    }
    const Vec2 out{std::cos(posture.slew), std::sin(posture.slew)};
    return {with_z(pivot + out * posture.radius, posture.height),
            attitude(out * -1, 0, radians(posture.pitch))};
  }

  void draw(const Carriage& carriage, const Pose& pose, Scenery& scenery) const override {
    const Basis bucket = basis_of(pose.orientation);
    const Vec3 ahead = normalized(cross(carriage.axes.z, bucket.y));
    draw_body(model_, arm_.house, {carriage.origin, {ahead, cross(carriage.axes.z, ahead), carriage.axes.z}},
              scenery);

    constexpr Colour steel{0.2F, 0.2F, 0.19F};
    constexpr double plate = 0.05;  // m
    const double size = std::sqrt(arm_.bucket.capacity / arm_.bucket.width);
    const double half = arm_.bucket.width / 2;
    for (const Box3& box : {Box3{{-1.2 * size, -half, 0}, {0, half, plate}},
                            Box3{{-1.2 * size, -half, 0}, {plate - 1.2 * size, half, size}},
                            Box3{{-1.2 * size, -half, size - plate}, {-0.6 * size, half, size}},
                            Box3{{-1.2 * size, -half, 0}, {-0.4 * size, plate - half, size}},
                            Box3{{-1.2 * size, half - plate, 0}, {-0.4 * size, half, size}}}) {
      scenery.blocks.push_back({pose.position, bucket, box, steel});
    }

    // The elbow is the apex of a triangle on the line from the boom's foot to the bucket's pin.
    const Vec3 foot = carriage.origin + (ahead * 0.15 + carriage.axes.z * 0.7) * model_.gauge;
    const Vec3 pin = pose.position + bucket * Vec3{-0.8 * size, 0, size};
    const double boom = 0.58 * arm_.reach;
    const double stick = 0.34 * arm_.reach;
    const double span = length(pin - foot);
    const double along = std::clamp((square(boom) - square(stick) + square(span)) / (2 * span), 0.0, boom);
    const Vec3 line = normalized(pin - foot);
    const Vec3 up = normalized(cross(bucket.y, line));
    const Vec3 elbow = foot + line * along + up * std::sqrt(square(boom) - square(along));
    const Vec3 crook = (foot + elbow) * 0.5 + cross(bucket.y, elbow - foot) * 0.15;
    draw_beam(foot, crook, bucket.y, 0.055 * arm_.reach, model_.paint, scenery);
    draw_beam(crook, elbow, bucket.y, 0.05 * arm_.reach, model_.paint, scenery);
    draw_beam(elbow + (elbow - pin) * 0.2, pin, bucket.y, 0.035 * arm_.reach, model_.paint, scenery);
  }

 private:
  double surface(Vec2 at) const {
    const Result<double> height = core_.height(at);
    return height ? *height : no_height;
  }

  /// Plans the cycles that have begun by now. With no ground to dig, or to dump on, there are none.
  void begin_cycles(Vec2 pivot, double elapsed) {
    while (static_cast<double>(begun_) <= elapsed && begun_ < digging_->cycles.value_or(begun_ + 1)) {
      const Result<SoilId> soil = core_.soil(digging_->dig_at);
      if (!soil || std::isnan(surface(digging_->dump_at))) return;
      if (!digging_->cycles && reached_ >= digging_->depth) return;
      const double swept = arm_.bucket.width * arm_.stroke() * (1 + core_.soils()[*soil].swell);
      reached_ = std::min(reached_ + arm_.bucket.capacity / swept, digging_->depth);
      plan_cycle(pivot);
      ++begun_;
    }
  }

  void plan_cycle(Vec2 pivot) {
    const Vec2 pit = digging_->dig_at - pivot;
    const Vec2 dump = digging_->dump_at - pivot;
    const double half = arm_.stroke() / 2;
    const Vec2 offset = pit * (half / length(pit));
    const double rise = half * std::tan(undisturbed_tilt(core_, digging_->dig_at, offset));
    const double ground = undisturbed_height(core_, digging_->dig_at);
    const double floor = ground - reached_;
    const double aloft = std::max(ground + std::abs(rise), surface(digging_->dump_at)) + clearance;
    const double far = length(pit) + half;
    const double near = length(pit) - half;
    // A bucket starts to empty at 30 degrees, so it goes in a little flatter than that.
    keys_ = {{{0, keys_.back().posture},
              {0.18, {bearing(pit), far, aloft, 25}},
              {0.3, {bearing(pit), far, floor + rise, 25}},
              {0.52, {bearing(pit), near, floor - rise, 5}},
              {0.64, {bearing(pit), near, aloft, curled}},
              {0.8, {bearing(dump), length(dump), aloft, curled}},
              {0.88, {bearing(dump), length(dump), aloft, 85}},
              {1, {bearing(dump), length(dump), aloft, 85}}}};
  }

  const Core& core_;
  VehicleModel model_;
  Arm arm_;
  std::optional<Digging> digging_;
  std::array<Key, 8> keys_{};  // Of the present cycle. Before the first, the last is the posture on the move.
  std::size_t begun_ = 0;
  double reached_ = 0;  // m of depth, by the end of the present cycle.
};

}  // namespace

std::unique_ptr<Implement> make_arm(const Drive& drive, const Core& core) {
  return std::make_unique<DiggingArm>(drive, core);
}

}  // namespace dtc::scenario
