#include "services/modification/modification.hpp"

#include "services/modification/crater.hpp"

namespace dtc {
namespace {

constexpr std::size_t max_modifiers = 1'000'000;
constexpr std::size_t max_blasts = 100'000;
constexpr std::size_t modifiers_per_task = 32;

Status validate(const Pose& pose, ModifierId id) {
  const auto bad = [&](std::string_view what) {
    return fail(ErrorCode::invalid_argument,
                {"the pose of modifier ", id.index, ".", id.generation, ": its ", what});
  };
  // A comparison with NaN fails, so each of these also refuses that.
  const auto within = [](const Vec3& v, double limit) { return dot(v, v) <= limit * limit; };
  const Quaternion& q = pose.orientation;
  const double norm = q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z;
  if (!within(pose.position, 1e12)) return bad("position is NaN, or beyond 1e12 m");
  if (!(norm > 1e-12 && norm < 1e12)) return bad("orientation is NaN, zero or infinite");
  if (!within(pose.velocity, 1e5)) return bad("velocity is NaN, or over 100 km/s");
  if (!within(pose.angular_velocity, 1e6)) return bad("angular_velocity is NaN, or over 1e6 rad/s");
  if (!(pose.load >= 0 && pose.load <= 1e10)) return bad("load is NaN, negative, or over 1e10 N");
  return {};
}

}  // namespace

Status validate(const Physics& physics) {
  return check_range("physics.posts_per_update", physics.posts_per_update, tile_posts, infinity);
}

Result<SoilStrength> strength_at(const Surroundings& surroundings, const SoilContact& contact) {
  const Soil& soil = surroundings.ground.soils()[contact.soil];
  SoilStrength strength{soil.n, soil.kc, soil.kphi, soil.cohesion, soil.friction_angle, soil.shear_modulus};
  if (!surroundings.soil_response) return strength;
  if (Status status = surroundings.soil_response(contact, strength); !status) return status.error();
  const Status valid = validate(Soil{"-", strength.n, strength.kc, strength.kphi, strength.cohesion,
                                     strength.friction_angle, strength.shear_modulus});
  if (valid) return strength;
  return fail(ErrorCode::command_failed, {"the 'soil response' command gave a bad ", valid.error().message});
}

Result<ModifierId> Modification::add(const Shape& shape, Coupling coupling) {
  if (modifiers_.size() >= max_modifiers)
    return fail(ErrorCode::limit_exceeded, {"a core holds at most ", max_modifiers, " modifiers"});
  Result<std::unique_ptr<Tool>> tool =
      std::visit([&](const auto& own) { return make_tool(own, ground_.grid()); }, shape);
  if (!tool) return tool.error();
  auto modifier = std::make_unique<Modifier>();
  modifier->tool = *std::move(tool);
  modifier->coupling = coupling;
  Modifier& added = *modifier;
  return added.step.id = added.reaction.id = modifiers_.add(std::move(modifier));
}

Status Modification::remove(ModifierId id) {
  std::unique_ptr<Modifier>* modifier = modifiers_.find(id);
  if (!modifier) return stale("modifier", id);
  removed_.push_back(std::move(*modifier));
  modifiers_.remove(id);
  return {};
}

Status Modification::set_pose(ModifierId id, const Pose& pose) {
  const std::unique_ptr<Modifier>* modifier = modifiers_.find(id);
  if (!modifier) return stale("modifier", id);
  if (Status status = validate(pose, id); !status) return status;
  (*modifier)->pose = pose;
  return {};
}

Result<Reaction> Modification::reaction(ModifierId id) const {
  const std::unique_ptr<Modifier>* modifier = modifiers_.find(id);
  if (!modifier) return stale("modifier", id);
  return (*modifier)->reaction;
}

Status Modification::detonate(const Explosion& explosion) {
  if (Status status = validate(explosion); !status) return status;
  if (blasts_.size() >= max_blasts) {
    return fail(ErrorCode::limit_exceeded,
                {max_blasts, " explosions are waiting; raise physics.posts_per_update"});
  }
  blasts_.emplace_back(explosion);
  return {};
}

void Modification::update(double step, FirstError& errors) {
  if (modifiers_.size() > 0) step_modifiers(step, errors);
  for (const auto& modifier : removed_) modifier->tool->release(ground_, modifier->window);
  removed_.clear();
  if (!blasts_.empty()) advance_blasts(errors);
}

void Modification::step_modifiers(double duration, FirstError& errors) {
  const ReadPoses read_poses = read_poses_;
  running_.clear();
  poses_.clear();
  modifiers_.for_each([&](ModifierId id, const std::unique_ptr<Modifier>& modifier) {
    running_.push_back(modifier.get());
    poses_.push_back({id, modifier->pose.value_or(Pose{}), modifier->pose || read_poses});
  });
  if (!errors.note(read_poses(poses_))) return;

  reactions_.assign(running_.size(), {});
  for (std::size_t i = 0; i < running_.size(); ++i) {
    Modifier& modifier = *running_[i];
    if (read_poses && poses_[i].active && validate(poses_[i].pose, modifier.step.id))
      modifier.pose = poses_[i].pose;
    modifier.status = prepare(modifier, poses_[i], duration, reactions_[i]);
  }
  if (!errors.note(sense_all())) return;
  for (std::size_t i = 0; i < running_.size(); ++i) {
    if (running_[i]->status.is(ErrorCode::pending)) {
      reactions_[i].contact = Contact::pending;
    } else {
      errors.note(running_[i]->status);
    }
  }
  if (!errors.note(ApplyForces{apply_forces_}(reactions_))) return;

  for (std::size_t i = 0; i < running_.size(); ++i) {
    Modifier& modifier = *running_[i];
    modifier.reaction = reactions_[i];
    modifier.last_position.reset();
    if (!modifier.near_ground || !modifier.status) continue;
    modifier.tool->act(ground_, modifier.window, modifier.step);
    modifier.last_position = modifier.step.pose.position;
  }
}

Status Modification::prepare(Modifier& modifier, const ModifierPose& given, double duration,
                             Reaction& reaction) {
  Step& step = modifier.step;
  reaction.id = step.id;
  modifier.near_ground = false;
  if (!given.active) return {};
  if (Status status = validate(given.pose, step.id); !status) return status;
  const Vec3& position = reaction.position = given.pose.position;
  step = {step.id,
          modifier.coupling,
          given.pose,
          basis_of(given.pose.orientation),
          position - modifier.last_position.value_or(position),
          duration};
  if (modifier.coupling == Coupling::by_load) step.moved.z = 0;

  const double spacing = ground_.grid().spacing;
  const double explained = 2 * length(given.pose.velocity) * duration + modifier.tool->reach();
  if (!modifier.last_position || length(step.moved) > std::min(explained, max_tool_posts * spacing)) {
    modifier.tool->lift();
    step.moved = {};
  }
  if (!contains(padded(whole_world, -4096), nearest_post(ground_.grid(), plan(position)))) {
    reaction.contact = Contact::no_ground;
    return {};
  }
  const Result<bool> aloft = is_aloft(modifier);
  if (!aloft || *aloft) return aloft.status();
  const Box2 path = joined({plan(position), plan(position)}, plan(position - step.moved));
  if (Status status = modifier.window.cover(ground_, padded(path, modifier.tool->reach())); !status)
    return status;
  modifier.near_ground = true;
  return {};
}

/// Whether it is so far above unchanged ground that no tile need be made for it.
Result<bool> Modification::is_aloft(const Modifier& modifier) const {
  const Vec2 at = plan(modifier.step.pose.position);
  const PostIndex post = nearest_post(ground_.grid(), at);
  if (modifier.coupling == Coupling::by_load || modifier.window.holds(post) || ground_.find(tile_of(post)))
    return false;
  double height = 0;
  if (Status status = ground_.base().heights({&at, 1}, {&height, 1}); !status) return status.error();
  return modifier.step.pose.position.z > height + 4 * modifier.tool->reach();
}

Status Modification::sense_all() {
  struct Job {
    Modification& self;
    SoilResponse soil_response;
  } job{*this, soil_response_};
  const auto run = [](void* context, std::size_t task) {
    const auto& [self, soil_response] = *static_cast<Job*>(context);
    const Surroundings surroundings{self.ground_, self.physics_, soil_response};
    for (std::size_t i = task * modifiers_per_task;
         i < std::min((task + 1) * modifiers_per_task, self.running_.size()); ++i) {
      Modifier& modifier = *self.running_[i];
      if (modifier.near_ground)
        modifier.status =
            modifier.tool->sense(surroundings, modifier.window, modifier.step, self.reactions_[i]);
    }
  };
  const Tasks tasks{(running_.size() + modifiers_per_task - 1) / modifiers_per_task, run, &job};
  if (run_tasks_ && tasks.count > 1) return RunTasks{run_tasks_}(tasks);
  for (std::size_t task = 0; task < tasks.count; ++task) run(&job, task);
  return {};
}

void Modification::advance_blasts(FirstError& errors) {
  const SizeCrater size_crater = size_crater_;
  std::int64_t budget = physics_.posts_per_update;
  // One that waits for its ground goes to the back, so that it holds up no other.
  for (std::size_t turns = blasts_.size(); turns > 0 && budget > 0; --turns) {
    const Status status = blasts_.front().advance(ground_, size_crater, budget);
    if (status.is(ErrorCode::pending)) {
      blasts_.push_back(Blast{blasts_.front()});
    } else if (errors.note(status) && !blasts_.front().done()) {
      return;
    }
    blasts_.pop_front();
  }
}

std::int64_t Modification::held() {
  std::int64_t mass = 0;
  modifiers_.for_each([&](ModifierId /*id*/, const auto& modifier) { mass += modifier->tool->held(); });
  for (const auto& modifier : removed_) mass += modifier->tool->held();
  for (const Blast& blast : blasts_) mass += blast.held();
  return mass;
}

}  // namespace dtc
