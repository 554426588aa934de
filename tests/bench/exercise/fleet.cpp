#include "tests/bench/exercise/fleet.hpp"

#include <numbers>

#include "services/base/vector_math.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

constexpr double speed = 5;
constexpr double turning_radius = 10;
constexpr double wheel_load = 8000;  // N
constexpr std::array<Vec2, 4> hubs{{{1.65, 0.9}, {1.65, -0.9}, {-1.65, 0.9}, {-1.65, -0.9}}};

}  // namespace

Fleet::Fleet(Core& core, std::size_t vehicles, const Box2& area)
    : area_(padded(area, -2.5 * turning_radius)) {
  for (std::size_t i = 0; i < vehicles; ++i) {
    trucks_.push_back({any_place(), any_place(), dice_(-std::numbers::pi, std::numbers::pi)});
    for (std::size_t hub = 0; hub < hubs.size(); ++hub) sure(core.add_modifier(Wheel{}, Coupling::by_load));
  }
  sure(core.set_command(ReadPoses(&Fleet::read_poses, this)));
  sure(core.set_command(ApplyForces(&Fleet::apply_forces, this)));
}

void Fleet::drive(double step) {
  const double most = speed * step / turning_radius;
  for (Truck& truck : trucks_) {
    // A goal within the turning circle could never be reached.
    if (length(truck.goal - truck.at) < 2 * turning_radius) truck.goal = any_place();
    const Vec2 forward{std::cos(truck.course), std::sin(truck.course)};
    const Vec2 way = truck.goal - truck.at;
    truck.course += std::clamp(std::atan2(cross(forward, way), dot(forward, way)), -most, most);
    truck.at = truck.at + forward * (speed * step);
  }
}

void Fleet::read_poses(std::span<ModifierPose> poses) const {
  auto pose = poses.begin();
  for (const Truck& truck : trucks_) {
    const Vec2 forward{std::cos(truck.course), std::sin(truck.course)};
    const Quaternion orientation = from_yaw(truck.course);
    for (const Vec2 hub : hubs) {
      (pose++)->pose = {.position = with_z(truck.at + forward * hub.x + left_of(forward) * hub.y, 0),
                        .orientation = orientation,
                        .velocity = with_z(forward * speed, 0),
                        .load = wheel_load};
    }
  }
}

void Fleet::apply_forces(std::span<const Reaction> reactions) {
  steps_ += reactions.size();
  for (const Reaction& reaction : reactions) {
    if (reaction.contact != Contact::touching) continue;
    ++borne_;
    sinkage_ += reaction.sinkage;
  }
}

}  // namespace dtc::test
