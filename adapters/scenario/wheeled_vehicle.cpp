#include <fmt/format.h>

#include <numeric>

#include "adapters/scenario/attitude.hpp"
#include "adapters/scenario/chassis.hpp"
#include "adapters/scenario/driver.hpp"
#include "adapters/scenario/rammer.hpp"
#include "adapters/scenario/vehicles.hpp"
#include "services/base/gravity.hpp"

namespace dtc::scenario {
namespace {

/// To the middle of the axles that do not steer.
double wheelbase_of(const VehicleModel& model) {
  const auto fixed = static_cast<double>(model.axles.size() - 1);
  return fixed == 0 ? 0 : std::accumulate(model.axles.begin(), model.axles.end(), 0.0) / fixed;
}

/// A vehicle with no dynamics. Its wheels roll at a set slip, and the core finds their depth from their load.
class WheeledVehicle final : public Actor {
 public:
  WheeledVehicle(const Drive& drive, Core& core)
      : Actor(drive.role),
        core_(core),
        model_(drive.model),
        speed_(drive.speed),
        overspeed_(drive.slip > 0 ? 1 / (1 - drive.slip) : 1 + drive.slip),
        chassis_(Route(drive.path, model_.turning_radius), wheelbase_of(model_)),
        driver_(drive),
        rammer_(model_) {
    if (model_.blade) blade_.emplace(make_blade(drive, core), core);
  }

  Status mount_wheels() {
    using Side = std::pair<std::string_view, double>;
    const std::vector<Side> sides =
        model_.gauge > 0 ? std::vector<Side>{{" left", 0.5}, {" right", -0.5}} : std::vector<Side>{{"", 0}};
    for (std::size_t axle = 0; axle < model_.axles.size(); ++axle) {
      for (const auto& [side, share] : sides) {
        const Result<ModifierId> id = core_.add_modifier(model_.wheel, Coupling::by_load);
        if (!id) return id.status();
        gear_.push_back(*id);
        const Vec2 offset{-model_.axles[axle], share * model_.gauge};
        wheels_.push_back({*id, fmt::format("axle {}{}", axle + 1, side), offset, axle == 0,
                           chassis_.place_of(offset), chassis_.forward()});
      }
    }
    return blade_ ? blade_->mount() : Status{};
  }

  std::vector<Vec2> places(double duration) const override { return chassis_.places(speed_ * duration); }

  Status act(double time) override {
    const double step = time - std::exchange(time_, time);
    driver_.drive(chassis_, time, core_, gear_);
    lean_wheels();
    for (MountedWheel& wheel : wheels_) {
      const Vec2 move = chassis_.place_of(wheel.offset) - wheel.at;
      wheel.at = chassis_.place_of(wheel.offset);
      if (!wheel.steers) {
        wheel.forward = chassis_.forward();
      } else if (length(move) > 1e-6) {
        wheel.forward = move * (1 / length(move));
      }
      const Vec2 velocity = step > 0 ? move * (1 / step) : Vec2{};
      const double spin = overspeed_ * dot(velocity, wheel.forward) / model_.wheel.radius;
      const Pose pose{.position = with_z(wheel.at, 0),
                      .orientation = attitude(wheel.forward, wheel.lean, 0),
                      .velocity = with_z(velocity, 0),
                      .angular_velocity = wheel.axle() * spin,
                      .load = model_.mass * gravity / static_cast<double>(wheels_.size())};
      if (Status posed = core_.set_pose(wheel.id, pose); !posed) return posed;
    }
    const Status rammed = rammer_.follow(chassis_, core_);
    return rammed && blade_ ? blade_->follow(chassis_, speed_, driver_.driven_time(), step) : rammed;
  }

  std::string remark() const override { return rammer_.remark(); }

  Status read(std::vector<Reading>& readings) const override {
    if (Status status = read_gear(core_, role().name, wheels_, readings); !status) return status;
    return blade_ ? blade_->read(role().name, readings) : Status{};
  }

  std::optional<Journey> journey() const override { return driver_.journey(); }

