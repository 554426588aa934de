#pragma once

#include <unordered_map>

#include "adapters/proxy/messages.hpp"
#include "services/modification/modification.hpp"

namespace dtc::proxy {

/// The host's modifiers, stepped on its replica. For the driving thread.
class Predictor {
 public:
  Predictor(Ground& ground, const Settings& settings);

  void set(ReadPoses command) { modification_.set(std::move(command)); }
  Result<AddModifier> add(const Shape& shape, Coupling coupling);
  Status remove(ModifierId id);
  Status set_pose(ModifierId id, const Pose& pose) { return modification_.set_pose(id, pose); }
  Result<Reaction> reaction(ModifierId id) const { return modification_.reaction(id); }
  /// For a new server, in the order in which they are stepped. They start empty there, and so here too.
  std::vector<Change> hand_over();

  /// Reads the poses, and has the ground under them supplied. Only if it `predicts` does it find forces and
  /// change the replica. It logs its errors in `said`, too, since the server will meet the same.
  Frame step(double duration, bool predicts, FirstError& errors, std::vector<std::string>& said);
  /// The last that each has had.
  std::vector<Reaction> reactions(std::span<const ModifierPose> poses) const;
  void report(std::span<const Reaction> reactions);

  Modification::Snapshot snapshot() { return modification_.snapshot(); }
  void restore(const Modification::Snapshot& snapshot) { modification_.restore(snapshot); }

 private:
  Modification modification_;
  std::unordered_map<std::uint64_t, AddModifier> added_;
};

}  // namespace dtc::proxy
