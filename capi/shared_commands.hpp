#pragma once

// The commands that a core shares with the services and adapters beside it.

#include "capi/commands.hpp"

namespace dtc::capi {

Save save_by(dtc_save_fn function, void* context);

inline Log log_by(dtc_log_fn function, void* context) {
  return command_of<Log>(function, context, [](auto host, Severity severity, std::string_view message) {
    return host(static_cast<uint32_t>(severity), std::string(message).c_str());
  });
}

inline ReadPoses read_poses_by(dtc_read_poses_fn function, void* context, std::size_t modifier_pose_size) {
  const Rows<ModifierPose> rows(function != nullptr, modifier_pose_size, "modifier_pose");
  return command_of<ReadPoses>(function, context, [rows](auto host, std::span<ModifierPose> poses) {
    return rows.adjust(poses, [&](dtc_modifier_pose* first) { return host(first, poses.size()); });
  });
}

inline ApplyForces apply_forces_by(dtc_apply_forces_fn function, void* context, std::size_t reaction_size) {
  const Rows<Reaction> rows(function != nullptr, reaction_size, "reaction");
  return command_of<ApplyForces>(function, context, [rows](auto host, std::span<const Reaction> all) {
    return host(rows.lease(all.size()).lay_out(all, rows.stride()), all.size());
  });
}

}  // namespace dtc::capi