  Status draw(Scenery& scenery) const override {
    std::vector<Reading> readings;
    if (Status status = read(readings); !status) return status;
    const auto grounded = [](const Reading& reading) {
      return reading.reaction.contact == Contact::touching;
    };
    if (std::ranges::all_of(std::span(readings).first(wheels_.size()), grounded)) draw_on(readings, scenery);
    return {};
  }

  Status retire(Scenery& scenery) override {
    if (Status drawn = draw(scenery); !drawn) return drawn;
    if (Status removed = remove_gear(core_, wheels_); !removed) return removed;
    return blade_ ? blade_->remove() : Status{};
  }

 private:
  struct MountedWheel {
    ModifierId id;
    std::string name;
    Vec2 offset;  ///< On the chassis.
    bool steers = false;
    Vec2 at;
    Vec2 forward;
    double lean = 0;  ///< Radians by which its axle rises to the left.

    Vec3 axle() const { return with_z(left_of(forward) * std::cos(lean), std::sin(lean)); }
  };

  /// Where the last frame left the hub; before the first, it rests on the surface. NaN over a void.
  double hub_height(const MountedWheel& wheel) const {
    const Result<Reaction> last = core_.reaction(wheel.id);
    if (last && last->contact == Contact::touching) return last->position.z;
    const Result<double> ground = core_.height(wheel.at);
    return ground ? *ground + model_.wheel.radius : no_height;
  }

  /// An axle joins its two hubs. A wheel with no partner stands square to the undisturbed ground.
  void lean_wheels() {
    if (model_.gauge == 0) {
      for (MountedWheel& wheel : wheels_) {
        wheel.lean = undisturbed_tilt(core_, wheel.at, left_of(wheel.forward) * (model_.wheel.width / 2));
      }
      return;
    }
    for (std::size_t left = 0; left < wheels_.size(); left += 2) {
      const double rise = hub_height(wheels_[left]) - hub_height(wheels_[left + 1]);
      wheels_[left].lean = wheels_[left + 1].lean = std::isnan(rise) ? 0 : std::atan2(rise, model_.gauge);
    }
  }

  void draw_on(std::span<const Reading> readings, Scenery& scenery) const {
    const auto hub = [&](std::size_t wheel) { return readings[wheel].reaction.position; };
    const std::size_t last = wheels_.size() - 1;
    for (std::size_t i = 0; i <= last; ++i) {
      scenery.tyres.push_back({hub(i), wheels_[i].axle(), model_.wheel});
    }
    if (model_.gauge == 0 || model_.axles.size() < 2) return;
    const Vec3 front = (hub(0) + hub(1)) * 0.5;
    const Vec3 ahead = normalized(front - (hub(last - 1) + hub(last)) * 0.5);
    const Vec3 up = normalized(cross(ahead, hub(0) - hub(1) + hub(last - 1) - hub(last)));
    const Basis axes{ahead * model_.axles.back(), cross(up, ahead) * model_.gauge, up * model_.wheel.radius};
    for (const BodyPart& part : model_.body) scenery.blocks.push_back({front, axes, part.box, part.colour});
    if (blade_) blade_->draw({front - up * model_.wheel.radius, {ahead, cross(up, ahead), up}}, scenery);
  }

  Core& core_;
  VehicleModel model_;
  double speed_;
  double overspeed_;  // The rim's speed over the axle's.
  Chassis chassis_;
  Driver driver_;
  Rammer rammer_;
  std::vector<ModifierId> gear_;
  std::vector<MountedWheel> wheels_;
  std::optional<MountedImplement> blade_;
  double time_ = 0;
};

}  // namespace

Result<std::unique_ptr<Actor>> make_wheeled_vehicle(const Drive& drive, Core& core) {
  auto vehicle = std::make_unique<WheeledVehicle>(drive, core);
  if (const Status mounted = vehicle->mount_wheels(); !mounted) return mounted.error();
  return {std::move(vehicle)};
}

}  // namespace dtc::scenario
