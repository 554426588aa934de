#include "adapters/scenario/attitude.hpp"
#include "adapters/scenario/vehicles.hpp"

namespace dtc::scenario {
namespace {

constexpr double lifting_speed = 0.5;  // m/s
constexpr double ramp_slope = 0.15;    // Of the ends of a cut.

/// A blade under grade control: the middle of its edge follows the path, at a depth below the undisturbed
/// ground. On wheels, it rides ahead of the front axle.
class DozerBlade final : public Implement {
 public:
  DozerBlade(const Drive& drive, const Core& core)
      : core_(core), model_(drive.model), blade_(*model_.blade), dozing_(drive.dozing) {}

  std::string name() const override { return "blade"; }
  Shape shape() const override { return blade_; }

  double lead() const override { return model_.tracks ? reach() : 0; }

  Pose pose(const Chassis& chassis, double stopped) override {
    const Vec2 at = chassis.place_of({reach() - lead(), 0});
    const double angle = radians(dozing_.angle);
    const Vec2 facing = chassis.forward() * std::cos(angle) + left_of(chassis.forward()) * std::sin(angle);
    const double roll = undisturbed_tilt(core_, at, left_of(facing) * (blade_.width / 2));
    const double pitch = -undisturbed_tilt(core_, at, facing * blade_.height);
    return {with_z(at, undisturbed_height(core_, at) - depth(chassis, stopped)),
            attitude(facing, roll, pitch)};
  }

  void draw(const Carriage& carriage, const Pose& pose, Scenery& scenery) const override {
    constexpr Colour worn_steel{0.5F, 0.5F, 0.48F};
    const Basis axes = basis_of(pose.orientation);
    const double half = blade_.width / 2;
    const double height = blade_.height;
    // The face's curve is three flats: the edge at its rake, an upright middle, and a top that leans forward.
    const double setback = 0.3 * height / std::tan(radians(blade_.rake));
    const auto flat = [&](Vec2 from, Vec2 to, Colour colour) {
      const Basis sheet{axes.x, axes.y, axes * Vec3{to.x - from.x, 0, to.y - from.y}};
      scenery.blocks.push_back({pose.position + axes * Vec3{from.x, 0, from.y},
                                sheet,
                                {{-0.12 * height, -half, 0}, {0, half, 1}},
                                colour});
    };
    flat({0, 0}, {-setback, 0.3 * height}, worn_steel);
    flat({-setback, 0.3 * height}, {-setback, 0.7 * height}, model_.paint);
    flat({-setback, 0.7 * height}, {0.12 * height - setback, height}, model_.paint);
    for (const double side : {-1.0, 1.0}) {
      const double out =
          side * (model_.tracks ? model_.gauge + model_.tracks->width + 0.2 : 0.4 * model_.gauge) / 2;
      const Vec3 back{-setback - 0.1 * height, std::clamp(out, -half, half), 0.35 * height};
      draw_beam(carriage.origin + carriage.axes * Vec3{0, out, 0.2 * model_.gauge},
                pose.position + axes * back, carriage.axes.y, 0.18, model_.paint, scenery);
    }
  }

 private:
  /// m from the carriage's origin: far enough for its trailing end to clear the tracks or the bumper.
  double reach() const {
    return (model_.tracks ? 0.7 * model_.tracks->length : 0.24 * model_.axles.back()) + 0.7 * blade_.height +
           blade_.width / 2 * std::abs(std::sin(radians(dozing_.angle)));
  }

  /// The cut starts and ends in a ramp, and then the blade is lifted off its pile.
  double depth(const Chassis& chassis, double stopped) const {
    const double carrying_height = 0.75 * blade_.height;
    if (!dozing_.depth) return -carrying_height;
    const double from_end = std::min(chassis.distance(), chassis.route().length() - chassis.distance());
    const double working = std::min(*dozing_.depth, ramp_slope * from_end);
    return std::max(working - lifting_speed * std::max(stopped, 0.0), std::min(working, -carrying_height));
  }

  const Core& core_;
  VehicleModel model_;
  Blade blade_;
  Dozing dozing_;
};

}  // namespace

std::unique_ptr<Implement> make_blade(const Drive& drive, const Core& core) {
  return std::make_unique<DozerBlade>(drive, core);
}

}  // namespace dtc::scenario
