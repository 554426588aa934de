#pragma once

// The sea. All is in SI units, with x east, y north and z up, whatever the core's axes. See docs/sea.md.

#include <memory>
#include <variant>

#include <dtc/core.hpp>
#include <dtc/sea_state.hpp>
#include <dtc/sea_surface.hpp>
#include <dtc/vessel.hpp>

namespace dtc {

class Environment;

/// `ReadPoses` and `ApplyForces` are for the sea's hulls, whose ids are apart from the core's modifiers'.
using SeaCommand = std::variant<WaveSpectrum, ReadPoses, ApplyForces, Log>;

/// Waves over a core's ground, local or remote. Its state replicates and is saved with that ground, and its
/// times are by the core's `Clock`, as an `Environment`'s are. The thread that drives the core drives it, and
/// the calls marked "any thread" may run beside that one. Nothing here throws.
class Sea {
 public:
  Sea(Sea&& other) noexcept;
  Sea& operator=(Sea&& other) noexcept;
  ~Sea();

  /// Registers or replaces a command. An empty one brings back the default.
  Status set_command(SeaCommand command);

  /// Makes the sea, or changes it over so many seconds, on all replicas. A client of an authority may not.
  /// It is pending while the ground of its coast is.
  Status set_state(const SeaState& state, double fade = 0);
  /// Takes the sea away likewise.
  Status drain();
  /// As it was last set, here or at a replica; none if there is no sea.
  std::optional<SeaState> state() const;

  /// Brings the surface to the clock's time, follows the wind, and gives the hulls their forces. Call it as
  /// often as the hulls' dynamics or the picture need.
  Status update();

  // Hulls. A reaction's `contact` is `touching` in the water, and its `sinkage` is the draught.

  Result<ModifierId> add_hull(const HullShape& shape);
  Status remove_hull(ModifierId id);
  Status set_pose(ModifierId id, const Pose& pose);
  /// Buoyancy and drag, as of the last update.
  Result<Reaction> reaction(ModifierId id) const;

  // Wakes and ripples. The core's explosions in the water make splashes too.

  /// Report a ship at least once a second.
  Status report(std::span<const VesselReport> vessels);
  Status splash(const Splash& splash);

  // Queries, as of the last update: any thread.

  SeaSummary summary() const;
  /// Those of the open sea, with t counted from the last update, for an IG that sums them itself.
  std::vector<WaveTrain> trains() const;
  std::vector<Spout> spouts() const;
  /// The z of the surface straight above each place, whatever the ground; `no_height` if there is no sea.
  Status heights(std::span<const Vec2> at, std::span<double> heights) const;
  /// Where the ground is pending, the depth is infinite and the status says so.
  Status samples(std::span<const Vec2> at, std::span<WaterSample> samples) const;
  /// Fills the mesh, and keeps its memory.
  Status mesh(const SeaView& view, SeaMesh& mesh) const;
  /// The environment's, or without one a clear noon's.
  SeaLight light() const;
  /// cd/m2 from each sample toward an eye, before any haze: red, green and blue, linear.
  Status luminance(const Vec3& eye, std::span<const WaterSample> samples,
                   std::span<std::array<float, 3>> luminances) const;

 private:
  class State;
  friend Result<Sea> connect_sea(const Core& core, const Environment* environment);
  explicit Sea(std::shared_ptr<State> state);
  std::shared_ptr<State> state_;
};

/// There is no water until a state is set, here or at a replica. The environment gives the wind and the
/// light. Either may be moved. Once the environment is destroyed, the sea keeps its last wind and has a clear
/// noon's light; once the core is, calls that need it fail with `stale_id`.
Result<Sea> connect_sea(const Core& core, const Environment* environment = nullptr);

}  // namespace dtc
