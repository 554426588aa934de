#pragma once

#include "services/base/slots.hpp"
#include "services/modification/modifier.hpp"
#include "services/modification/teams.hpp"
#include "services/modification/works.hpp"

namespace dtc {

Status validate(const Physics& physics);

inline bool cuts(const Shape& shape) {
  return std::holds_alternative<Blade>(shape) || std::holds_alternative<Bucket>(shape);
}

/// A modifier that stands in for a client's. The host's commands for poses and forces do not see it.
using ProxyId = Id<struct ProxyTag>;

/// The modifiers, explosions and earthworks of one core. For the driving thread, whose commands may call it
/// too.
class Modification {
 public:
  Modification(Ground& ground, const Physics& physics) : ground_(ground), physics_(physics) {}

  void set(ReadPoses command) { read_poses_ = std::move(command); }
  void set(ApplyForces command) { apply_forces_ = std::move(command); }
  void set(SoilResponse command) { soil_response_ = std::move(command); }
  void set(SizeCrater command) { size_crater_ = std::move(command); }
  void set(CompressSnow command) { compress_snow_ = std::move(command); }
  void set(SnowSprayed command) { snow_sprayed_ = std::move(command); }
  void set(RunTasks command) { run_tasks_ = std::move(command); }

  Result<ModifierId> add(const Shape& shape, Coupling coupling);
  Status remove(ModifierId id);
  Status set_pose(ModifierId id, const Pose& pose);
  Result<Reaction> reaction(ModifierId id) const;
  Status detonate(const Explosion& explosion) { return works_.add(explosion); }
  Status order(const Earthwork& earthwork) { return works_.add(earthwork); }

  /// For an authority's client: from now on, no modifier moves soil.
  void only_press();
  Modifier* find(ModifierId id) { return modifier_of(modifiers_.find(id)); }

  // For an authority.
  Result<ProxyId> add_proxy(const Shape& shape);
  void remove(ProxyId id);
  Modifier* find(ProxyId id) { return modifier_of(proxies_.find(id)); }
  Status order_for_client(const auto& order) { return works_.add_for_client(plan_for(order)); }

  // For a remote host and its server.

  /// While this is set, a step reads the poses and has their ground supplied, and no more.
  void only_follow(bool follows) { follows_ = follows; }
  /// Of the last update; none if they could not be read.
  std::span<const ModifierPose> poses() const { return poses_; }
  Works& works() { return works_; }
  /// Whether the running update is past its modifiers, at work that can wait for a supply.
  bool can_wait() const { return can_wait_; }

  void update(double step, FirstError& errors);

  std::size_t pending_work() const { return works_.pending() + removed_.size(); }
  /// Mass units of soil that are in tools or in the air.
  std::int64_t held();

  struct Snapshot {
    std::vector<std::pair<ModifierId, Modifier>> modifiers;
    std::vector<Modifier> removed;
    Works works;
  };
  Snapshot snapshot();
  /// Modifiers that were added since start afresh, and those that were removed stay so.
  void restore(const Snapshot& snapshot);

 private:
  struct Entry {
    std::unique_ptr<Modifier> modifier;
    Shape shape;
    Coupling coupling;
  };

  /// A modifier's part in the running step.
  struct Part {
    Box2 leeway;
    bool prepared = false;
    bool failed = false;
  };

  static Modifier* modifier_of(const Entry* entry) { return entry ? entry->modifier.get() : nullptr; }
  Result<std::unique_ptr<Modifier>> make(const Shape& shape, Coupling coupling) const;
  void step_modifiers(double duration, FirstError& errors);
  /// Of the running modifiers from this one on.
  void ask_poses(std::size_t first, bool will_be_read);
  void prepare(std::size_t i);
  /// Those that need the driving thread for it.
  void prepare_all();
  void follow_all();
  /// Calls `work` with each number below the count, on the host's threads if it has any.
  template <class Work>
  Status run_tasks(std::size_t count, Work work) const;
  Status sense_all();
  void act_all(FirstError& errors);
  void prefetch_all();
  int stages_to_warm() const;
  /// Breaks ice, and tells the host of its modifiers' spray.
  void finish_winter_step(std::size_t hosted, double duration, FirstError& errors);
  Slumping* slumping() { return physics_.slumping ? &works_.slumping() : nullptr; }

  Ground& ground_;
  Physics physics_;
  bool moves_soil_ = true;
  bool follows_ = false;
  bool can_wait_ = false;
  ReadPoses read_poses_;
  ApplyForces apply_forces_;
  SoilResponse soil_response_;
  SizeCrater size_crater_;
  CompressSnow compress_snow_;
  SnowSprayed snow_sprayed_;
  RunTasks run_tasks_;

  Slots<ModifierId, Entry> modifiers_;
  Slots<ProxyId, Entry> proxies_;
  std::vector<std::unique_ptr<Modifier>>
      removed_;  // Kept until the frame is over, and they have let go of their soil.
  Works works_;
  std::vector<Rectangle> shields_;

  // Of the running step, in one order: the host's modifiers, and then the proxies.
  std::vector<Modifier*> running_;
  std::vector<ModifierPose> poses_;
  std::vector<Reaction> reactions_;
  std::vector<Part> parts_;
  std::vector<PostBox> reaches_;
  std::vector<double> ice_loads_;
  std::vector<Spray> sprays_;

  double duration_ = 0;
  bool keeps_poses_ = false;
  std::uint32_t asked_version_ = 0;  // Of the base, when the leeways were asked for.
  std::vector<std::uint32_t> straying_;
  std::vector<std::pair<Modifier*, PostBox>> ahead_;
  Teams teams_;
  std::vector<std::uint8_t> acted_;  // By team, as is the next.
  std::vector<Aftermath> aftermaths_;
};

}  // namespace dtc
