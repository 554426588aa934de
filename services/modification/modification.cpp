#include "services/modification/modification.hpp"

#include "services/base/warming.hpp"
#include "services/modification/on_snow.hpp"
#include "services/modification/winter_step.hpp"

namespace dtc {
namespace {

constexpr std::size_t max_modifiers = 1'000'000;
constexpr std::size_t modifiers_per_task = 32;

std::int64_t tiles_to_prefetch(std::size_t modifiers) {
  return 2 + static_cast<std::int64_t>(modifiers / 4);
}

}  // namespace

Status validate(const Physics& physics) {
  return first_failure(
      {check_range("physics.posts_per_update", physics.posts_per_update, tile_posts, infinity),
       check_range("physics.prefetch_time", physics.prefetch_time, 0, 60),
       check_range("physics.rut_lag", physics.rut_lag, 0, 1)});
}

Result<std::unique_ptr<Modifier>> Modification::make(const Shape& shape, Coupling coupling) const {
  if (coupling == Coupling::by_load && cuts(shape)) {
    return fail(ErrorCode::invalid_argument,
                {"a blade or a bucket cuts where its pose says, and cannot be coupled by load"});
  }
  ToolResult tool = std::visit([&](const auto& own) { return make_tool(own, ground_); }, shape);
  if (!tool) return tool.error();
  return std::make_unique<Modifier>(on_snow(*std::move(tool), shape, ground_.grid()), coupling);
}

Result<ModifierId> Modification::add(const Shape& shape, Coupling coupling) {
  if (modifiers_.size() >= max_modifiers)
    return fail(ErrorCode::limit_exceeded, {"a core holds at most ", max_modifiers, " modifiers"});
  Result<std::unique_ptr<Modifier>> modifier = make(shape, coupling);
  if (!modifier) return modifier.error();
  const ModifierId id = modifiers_.add({*std::move(modifier), shape, coupling});
  modifiers_.find(id)->modifier->name(id);
  return id;
}

Status Modification::remove(ModifierId id) {
  Entry* entry = modifiers_.find(id);
  if (!entry) return stale("modifier", id);
  removed_.push_back(std::move(entry->modifier));
  modifiers_.remove(id);
  return {};
}

Status Modification::set_pose(ModifierId id, const Pose& pose) {
  const Entry* entry = modifiers_.find(id);
  if (!entry) return stale("modifier", id);
  if (Status status = validate(pose, id); !status) return status;
  entry->modifier->set_pose(pose);
  return {};
}

Result<Reaction> Modification::reaction(ModifierId id) const {
  const Entry* entry = modifiers_.find(id);
  if (!entry) return stale("modifier", id);
  return entry->modifier->reaction();
}

void Modification::only_press() {
  moves_soil_ = physics_.berms = physics_.slumping = false;
}

Result<ProxyId> Modification::add_proxy(const Shape& shape) {
  Result<std::unique_ptr<Modifier>> modifier = make(shape, Coupling::by_pose);
  if (!modifier) return modifier.error();
  return proxies_.add({*std::move(modifier), shape, Coupling::by_pose});
}

void Modification::remove(ProxyId id) {
  removed_.push_back(std::move(proxies_.find(id)->modifier));
  proxies_.remove(id);
}

void Modification::update(double step, FirstError& errors) {
  shields_.clear();
  poses_.clear();
  can_wait_ = false;
  if (modifiers_.size() + proxies_.size() > 0) step_modifiers(step, errors);
  can_wait_ = true;
  for (std::unique_ptr<Modifier>& modifier : std::exchange(removed_, {})) {
    const Status status = modifier->release(ground_, slumping());
    if (!status) removed_.push_back(std::move(modifier));
    if (!status.is(ErrorCode::pending)) errors.note(status);
  }
  if (!works_.idle()) works_.advance(ground_, physics_, SizeCrater{size_crater_}, shields_, errors);
  can_wait_ = false;
}

void Modification::step_modifiers(double duration, FirstError& errors) {
  const ReadPoses read_poses = read_poses_;
  running_.clear();
  modifiers_.for_each([&](ModifierId id, const Entry& entry) {
    running_.push_back(entry.modifier.get());
    poses_.push_back({id});
  });
  const std::size_t hosted = running_.size();
  ask_poses(0, static_cast<bool>(read_poses));
  if (hosted > 0 && !errors.note(read_poses(poses_))) return poses_.clear();
  proxies_.for_each([&](ProxyId /*id*/, const Entry& entry) {
    running_.push_back(entry.modifier.get());
    poses_.emplace_back();
  });
  ask_poses(hosted, false);

  keeps_poses_ = static_cast<bool>(read_poses);
  duration_ = duration;
  prepare_all();
  if (follows_) return follow_all();
  if (!errors.note(sense_all())) return;
  for (std::size_t i = 0; i < running_.size(); ++i) {
    if (parts_[i].failed) errors.note(running_[i]->status());
  }
  if (hosted > 0 && !errors.note(ApplyForces{apply_forces_}(std::span(reactions_).first(hosted)))) return;

  act_all(errors);
  if (ground_.snow().lies()) finish_winter_step(hosted, duration, errors);
}

void Modification::ask_poses(std::size_t first, bool will_be_read) {
  parts_.resize(running_.size());
  constexpr std::size_t lead = 8;
  for (std::size_t i = first; i < running_.size(); ++i) {
    if (i + lead < running_.size()) running_[i + lead]->warm_pose();
    const std::optional<Pose>& pose = running_[i]->ask_pose();
    poses_[i].pose = pose.value_or(Pose{});
    poses_[i].active = pose || will_be_read;
    parts_[i] = {running_[i]->leeway(ground_)};
  }
  if (first == 0) asked_version_ = ground_.base().version();
}

void Modification::prepare(std::size_t i) {
  running_[i]->prepare(ground_, poses_[i], keeps_poses_, duration_, reactions_[i]);
  parts_[i].prepared = true;
}

void Modification::prepare_all() {
  reactions_.assign(running_.size(), {});
  reaches_.resize(running_.size());
  // The others are left to the tasks, which have to fetch them anyway.
  straying_.clear();
  for (std::uint32_t i = 0; i < running_.size(); ++i) {
    if (follows_ || !contains(parts_[i].leeway, plan(poses_[i].pose.position))) straying_.push_back(i);
  }
  for_each_warmed(
      straying_.size(), running_.size() > always_warm ? Modifier::stages_to_warm + 1 : 0,
      [&](std::size_t n, int stage) {
        running_[straying_[n]]->warm_move(ground_, poses_[straying_[n]].pose, stage);
      },
      [&](std::size_t n) { prepare(straying_[n]); });
  // A command has been replaced meanwhile, so any modifier may need a supply.
  for (std::size_t i = 0; ground_.base().version() != asked_version_ && i < running_.size(); ++i) {
    if (!parts_[i].prepared) prepare(i);
  }
}

void Modification::finish_winter_step(std::size_t hosted, double duration, FirstError& errors) {
  weigh_on_ice(reactions_, ice_loads_);
  for (std::size_t i = 0; i < running_.size(); ++i) {
    if (ice_loads_[i] > 0) running_[i]->load_ice(ground_, ice_loads_[i]);
  }
  if (!snow_sprayed_) return;
  sprays_.clear();
  find_sprays(poses_, std::span(reactions_).first(hosted), duration, sprays_);
  if (!sprays_.empty()) errors.note(SnowSprayed{snow_sprayed_}(sprays_));
}

void Modification::follow_all() {
  std::int64_t tiles = tiles_to_prefetch(running_.size());
  for (Modifier* modifier : running_) {
    modifier->follow();
    const double time = physics_.prefetch_time;
    modifier->prefetch(ground_, modifier->ahead(ground_.grid(), time), time, tiles);
  }
}

template <class Work>
Status Modification::run_tasks(std::size_t count, Work work) const {
  if (run_tasks_ && count > 1) {
    return RunTasks{run_tasks_}(
        {count, [](void* context, std::size_t task) { (*static_cast<Work*>(context))(task); }, &work});
  }
  for (std::size_t task = 0; task < count; ++task) work(task);
  return {};
}

Status Modification::sense_all() {
  const SoilResponse soil_response = soil_response_;
  const CompressSnow compress_snow = compress_snow_;
  const Surroundings surroundings{ground_, physics_, soil_response, compress_snow, moves_soil_};
  return run_tasks((running_.size() + modifiers_per_task - 1) / modifiers_per_task, [&](std::size_t task) {
    const std::size_t first = task * modifiers_per_task;
    for_each_warmed(
        std::min(modifiers_per_task, running_.size() - first), stages_to_warm(),
        [&](std::size_t n, int stage) { running_[first + n]->warm(Half::sense, stage); },
        [&](std::size_t n) {
          const std::size_t i = first + n;
          Modifier& modifier = *running_[i];
          if (!parts_[i].prepared) prepare(i);
          modifier.sense(surroundings, reactions_[i]);
          parts_[i].failed = !modifier.status() && !modifier.status().is(ErrorCode::pending);
          reaches_[i] = modifier.tool().idled() ? PostBox{} : modifier.reach();
        });
  });
}

void Modification::act_all(FirstError& errors) {
  teams_.form(reaches_, modifiers_per_task);
  const std::size_t count = teams_.count();
  aftermaths_.resize(std::max(aftermaths_.size(), count));
  acted_.assign(count, 0);
  // Now, so that the tasks need not allocate.
  ahead_.reserve(running_.size());
  for (std::size_t team = 0; team < count; ++team) {
    aftermaths_[team].ahead.reserve(teams_.members(team).size());
    aftermaths_[team].written.reserve(4 * teams_.members(team).size());
  }
  const auto act = [&](std::size_t team) {
    if (std::exchange(acted_[team], 1) != 0) return;
    const std::span<const std::uint32_t> members = teams_.members(team);
    for_each_warmed(
        members.size(), stages_to_warm(),
        [&](std::size_t n, int stage) {
          running_[members[n]]->warm(Half::act, stage);
          if (stage == 0) warm(&reactions_[members[n]]);
        },
        [&](std::size_t n) {
          running_[members[n]]->act(ground_, reactions_[members[n]], physics_.prefetch_time,
                                    aftermaths_[team]);
        });
  };
  // Also on one thread, so that tiles are listed in the same order.
  if (count > 1 && ground_.start_sharing()) errors.note(run_tasks(count, act));
  // The host has its forces, so the step is taken even if its command has failed.
  for (std::size_t team = 0; team < count; ++team) act(team);
  ground_.stop_sharing();
  for (Aftermath& aftermath : aftermaths_) {
    for (const Tile* tile : aftermath.written) warm_head(*tile);
    for (Tile* tile : aftermath.written) ground_.list(*tile);
    aftermath.written.clear();
  }

  ahead_.clear();
  for (Aftermath& aftermath : aftermaths_) {
    for (const PostBox& posts : aftermath.loosened) {
      if (physics_.slumping) works_.slumping().disturb(posts);
    }
    shields_.insert(shields_.end(), aftermath.shields.begin(), aftermath.shields.end());
    ahead_.insert(ahead_.end(), aftermath.ahead.begin(), aftermath.ahead.end());
    aftermath.loosened.clear();
    aftermath.shields.clear();
    aftermath.ahead.clear();
  }
  prefetch_all();
}

void Modification::prefetch_all() {
  std::int64_t tiles = tiles_to_prefetch(running_.size());
  for_each_warmed(
      ahead_.size(), running_.size() > always_warm ? Ground::stages_to_find + 1 : 0,
      [&](std::size_t n, int stage) {
        if (stage == 0) return warm(ahead_[n].first);
        ahead_[n].first->warm_beyond(ground_, ahead_[n].second, stage - 1);
      },
      [&](std::size_t n) {
        ahead_[n].first->prefetch(ground_, ahead_[n].second, physics_.prefetch_time, tiles);
      });
}

int Modification::stages_to_warm() const {
  return running_.size() > always_warm ? Modifier::stages_to_warm : 0;
}

std::int64_t Modification::held() {
  std::int64_t mass = works_.held();
  modifiers_.for_each([&](ModifierId /*id*/, const Entry& entry) { mass += entry.modifier->tool().held(); });
  proxies_.for_each([&](ProxyId /*id*/, const Entry& entry) { mass += entry.modifier->tool().held(); });
  for (const auto& modifier : removed_) mass += modifier->tool().held();
  return mass;
}

Modification::Snapshot Modification::snapshot() {
  Snapshot snapshot{{}, {}, works_};
  snapshot.modifiers.reserve(modifiers_.size());
  modifiers_.for_each(
      [&](ModifierId id, const Entry& entry) { snapshot.modifiers.emplace_back(id, *entry.modifier); });
  for (const auto& modifier : removed_) snapshot.removed.push_back(*modifier);
  // A client's tool does not go back with the ground, so what it held then is laid down.
  proxies_.for_each([&](ProxyId /*id*/, const Entry& entry) { snapshot.removed.push_back(*entry.modifier); });
  return snapshot;
}

void Modification::restore(const Snapshot& snapshot) {
  works_ = snapshot.works;
  removed_.clear();
  for (const Modifier& modifier : snapshot.removed) removed_.push_back(std::make_unique<Modifier>(modifier));
  modifiers_.for_each([&](ModifierId id, Entry& entry) {
    entry.modifier = *make(entry.shape, entry.coupling);
    entry.modifier->name(id);
  });
  proxies_.for_each(
      [&](ProxyId /*id*/, Entry& entry) { entry.modifier = *make(entry.shape, entry.coupling); });
  for (const auto& [id, modifier] : snapshot.modifiers) {
    // One that is gone lets go of what it held then, so that no soil is lost.
    Entry* entry = modifiers_.find(id);
    (entry ? entry->modifier : removed_.emplace_back()) = std::make_unique<Modifier>(modifier);
  }
}

}  // namespace dtc
