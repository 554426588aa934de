#pragma once

#include <unordered_map>

#include "adapters/proxy/messages.hpp"
#include "dtc/local/local_backend.hpp"

namespace dtc::proxy {

/// A host's modifiers and jobs in its core on the server.
class GuestModifiers {
 public:
  /// Sets the core's commands for poses and forces.
  GuestModifiers(OpenBackend& core, const Settings& settings);
  GuestModifiers(const GuestModifiers&) = delete;
  GuestModifiers& operator=(const GuestModifiers&) = delete;

  Status apply(const AddModifier& change);
  Status apply(const RemoveModifier& change);
  Status apply(const Job& job);
  Status apply(const Loosen& change);
  void remove_all();

  Status update(const Frame& frame, std::vector<Reaction>& reactions);
  Standing standing() const;

 private:
  Status read_poses(std::span<ModifierPose> poses);
  void take_forces(std::span<const Reaction> reactions);

  OpenBackend& core_;
  NetworkRole role_;
  bool slumps_;
  std::unordered_map<std::uint64_t, ModifierId> ours_;  // By the host's id.
  std::uint64_t taken_ = 0;

  // Of the running update.
  const Frame* frame_ = nullptr;
  std::vector<Reaction>* reactions_ = nullptr;
  std::unordered_map<std::uint32_t, std::size_t> places_;  // In the frame's poses, by the index of our id.
};

}  // namespace dtc::proxy
