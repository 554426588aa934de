#pragma once

#include <deque>

#include "services/base/first_error.hpp"
#include "services/base/slots.hpp"
#include "services/modification/blast.hpp"
#include "services/modification/tool.hpp"

namespace dtc {

Status validate(const Physics& physics);

/// The modifiers and explosions of one core. For the driving thread, whose commands may call it too.
class Modification {
 public:
  Modification(Ground& ground, const Physics& physics) : ground_(ground), physics_(physics) {}

  void set(ReadPoses command) { read_poses_ = std::move(command); }
  void set(ApplyForces command) { apply_forces_ = std::move(command); }
  void set(SoilResponse command) { soil_response_ = std::move(command); }
  void set(SizeCrater command) { size_crater_ = std::move(command); }
  void set(RunTasks command) { run_tasks_ = std::move(command); }

  Result<ModifierId> add(const Shape& shape, Coupling coupling);
  Status remove(ModifierId id);
  Status set_pose(ModifierId id, const Pose& pose);
  Result<Reaction> reaction(ModifierId id) const;
  Status detonate(const Explosion& explosion);

  void update(double step, FirstError& errors);

  std::size_t pending_work() const { return blasts_.size(); }
  /// Mass units of soil that are in tools or in the air.
  std::int64_t held();

 private:
  struct Modifier {
    std::unique_ptr<Tool> tool;
    Coupling coupling = Coupling::by_pose;
    std::optional<Pose> pose;
    std::optional<Vec3> last_position;  // Of its last step, if that was the one before.
    Window window;
    Reaction reaction;

    // Of the running step.
    Step step;
    bool near_ground = false;
    Status status;
  };

  void step_modifiers(double duration, FirstError& errors);
  Status prepare(Modifier& modifier, const ModifierPose& given, double duration, Reaction& reaction);
  Result<bool> is_aloft(const Modifier& modifier) const;
  Status sense_all();
  void advance_blasts(FirstError& errors);

  Ground& ground_;
  Physics physics_;
  ReadPoses read_poses_;
  ApplyForces apply_forces_;
  SoilResponse soil_response_;
  SizeCrater size_crater_;
  RunTasks run_tasks_;

  Slots<ModifierId, std::unique_ptr<Modifier>> modifiers_;
  std::vector<std::unique_ptr<Modifier>>
      removed_;  // Kept until the frame is over, and they have let go of their soil.
  std::deque<Blast> blasts_;

  // Of the running step, in one order.
  std::vector<Modifier*> running_;
  std::vector<ModifierPose> poses_;
  std::vector<Reaction> reactions_;
};

}  // namespace dtc
