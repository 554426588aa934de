#pragma once

#include <array>
#include <atomic>
#include <map>
#include <mutex>
#include <optional>

#include <dtc/core.hpp>

#include "services/base/text.hpp"

namespace dtc {

/// Warns the host's `Log` of calls that are valid, but seldom what was meant. It gives each warning once, and
/// changes no result. The calls about views are for any thread.
class Adviser {
 public:
  /// Gives the command to register in its place.
  CoreCommand watch(CoreCommand command);
  void note_modifier(ModifierId id, Coupling coupling);
  void note_pose(ModifierId id, const Pose& pose);
  /// After an update that succeeded.
  void note_update(double step);

  void note_view(ViewId id, ViewForm form);
  void note_command(ViewId id, const ViewCommand& command);
  void note_pick_up(ViewId id, const PickUp& done);

 private:
  enum class Mistake : std::uint8_t {
    no_update,
    no_time,
    no_pose,
    no_load,
    unused_load,
    unexplained_move,
    no_send,
    no_apply,
    no_terrain,
  };

  struct Modifier {
    ModifierId id;
    Coupling coupling = Coupling::by_pose;
    std::optional<Pose> pose;    // Given since the last update.
    std::optional<Vec3> before;  // Where the last update had it.
    int wrong_loads = 0;         // Updates in a row, as is the next.
    int wrong_moves = 0;
    bool was_loaded = false;
  };

  struct View {
    ViewForm form = ViewForm::deltas;
    bool applies = false;
    bool has_triangles = false;
  };

  void check_load(Modifier& modifier);
  void check_move(Modifier& modifier, double step);
  void note_call_without_update();
  /// Empty if there is none, or it has been told.
  Log log_for(Mistake mistake);
  /// Only a warning that is given allocates its words.
  void warn(Mistake mistake, const auto&... pieces) {
    if (const Log log = log_for(mistake)) (void)log(Severity::warning, fail({}, {pieces...}).message);
  }

  // A mistake in one vehicle is in all, so the first few modifiers stand for the rest.
  std::array<Modifier, 16> modifiers_;
  int updates_without_pose_ = 0;
  int updates_without_time_ = 0;
  int updates_without_send_ = 0;
  bool has_modifier_ = false;
  bool has_pose_ = false;
  bool has_time_ = false;
  bool sends_ = false;
  bool receives_ = false;

  std::atomic<bool> has_terrain_ = false;
  std::atomic<bool> was_updated_ = false;
  std::atomic<int> calls_without_update_ = 0;
  std::mutex mutex_;  // For the rest.
  Log log_;
  std::uint32_t given_ = 0;  // A bit for each mistake.
  std::map<std::uint32_t, View> views_;
};

}  // namespace dtc
