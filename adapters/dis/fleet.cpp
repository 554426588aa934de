#include "adapters/dis/fleet.hpp"

#include <utility>

#include "adapters/dis/rotation.hpp"
#include "adapters/dis/rows.hpp"
#include "services/base/first_error.hpp"
#include "services/base/gravity.hpp"
#include "services/base/text.hpp"

namespace dtc::dis {
namespace {

constexpr double max_speed = 150;           // m/s. What moves faster over the ground has jumped.
constexpr double min_speed = 0.05;          // m/s, below which a wheel keeps to the body's heading.
constexpr double ram_distance = 0.25;       // m that a hull moves before it strikes again.
constexpr double max_sweep = 200;           // m in one update. What goes further has jumped.
constexpr std::size_t max_hulls = 100'000;  // That wait for pending features.

Result<ModifierId> add_runner(Core& core, const RunningGear& gear) {
  return core.add_modifier(std::visit([](const auto& shape) { return Shape(shape); }, gear.shape),
                           Coupling::by_load);
}

Vec2 placed(Vec2 origin, Vec2 forward, Vec2 offset) {
  return origin + forward * offset.x + left_of(forward) * offset.y;
}

}  // namespace

Status Fleet::try_gear() const {
  for (const RunningGear& gear : station_.settings.gear) {
    if (gear.mass == 0) continue;
    const Result<ModifierId> id = add_runner(station_.core, gear);
    if (!id) return fail(id.error().code, {"the running gear '", gear.name, "': ", id.error().message});
    if (Status removed = station_.core.remove_modifier(*id); !removed) return removed;
  }
  return {};
}

void Fleet::hear(const EntityState& state, std::uint32_t timestamp, double now) {
  const GatewaySettings& settings = station_.settings;
  const RunningGear* gear = look_up(settings.gear, state.type);
  const bool platform = state.type.kind == 1 && state.type.domain == 1;
  if (!gear && platform && !election_.has_gateway(state.id.simulator)) ++station_.counts.without_gear;
  const bool active = (state.appearance & EntityState::deactivated) == 0;
  auto known = entities_.find(state.id);
  if (known == entities_.end()) {
    if (!active) return;
    const bool room = (gear ? geared_ : entities_.size() - geared_) < settings.max_entities;
    ++(room ? station_.counts.entities : station_.counts.refused);
    if (!room) return;
    known = entities_.emplace(state.id, Followed{Reckoner(settings.smoothing), gear}).first;
    if (gear) ++geared_;
  }
  Followed& entity = known->second;
  entity.heard = now;
  const Reckoner::Outcome outcome = entity.reckoner.hear(state, timestamp, now);
  if (outcome == Reckoner::Outcome::stale) {
    ++station_.counts.stale_states;
    return;
  }
  entity.gone = !active;
  if (outcome == Reckoner::Outcome::jumped || gear != entity.gear) entity.jumped = true;
  entity.gear = gear;
}

void Fleet::hear(const EntityUpdate& update, std::uint32_t timestamp, double now) {
  const auto known = entities_.find(update.id);
  if (known == entities_.end()) return;
  EntityState state = known->second.reckoner.state();
  state.velocity = update.velocity;
  state.location = update.location;
  state.orientation = update.orientation;
  state.appearance = update.appearance;
  hear(state, timestamp, now);
}

void Fleet::dismiss() {
  for (auto& [id, entity] : entities_) entity.gone = true;
  hulls_.clear();
}

Status Fleet::advance(double now, double step, bool presses) {
  FirstError errors;
  for (auto& [id, entity] : entities_) {
    if (!entity.gone && now - entity.heard > station_.settings.entity_timeout) {
      entity.gone = true;
      ++station_.counts.timed_out;
    }
    const bool drives = presses && is_driven(id, entity);
    if (std::exchange(entity.jumped, false) || !drives) errors.note(unmount(entity));
    if (drives) errors.note(drive(entity, now, step));
  }
  std::erase_if(entities_,
                [](const auto& entry) { return entry.second.gone && entry.second.runners.empty(); });
  geared_ = std::ranges::count_if(entities_, [](const auto& entry) { return entry.second.gear != nullptr; });
  errors.note(ram());
  return errors.status();
}

bool Fleet::is_driven(const EntityId& id, const Followed& entity) const {
  return !entity.gone && entity.gear && entity.gear->mass > 0 && !election_.has_gateway(id.simulator);
}

bool Fleet::touches_ground(const Vec3& place) const {
  if (station_.settings.ground_clamp) return true;
  const Result<GroundSample> ground = station_.sample(plan(place));
  return ground && std::abs(place.z - (ground->height - ground->change)) <= station_.settings.clearance;
}

Status Fleet::drive(Followed& entity, double now, double step) {
  const Stance stance = entity.reckoner.at(now);
  const std::optional<Vec3> place = station_.locate(stance.location);
  const auto forward =
      place ? station_.facing(stance.location, plan(*place), stance.orientation) : std::nullopt;
  if (!forward || !touches_ground(*place)) return unmount(entity);
  if (Status mounted = mount(entity, plan(*place), *forward); !mounted) return mounted;
  sweep(entity, plan(*place), *forward);

  const double rate = step > 1e-5 ? 1 / step : 0;
  const double turn = std::atan2(cross(entity.forward, *forward), dot(entity.forward, *forward));
  entity.forward = *forward;
  const bool wheeled = std::holds_alternative<Wheel>(entity.gear->shape);
  for (std::size_t i = 0; i < entity.runners.size(); ++i) {
    Runner& runner = entity.runners[i];
    const Vec2 at = placed(plan(*place), *forward, runner.offset);
    Vec2 velocity = (at - std::exchange(runner.at, at)) * rate;
    if (length(velocity) > max_speed) velocity = {};
    // DIS says nothing of steering, so each wheel rolls the way that it goes.
    const Vec2 way = wheeled && length(velocity) > min_speed
                         ? velocity * std::copysign(1, dot(velocity, *forward))
                         : *forward;
    const Vec3 lean{wheeled ? lean_of(entity, i) : 0, 0, 0};
    const Pose pose{.position = with_z(at, 0),
                    .orientation = composed(from_yaw(std::atan2(way.y, way.x)), rotation_by(lean)),
                    .velocity = with_z(velocity, 0),
                    .angular_velocity = {0, 0, wheeled ? 0 : turn * rate},
                    .load = entity.gear->mass * gravity / static_cast<double>(entity.runners.size())};
    Status posed = station_.core.set_pose(runner.id, station_.to_host(pose));
    // The host may have restored a snapshot from before it was mounted.
    if (!posed) return posed.is(ErrorCode::stale_id) ? unmount(entity) : posed;
  }
  return {};
}

void Fleet::sweep(Followed& entity, Vec2 at, Vec2 forward) {
  const Vec2 way = at - entity.rammed;
  if (length(way) < ram_distance) return;
  entity.rammed = at;
  const Vec3 size = hull_size(*entity.gear);
  const auto fitted = [](double metres) { return std::clamp(metres, 0.1, 100.0); };
  const auto* wheel = std::get_if<Wheel>(&entity.gear->shape);
  RammingHull hull{.travel = station_.to_host(forward * std::copysign(1, dot(way, forward))),
                   .length = fitted(size.x),
                   .width = fitted(size.y),
                   .height = fitted(size.z),
                   .mass = std::max(entity.gear->mass, 0.1)};
  hull.clearance = std::min(wheel ? wheel->radius : hull.clearance, hull.height);
  const int steps = length(way) > max_sweep ? 1 : static_cast<int>(std::ceil(length(way) / hull.length));
  for (int i = steps - 1; i >= 0 && hulls_.size() < max_hulls; --i) {
    hull.at = station_.to_host(at - way * (static_cast<double>(i) / steps));
    hulls_.push_back(hull);
  }
}

Status Fleet::ram() {
  if (hulls_.empty()) return {};
  Status status = station_.core.ram(hulls_);
  if (status.is(ErrorCode::pending)) return {};
  hulls_.clear();
  return status;
}

Status Fleet::mount(Followed& entity, Vec2 at, Vec2 forward) {
  const RunningGear& gear = *entity.gear;
  const std::size_t sides = gear.gauge > 0 ? 2 : 1;
  for (std::size_t i = entity.runners.size(); i < gear.axles.size() * sides; ++i) {
    const Result<ModifierId> id = add_runner(station_.core, gear);
    if (!id) return id.status();
    const Vec2 offset{gear.axles[i / sides], gear.gauge * (i % 2 == 0 ? 0.5 : -0.5)};
    entity.runners.push_back({*id, offset, placed(at, forward, offset)});
    entity.forward = forward;
    entity.rammed = at;
  }
  return {};
}

Status Fleet::unmount(Followed& entity) {
  for (; !entity.runners.empty(); entity.runners.pop_back()) {
    Status removed = station_.core.remove_modifier(entity.runners.back().id);
    if (removed || removed.is(ErrorCode::stale_id)) continue;
    entity.jumped = true;
    return removed;
  }
  return {};
}

double Fleet::lean_of(const Followed& entity, std::size_t runner) const {
  if (entity.gear->gauge == 0 || (runner | 1U) >= entity.runners.size()) return 0;
  const Result<Reaction> left = station_.core.reaction(entity.runners[runner - runner % 2].id);
  const Result<Reaction> right = station_.core.reaction(entity.runners[runner | 1U].id);
  if (!left || !right || left->contact != Contact::touching || right->contact != Contact::touching) return 0;
  return std::atan2(station_.height_of(left->position - right->position), entity.gear->gauge);
}

std::vector<Entity> Fleet::entities(double now) const {
  std::vector<Entity> all;
  for (const auto& [id, entity] : entities_) {
    std::optional<Pose> pose = entity.gone ? std::nullopt : station_.pose_of(entity.reckoner.at(now));
    if (!pose) continue;
    const EntityState& state = entity.reckoner.state();
    // Platforms and life forms.
    const bool on_land = state.type.domain == 1 && (state.type.kind == 1 || state.type.kind == 3);
    if (on_land && station_.settings.ground_clamp) {
      if (const Result<GroundSample> ground = station_.sample(plan(pose->position)))
        pose->position.z = ground->height;
    }
    const Pose shown = station_.to_host(*pose);
    Entity& listed = all.emplace_back(
        Entity{id, state.type, state.force, state.marking, entity.gear ? entity.gear->name : "",
               entity.gear ? hull_size(*entity.gear) : Vec3{}, shown.position, shown.orientation});
    for (const Runner& runner : entity.runners) listed.modifiers.push_back(runner.id);
  }
  return all;
}

std::vector<EntityReport> Fleet::vehicles(double now) const {
  constexpr double moment = 0.1;  // s
  std::vector<EntityReport> all;
  for (const auto& [id, entity] : entities_) {
    if (!is_driven(id, entity)) continue;
    const std::optional<Vec3> place = station_.locate(entity.reckoner.at(now).location);
    const std::optional<Vec3> next = station_.locate(entity.reckoner.at(now + moment).location);
    if (!place || !next || !touches_ground(*place)) continue;
    const Vec2 velocity = plan(*next - *place) * (1 / moment);
    if (length(velocity) > max_speed) continue;
    all.push_back({.id = number_of(id),
                   .at = plan(*place),
                   .velocity = velocity,
                   .mass = std::clamp(entity.gear->mass, 1.0, 1e6),
                   .width = std::clamp(hull_size(*entity.gear).y, 0.1, 20.0),
                   .tracked = std::holds_alternative<Track>(entity.gear->shape),
                   .shared = false});
  }
  return all;
}

}  // namespace dtc::dis
