#include "dtc/facade/adviser.hpp"

#include "services/base/vector_math.hpp"

namespace dtc {
namespace {

/// Frames for which a mistake must last: a host may take a while to set itself up.
constexpr int patience = 120;

/// Counts a run of frames, and says when it has lasted.
bool lasts(int& frames, bool wrong) {
  frames = wrong ? std::min(frames + 1, patience + 1) : 0;
  return frames == patience;
}

std::string_view applier_of(ViewForm form) {
  if (form == ViewForm::deltas) return ApplyDelta::name;
  return form == ViewForm::heights ? ApplyHeights::name : ApplyMeshes::name;
}

}  // namespace

CoreCommand Adviser::watch(CoreCommand command) {
  if (const auto* log = std::get_if<Log>(&command)) {
    Log other = *log;  // The old one is destroyed outside the lock.
    const std::scoped_lock lock(mutex_);
    std::swap(log_, other);
  }
  if (const auto* send = std::get_if<Send>(&command)) sends_ = bool(*send);
  if (const auto* receive = std::get_if<Receive>(&command)) receives_ = bool(*receive);
  if (const auto* heights = std::get_if<SupplyHeights>(&command)) has_terrain_ = bool(*heights);
  if (const auto* triangles = std::get_if<SupplyTriangles>(&command)) has_terrain_ = bool(*triangles);
  const auto* read = std::get_if<ReadPoses>(&command);
  if (!read || !*read) return command;
  const ReadPoses watched([this, own = *read](std::span<ModifierPose> poses) {
    Status status = own(poses);
    has_pose_ = true;
    for (const ModifierPose& entry : poses.first(std::min(poses.size(), modifiers_.size()))) {
      if (entry.active) note_pose(entry.id, entry.pose);
    }
    return status;
  });
  return read->has_standard_axes() ? watched.in_standard_axes() : watched;
}

void Adviser::note_modifier(ModifierId id, Coupling coupling) {
  has_modifier_ = true;
  if (id.index < modifiers_.size()) modifiers_[id.index] = {id, coupling};
}

void Adviser::note_pose(ModifierId id, const Pose& pose) {
  has_pose_ = true;
  if (id.index >= modifiers_.size()) return;
  modifiers_[id.index].pose = pose;
  if (id.index == 0) note_call_without_update();
}

void Adviser::note_update(double step) {
  if (!was_updated_) was_updated_ = true;
  has_time_ = has_time_ || step > 0;
  if (lasts(updates_without_time_, !has_time_ && receives_)) {
    warn(Mistake::no_time,
         "every update has had a step of 0, so this core cannot ask its peers for what it "
         "lacks: give update the seconds that have passed");
  }
  if (lasts(updates_without_send_, receives_ && !sends_)) {
    warn(Mistake::no_send,
         "there is a 'receive' command but no 'send' command, so this core cannot ask its "
         "peers for what it lacks");
  }
  if (lasts(updates_without_pose_, has_modifier_ && !has_pose_)) {
    warn(Mistake::no_pose,
         "no modifier has had a pose, so all are inactive: call set_pose, or set a 'read poses' command");
  }
  for (Modifier& modifier : modifiers_) {
    if (modifier.pose) check_load(modifier);
    if (modifier.pose) check_move(modifier, step);
    modifier.before = modifier.pose ? std::optional(modifier.pose->position) : std::nullopt;
    modifier.pose.reset();
  }
}

void Adviser::check_load(Modifier& modifier) {
  const bool by_load = modifier.coupling == Coupling::by_load;
  const bool loaded = modifier.pose->load > 0;
  modifier.was_loaded = modifier.was_loaded || loaded;
  if (!lasts(modifier.wrong_loads, by_load ? !modifier.was_loaded : loaded)) return;
  if (by_load) {
    warn(Mistake::no_load, "modifier ", modifier.id.index,
         " is coupled by load, but its pose has never had a load, so it touches nothing");
  } else {
    warn(Mistake::unused_load, "modifier ", modifier.id.index,
         " is coupled by pose, so its load is not used: add it coupled by load");
  }
}

void Adviser::check_move(Modifier& modifier, double step) {
  if (!modifier.before) return;
  const double moved = length(modifier.pose->position - *modifier.before);
  const double said = length(modifier.pose->velocity) * step;
  constexpr double factor = 3;
  // A foot that stands between its steps needs no velocity.
  if (!lasts(modifier.wrong_moves, moved > 0 && (moved > factor * said || said > factor * moved))) return;
  warn(Mistake::unexplained_move, "modifier ", modifier.id.index, " moved by ", moved,
       " in one update, but its velocity times the step is ", said,
       ": give each pose its velocity, and update the seconds since the last");
}

void Adviser::note_view(ViewId id, ViewForm form) {
  const std::scoped_lock lock(mutex_);
  views_[id.index] = {form};
}

void Adviser::note_command(ViewId id, const ViewCommand& command) {
  const std::scoped_lock lock(mutex_);
  View& view = views_[id.index];
  std::visit(
      [&](const auto& own) {
        if (own.name == applier_of(view.form)) view.applies = bool(own);
        if (own.name == SupplyTriangles::name) view.has_triangles = bool(own);
      },
      command);
}

void Adviser::note_pick_up(ViewId id, const PickUp& done) {
  note_call_without_update();
  if (done.cells == 0) return;
  std::unique_lock lock(mutex_);
  const View view = views_[id.index];
  lock.unlock();
  if (!view.applies) {
    warn(Mistake::no_apply, "view ", id.index, " has no '", applier_of(view.form),
         "' command, which its form needs, so what it picks up reaches no IG");
  } else if (view.form == ViewForm::deltas && !view.has_triangles && !has_terrain_) {
    warn(Mistake::no_terrain, "view ", id.index,
         " has no 'supply triangles' command and the core has no terrain, so its deltas edit a level "
         "lattice, and not the IG's triangles");
  }
}

void Adviser::note_call_without_update() {
  if (was_updated_ || ++calls_without_update_ != patience) return;
  warn(Mistake::no_update,
       "update has never been called: only that moves modifiers, digs, and takes in the "
       "changes of other hosts");
}

Log Adviser::log_for(Mistake mistake) {
  const std::uint32_t bit = 1U << static_cast<unsigned>(mistake);
  const std::scoped_lock lock(mutex_);
  if (!log_ || (given_ & bit) != 0) return {};
  given_ |= bit;
  return log_;
}

}  // namespace dtc
