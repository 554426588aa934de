#pragma once

#include "services/modification/slumping.hpp"
#include "services/modification/tool.hpp"

namespace dtc {

Status validate(const Pose& pose, ModifierId id);

class Modifier;

/// What some modifiers have left to be done after acting.
struct Aftermath {
  std::vector<Tile*> written;  ///< Tiles that the ground has yet to list. One may come several times.
  std::vector<PostBox> loosened;
  std::vector<Rectangle> shields;
  std::vector<std::pair<Modifier*, PostBox>> ahead;
};

/// A tool, with where it has been and the tiles around it. A step calls `prepare`, `sense` and `act` in turn.
class Modifier {
 public:
  Modifier(std::unique_ptr<Tool> tool, Coupling coupling) : tool_(std::move(tool)) {
    state_.step.coupling = coupling;
  }
  Modifier(const Modifier& other) : tool_(other.tool_->clone()), state_(other.state_) {}
  Modifier& operator=(const Modifier&) = delete;

  void name(ModifierId id) { state_.step.id = state_.reaction.id = id; }
  const Tool& tool() const { return *tool_; }
  Haul* haul() { return tool_->haul(); }
  /// Where its last step left it, unless it was left out of that.
  std::optional<Pose> last_pose() const {
    if (!state_.last_position) return std::nullopt;
    return Pose{*state_.last_position, state_.step.pose.orientation};
  }
  const Reaction& reaction() const { return state_.reaction; }
  /// The pose that a step starts with. One that is set after this is for the next step.
  const std::optional<Pose>& ask_pose() {
    posed_since_asked_ = false;
    return state_.pose;
  }
  void set_pose(const std::optional<Pose>& pose) {
    state_.pose = pose;
    posed_since_asked_ = true;
  }

  /// Where in plan its next step may end, and need no other tiles than it has.
  Box2 leeway(const Ground& ground) const {
    return state_.window.is_current(ground) ? state_.leeway : nowhere;
  }
  /// Has the ground along the step supplied. All that may wait or allocate happens here. Within the leeway
  /// nothing does, and any thread may call it.
  void prepare(Ground& ground, const ModifierPose& given, bool keep_pose, double duration,
               Reaction& reaction);
  /// These start to bring into the cache what `ask_pose` and `leeway` need; and in so many stages, half a
  /// step.
  void warm_pose() const;
  static constexpr int stages_to_warm = 4;
  void warm(Half half, int stage) const;
  /// Likewise what `prepare` needs for a pose beyond the leeway, in one stage more; and what it takes to find
  /// those tiles of some posts that it lacks.
  void warm_move(const Ground& ground, const Pose& pose, int stage) const;
  void warm_beyond(const Ground& ground, const PostBox& posts, int stage) const;
  /// Any thread.
  void sense(const Surroundings& surroundings, Reaction& reaction);
  /// How those two went.
  const Status& status() const { return status_; }
  /// The posts that `act` may write.
  PostBox reach() const { return near_ground_ ? state_.window.posts() : PostBox{}; }
  /// Any thread, while no other writes those posts. It appends what is left for the driving thread.
  void act(Ground& ground, const Reaction& reaction, double prefetch_time, Aftermath& aftermath);
  /// After `act`: has the ice under it break, unless that bears so many N.
  void load_ice(Ground& ground, double load);
  /// In place of `sense` and `act`, where another core takes the step.
  void follow();
  void report(const Reaction& reaction) { state_.reaction = reaction; }

  /// The posts that it will need in `time` seconds, unless it has asked for them already.
  PostBox ahead(const Grid& grid, double time) const;
  /// Asks for their tiles, as far as `budget` tiles. A failure is left for then.
  void prefetch(Ground& ground, const PostBox& posts, double time, std::int64_t& budget);
  /// Lets go of its soil where it was last over ground. After a failure it still has that.
  Status release(Ground& ground, Slumping* slumping);

 private:
  struct State {
    std::optional<Pose> pose;
    Box2 leeway = nowhere;
    Window window;
    std::optional<Vec3> last_position;  ///< Of its last step, if that was the one before.
    std::optional<Vec2> over_ground;    ///< Where it last acted, voids aside.
    double reach = 0;                   ///< The tool's, then.
    Step step;
    Reaction reaction;
    PostBox prefetched;
  };

  Status cover(Ground& ground, Reaction& reaction);
  /// Under its position, without making a tile.
  Result<double> ground_height(const Ground& ground) const;
  /// Calls `visit` with boxes of the posts that may slump now.
  void for_each_loosened(const auto& visit) const;

  std::unique_ptr<Tool> tool_;
  bool posed_since_asked_ = false;
  bool near_ground_ = false;
  State state_;
  Status status_;
};

}  // namespace dtc
