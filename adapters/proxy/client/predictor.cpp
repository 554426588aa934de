#include "adapters/proxy/client/predictor.hpp"

#include "adapters/proxy/client/answers.hpp"

namespace dtc::proxy {
namespace {

/// Slumping takes long, and reaches the replica soon enough from the server.
Physics without_slumping(Physics physics) {
  physics.slumping = false;
  return physics;
}

}  // namespace

Predictor::Predictor(Ground& ground, const Settings& settings)
    : modification_(ground, without_slumping(settings.physics)) {
  if (settings.network.role == NetworkRole::client) modification_.only_press();
}

Result<AddModifier> Predictor::add(const Shape& shape, Coupling coupling) {
  if (std::holds_alternative<OwnShape>(shape)) return only_local(Modify::name);
  if (added_.size() >= max_host_modifiers)
    return fail(ErrorCode::limit_exceeded,
                {"a remote core holds at most ", max_host_modifiers, " modifiers"});
  AddModifier change{.coupling = coupling};
  std::visit(
      [&]<class S>(const S& own) {
        if constexpr (!std::is_same_v<S, OwnShape>) change.shape = own;
      },
      shape);
  if (size_of(change) > max_part_size)
    return fail(ErrorCode::limit_exceeded,
                {"a remote core takes no shape of over ", max_part_size, " bytes"});
  const Result<ModifierId> id = modification_.add(shape, coupling);
  if (!id) return id.error();
  change.id = *id;
  return added_[number_of(*id)] = std::move(change);
}

Status Predictor::remove(ModifierId id) {
  added_.erase(number_of(id));
  return modification_.remove(id);
}

std::vector<Change> Predictor::hand_over() {
  Modification::Snapshot before = modification_.snapshot();
  modification_.restore({});
  std::vector<Change> changes;
  changes.reserve(added_.size());
  for (auto& [id, earlier] : before.modifiers) {
    Modifier& fresh = *modification_.find(id);
    fresh.set_pose(earlier.ask_pose());
    fresh.report(earlier.reaction());
    changes.emplace_back(added_.at(number_of(id)));
  }
  return changes;
}

Frame Predictor::step(double duration, bool predicts, FirstError& errors, std::vector<std::string>& said) {
  const bool has_modifiers = !added_.empty();
  FirstError own;
  modification_.only_follow(!predicts);
  modification_.update(duration, own);
  Frame frame{duration};
  frame.poses.assign(modification_.poses().begin(), modification_.poses().end());
  if (has_modifiers && frame.poses.empty()) frame.modifiers = own.status();
  const auto tell = [&](const Status& status) {
    if (status || (!said.empty() && said.front() == status.error().message)) return;
    said.push_back(status.error().message);
    errors.note(status);
  };
  tell(own.status());
  for (ModifierPose& each : frame.poses) {
    const Modifier* modifier = modification_.find(each.id);
    if (!modifier || modifier->status() || modifier->status().is(ErrorCode::pending)) continue;
    tell(modifier->status());
    // The server may know it by another id, and would name that.
    each.active = each.active && validate(each.pose, each.id);
  }
  return frame;
}

std::vector<Reaction> Predictor::reactions(std::span<const ModifierPose> poses) const {
  std::vector<Reaction> all;
  all.reserve(poses.size());
  for (const ModifierPose& each : poses) {
    const Result<Reaction> last = modification_.reaction(each.id);
    all.push_back(last ? *last : Reaction{each.id});
  }
  return all;
}

void Predictor::report(std::span<const Reaction> reactions) {
  for (const Reaction& reaction : reactions) {
    if (Modifier* modifier = modification_.find(reaction.id)) modifier->report(reaction);
  }
}

}  // namespace dtc::proxy
