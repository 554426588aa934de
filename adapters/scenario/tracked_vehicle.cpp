#include <optional>
#include <utility>

#include "adapters/scenario/attitude.hpp"
#include "adapters/scenario/driver.hpp"
#include "adapters/scenario/rammer.hpp"
#include "adapters/scenario/vehicles.hpp"
#include "services/base/gravity.hpp"

namespace dtc::scenario {
namespace {

std::optional<MountedImplement> implement_of(const Drive& drive, Core& core) {
  if (!drive.model.blade && !drive.model.arm) return std::nullopt;
  return MountedImplement(drive.model.blade ? make_blade(drive, core) : make_arm(drive, core), core);
}

/// A vehicle with no dynamics. The core finds its tracks' depth from their load, and they run without slip.
class TrackedVehicle final : public Actor {
 public:
  TrackedVehicle(const Drive& drive, Core& core)
      : Actor(drive.role),
        core_(core),
        model_(drive.model),
        speed_(drive.speed),
        implement_(implement_of(drive, core)),
        lead_(implement_ ? implement_->script().lead() : 0),
        chassis_(Route(drive.path, model_.turning_radius), lead_),
        driver_(drive),
        rammer_(model_, lead_) {}

  Status mount_parts() {
    Status status = mount("track left");
    if (status) status = mount("track right");
    if (status && implement_) status = implement_->mount();
    return status;
  }

  std::vector<Vec2> places(double duration) const override {
    std::vector<Vec2> places = chassis_.places(speed_ * duration);
    if (implement_) std::ranges::copy(implement_->script().places(), std::back_inserter(places));
    return places;
  }

  Status act(double time) override {
    const double step = time - std::exchange(time_, time);
    const Vec2 before = chassis_.forward();
    driver_.drive(chassis_, time, core_, std::array{parts_[left].id, parts_[right].id});
    const Vec2 forward = chassis_.forward();
    const double turn = std::atan2(cross(before, forward), dot(before, forward));
    for (const std::size_t side : {left, right}) {
      const Vec2 at = chassis_.place_of({-lead_, (side == left ? 0.5 : -0.5) * model_.gauge});
      const Pose pose{.position = with_z(at, 0),
                      .orientation = attitude(forward, 0, 0),
                      .angular_velocity = {0, 0, step > 0 ? turn / step : 0},
                      .load = model_.mass * gravity / 2};
      if (Status moved = move(parts_[side], pose, step); !moved) return moved;
    }
    if (Status rammed = rammer_.follow(chassis_, core_); !rammed || !implement_) return rammed;
    return implement_->follow(chassis_, speed_, driver_.driven_time(), step);
  }

  std::string remark() const override { return rammer_.remark(); }

  Status read(std::vector<Reading>& readings) const override {
    if (Status status = read_gear(core_, role().name, parts_, readings); !status) return status;
    return implement_ ? implement_->read(role().name, readings) : Status{};
  }

  std::optional<Journey> journey() const override { return driver_.journey(); }

  Status draw(Scenery& scenery) const override {
    std::vector<Reading> readings;
    if (Status status = read(readings); !status) return status;
    draw_on(readings[left].reaction, readings[right].reaction, scenery);
    return {};
  }

  Status retire(Scenery& scenery) override {
    if (Status drawn = draw(scenery); !drawn) return drawn;
    if (Status removed = remove_gear(core_, parts_); !removed) return removed;
    return implement_ ? implement_->remove() : Status{};
  }

 private:
  struct Part {
    ModifierId id;
    std::string name;
    std::optional<Pose> pose;  ///< The last one.
  };
  /// Places in `parts_`.
  static constexpr std::size_t left = 0, right = 1;

  Status mount(std::string name) {
    const Result<ModifierId> id = core_.add_modifier(*model_.tracks, Coupling::by_load);
    if (id) parts_.push_back({*id, std::move(name)});
    return id.status();
  }

  /// Adds the velocity that the move took.
  Status move(Part& part, Pose pose, double step) {
    if (part.pose && step > 0) pose.velocity = (pose.position - part.pose->position) * (1 / step);
    part.pose = pose;
    return core_.set_pose(part.id, pose);
  }

  void draw_on(const Reaction& on_left, const Reaction& on_right, Scenery& scenery) const {
    if (on_left.contact != Contact::touching || on_right.contact != Contact::touching) return;
    const Vec3 across = normalized(on_left.position - on_right.position);
    const Vec3 ahead = normalized(cross(across, on_left.normal + on_right.normal));
    const Basis axes{ahead, across, cross(ahead, across)};
    // The core puts a sprung track where it would be if its suspension had not given way.
    const Track& belt = *model_.tracks;
    const double sag =
        belt.suspension_stiffness > 0 ? model_.mass * gravity / 2 / belt.suspension_stiffness : 0;
    const Carriage carriage{(on_left.position + on_right.position) * 0.5 + axes.z * sag, axes};

    constexpr Colour steel{0.13F, 0.13F, 0.13F};
    const double radius = 0.18 * model_.gauge;
    const double half = belt.length / 2;
    const int gaps = static_cast<int>(std::clamp(half / radius, 1.0, 12.0));
    for (const double side : {-0.5, 0.5}) {
      const Vec3 middle = carriage.origin + across * (side * model_.gauge);
      scenery.blocks.push_back(
          {middle, axes, {{-half, -belt.width / 2, 0}, {half, belt.width / 2, 2 * radius}}, steel});
      for (int i = 0; i <= gaps; ++i) {
        const Vec3 hub = middle + axes * Vec3{belt.length * i / gaps - half, 0, radius};
        scenery.tyres.push_back({hub, across, {radius, belt.width}});
      }
    }
    draw_body(model_, model_.body, carriage, scenery);
    if (implement_) implement_->draw(carriage, scenery);
  }

  Core& core_;
  VehicleModel model_;
  double speed_;
  std::optional<MountedImplement> implement_;
  double lead_;
  Chassis chassis_;
  Driver driver_;
  Rammer rammer_;
  std::vector<Part> parts_;
  double time_ = 0;
};

}  // namespace

Result<std::unique_ptr<Actor>> make_actor(const Drive& drive, Core& core) {
  if (!drive.model.tracks) return make_wheeled_vehicle(drive, core);
  auto vehicle = std::make_unique<TrackedVehicle>(drive, core);
  if (const Status mounted = vehicle->mount_parts(); !mounted) return mounted.error();
  return {std::move(vehicle)};
}

}  // namespace dtc::scenario
