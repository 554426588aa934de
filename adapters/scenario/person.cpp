#include <utility>

#include "adapters/scenario/attitude.hpp"
#include "adapters/scenario/chassis.hpp"
#include "adapters/scenario/vehicles.hpp"
#include "services/base/gravity.hpp"

namespace dtc::scenario {
namespace {

constexpr Foot boot{0.3, 0.12};
constexpr double pace = 0.7;       // m from one print to the next.
constexpr double straddle = 0.12;  // m from the path to the middle of a print.

/// In metres from the middle of the sole.
std::vector<BodyPart> figure(Posture posture) {
  constexpr Colour cloth{0.3F, 0.34F, 0.22F};
  constexpr Colour pack{0.42F, 0.38F, 0.26F};
  constexpr Colour skin{0.8F, 0.62F, 0.5F};
  std::vector<BodyPart> parts;
  const auto pair = [&](const Box3& box) {
    parts.push_back({box, cloth});
    parts.push_back({{{box.min.x, -box.max.y, box.min.z}, {box.max.x, -box.min.y, box.max.z}}, cloth});
  };
  const auto head = [&](double x, double z) {
    parts.push_back({{{x - 0.09, -0.08, z}, {x + 0.1, 0.08, z + 0.16}}, skin});
    parts.push_back({{{x - 0.13, -0.12, z + 0.14}, {x + 0.12, 0.12, z + 0.28}}, cloth});
  };
  if (posture == Posture::prone) {
    pair({{-0.9, 0.03, 0}, {0, 0.19, 0.17}});
    pair({{0.4, 0.2, 0}, {0.95, 0.31, 0.13}});
    parts.push_back({{{0, -0.21, 0}, {0.6, 0.21, 0.26}}, cloth});
    parts.push_back({{{0.08, -0.16, 0.26}, {0.52, 0.16, 0.45}}, pack});
    head(0.7, 0.14);
    return parts;
  }
  const double hip = posture == Posture::standing ? 0.9 : 0.5;
  pair({{-0.09, 0.02, 0}, {0.09, 0.18, hip}});
  if (posture == Posture::kneeling) pair({{-0.5, 0.02, 0}, {0, 0.18, 0.15}});
  pair({{-0.06, 0.21, hip - 0.05}, {0.07, 0.31, hip + 0.58}});
  parts.push_back({{{-0.13, -0.21, hip}, {0.13, 0.21, hip + 0.62}}, cloth});
  parts.push_back({{{-0.34, -0.17, hip + 0.12}, {-0.13, 0.17, hip + 0.6}}, pack});
  head(0, hip + 0.62);
  return parts;
}

/// All the weight is on one boot after the other, and at the path's end on the posture's sole.
class Walker final : public Actor {
 public:
  Walker(const Person& person, Core& core)
      : Actor(person.role), core_(core), person_(person), chassis_(Route(person.path, 1), 0.3) {}

  std::vector<Vec2> places(double duration) const override {
    return chassis_.places(person_.speed * duration);
  }

  Status act(double time) override {
    const double gone = person_.speed * time;
    const bool arrives = gone >= chassis_.route().length();
    const double paces = std::floor(gone / pace);
    if (arrived_ || (!arrives && paces == paces_)) return {};
    arrived_ = arrives;
    paces_ = paces;
    chassis_.drive_to(arrived_ ? gone : paces * pace);
    const double aside = std::fmod(paces, 2) == 0 ? straddle : -straddle;
    const Vec2 at = chassis_.place_of({0, arrived_ ? 0 : aside});
    forward_ = chassis_.forward();
    if (const Vec2 to = person_.facing.value_or(at) - at; arrived_ && length(to) > 0)
      forward_ = to * (1 / length(to));
    // A new modifier for each print, since one that moved would be dragged there.
    if (Status lifted = lift(); !lifted) return lifted;
    const Result<ModifierId> id =
        core_.add_modifier(arrived_ ? footprint(person_.posture) : boot, Coupling::by_load);
    if (!id) return id.status();
    sole_ = *id;
    return core_.set_pose(
        *id,
        {.position = with_z(at, 0), .orientation = attitude(forward_, 0, 0), .load = person_.mass * gravity});
  }

  Status read(std::vector<Reading>& readings) const override {
    if (!sole_) return {};
    const Result<Reaction> reaction = core_.reaction(*sole_);
    if (reaction) readings.push_back({role().name, arrived_ ? "body" : "boot", *reaction});
    return reaction.status();
  }

  Status draw(Scenery& scenery) const override {
    std::vector<Reading> readings;
    if (Status status = read(readings); !status) return status;
    if (!readings.empty() && readings[0].reaction.contact == Contact::touching)
      draw_on(readings[0].reaction, scenery);
    return {};
  }

  Status retire(Scenery& scenery) override {
    const Status drawn = draw(scenery);
    return drawn ? lift() : drawn;
  }

 private:
  Status lift() {
    const std::optional<ModifierId> id = std::exchange(sole_, std::nullopt);
    return id ? core_.remove_modifier(*id) : Status{};
  }

  void draw_on(const Reaction& reaction, Scenery& scenery) const {
    const Posture posture = arrived_ ? person_.posture : Posture::standing;
    const Vec3 up = posture == Posture::prone ? reaction.normal : Vec3{0, 0, 1};
    const Vec3 ahead = normalized(cross(with_z(left_of(forward_), 0), up));
    for (const BodyPart& part : figure(posture))
      scenery.blocks.push_back({reaction.position, {ahead, cross(up, ahead), up}, part.box, part.colour});
  }

  Core& core_;
  Person person_;
  Chassis chassis_;
  std::optional<ModifierId> sole_;
  Vec2 forward_;
  double paces_ = -1;
  bool arrived_ = false;
};

}  // namespace

Result<std::unique_ptr<Actor>> make_actor(const Person& person, Core& core) {
  return {std::make_unique<Walker>(person, core)};
}

}  // namespace dtc::scenario
