#pragma once

#include <dtc/modifier.hpp>

#include "services/modification/haul.hpp"
#include "services/modification/snow_mechanics.hpp"
#include "services/modification/window.hpp"

namespace dtc {

/// How long, in s, a tool that hardly moves goes on without reading the posts again.
inline constexpr double reading_life = 0.01;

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
  const CompressSnow& compress_snow;
  bool moves_soil = true;  ///< An authority's client only presses it.
  SnowBed snow;            ///< Under the one modifier.
};

enum class Half : std::uint8_t { sense, act };

/// The model behind a modifier. A step has two halves, so that all modifiers can sense at once, on any
/// threads, and so that a step whose forces never reach the host leaves no mark.
class Tool {
 public:
  virtual ~Tool() = default;
  virtual std::unique_ptr<Tool> clone() const = 0;

  /// How far from its position, in m, it can touch a post.
  virtual double reach() const = 0;
  /// Works out the reaction. It changes nothing that the next `sense` reads.
  virtual Status sense(const Surroundings& surroundings, const Window& window, const Step& step,
                       Reaction& reaction) = 0;
  /// Makes the step that was last sensed happen.
  virtual void act(Ground& ground, const Window& window, const Step& step) = 0;
  /// Whether that was a step in which it rolled over ground, and wrote nothing.
  virtual bool idled() const { return false; }
  /// Starts to bring into the cache what one half of its next step needs. `depth` counts the pointers that it
  /// may follow: those that earlier calls have fetched.
  virtual void warm(const Window& /*window*/, Half /*half*/, int /*depth*/) const {}
  /// Forgets its contact with the ground: it is about to be put somewhere else.
  virtual void lift() = 0;
  /// Lets go of all soil: lays down what has a place to go, and returns the rest.
  virtual Spoil release(Ground& ground, const Window& window) = 0;
  /// Whether the soil that it moves may slump. A rut is too low for that.
  virtual bool loosens() const { return false; }
  /// Where it holds the soil up, so that none slumps.
  virtual std::optional<Rectangle> shield() const { return std::nullopt; }
  /// Mass units of soil that are in the tool, and not in the ground.
  virtual std::int64_t held() const = 0;
  /// Of a blade or a bucket: what it last sensed or, where it may move no soil, what it is told.
  virtual Haul* haul() { return nullptr; }
};

/// About the size of a wheel, which is the tool that comes in thousands.
inline constexpr std::size_t wheel_bytes = 1088;

/// A tool spans at most this many posts, and sweeps at most as many in a step; a longer move is a jump.
inline constexpr double max_tool_posts = 512;

using ToolResult = Result<std::unique_ptr<Tool>>;
ToolResult make_tool(const Wheel& wheel, const Ground& ground);
ToolResult make_tool(const Track& track, const Ground& ground);
ToolResult make_tool(const Foot& foot, const Ground& ground);
ToolResult make_tool(const MeshShape& mesh, const Ground& ground);
ToolResult make_tool(const Blade& blade, const Ground& ground);
ToolResult make_tool(const Bucket& bucket, const Ground& ground);
ToolResult make_tool(const OwnShape& shape, const Ground& ground);

/// Fails unless a tool's size is from 5 mm to a quarter of `max_tool_posts`.
inline Status check_size(std::string_view name, double size, const Grid& grid) {
  const double largest = max_tool_posts * grid.spacing / 4;
  Status status = check_range(name, size, 0.005, largest);
  if (size > largest)
    return fail(ErrorCode::invalid_argument, {status.error().message, " at this grid.spacing"});
  return status;
}

/// kg in a mass unit on one post.
inline double kilograms(const Grid& grid) {
  return mass_unit * square(grid.spacing);
}

/// The soil's strength under a modifier, in its condition, after the host has had its say.
Result<SoilStrength> strength_at(const Surroundings& surroundings, const Window& window,
                                 const SoilContact& contact);

}  // namespace dtc
