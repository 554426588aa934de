#pragma once

#include <dtc/modifier.hpp>

#include "services/modification/window.hpp"

namespace dtc {

/// One step of one modifier.
struct Step {
  ModifierId id;
  Coupling coupling = Coupling::by_pose;
  Pose pose;
  Basis axes;
  Vec3 moved;  ///< Since the last step; zero after a jump.
  double duration = 0;
};

/// What all modifiers share in a step.
struct Surroundings {
  const Ground& ground;
  const Physics& physics;
  const SoilResponse& soil_response;
};

/// The model behind a modifier. A step has two halves, so that all modifiers can sense at once, on any
/// threads, and so that a step whose forces never reach the host leaves no mark.
class Tool {
 public:
  virtual ~Tool() = default;

  /// How far from its position, in m, it can touch a post.
  virtual double reach() const = 0;
  /// Works out the reaction. It changes nothing that the next `sense` reads.
  virtual Status sense(const Surroundings& surroundings, const Window& window, const Step& step,
                       Reaction& reaction) = 0;
  /// Makes the step that was last sensed happen.
  virtual void act(Ground& ground, const Window& window, const Step& step) = 0;
  /// Forgets its contact with the ground: it is about to be put somewhere else.
  virtual void lift() = 0;
  /// Lets go of all soil, near where it last acted.
  virtual void release(Ground& ground, const Window& window) = 0;
  /// Mass units of soil that are in the tool, and not in the ground.
  virtual std::int64_t held() const = 0;
};

/// A tool spans at most this many posts, and sweeps at most as many in a step; a longer move is a jump.
inline constexpr double max_tool_posts = 512;

Result<std::unique_ptr<Tool>> make_tool(const Wheel& wheel, const Grid& grid);

/// The soil's strength under a modifier, after the host has had its say.
Result<SoilStrength> strength_at(const Surroundings& surroundings, const SoilContact& contact);

}  // namespace dtc
