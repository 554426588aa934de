#pragma once

#include <span>

#include <dtc/sea_surface.hpp>
#include <dtc/vessel.hpp>

#include "services/base/vector_math.hpp"

namespace dtc::sea {

/// A hull that is known to be closed, with one vertex at each place.
struct SoundHull {
  HullShape shape;
  Box3 bounds;
  float spacing = 0;  ///< m in plan between its vertices.
};

/// Names what is open, inside out, degenerate or out of range.
Result<SoundHull> survey(const HullShape& shape);

/// How fast the waves' pressure and flow die away with depth. By linear theory that is w^2 / g at the surface
/// over any bed, and w is the ratio of the water's vertical speed to its height.
class DecayGauge {
 public:
  void read(std::span<const WaterSample> water, double level, double clock);
  /// Per metre.
  double rate() const;

 private:
  double clock_ = 0;
  double heights_ = 0;  // Sums of squares, which forget.
  double speeds_ = 0;
};

/// A hull's vertices at one moment, and the water at each of them.
struct HullInWater {
  Vec3 position;
  Vec3 velocity;
  Vec3 angular_velocity;
  std::span<const Vec3> arms;  ///< From the position, in the world's axes.
  std::span<const WaterSample> water;
  double level = 0;
  double decay = 0;
};

struct HullLoad {
  Vec3 force;
  Vec3 moment;            ///< About the position.
  double draught = 0;     ///< Zero out of the water.
  double waterplane = 0;  ///< m2
  double damping = 0;     ///< N s/m of heave.
  double resistance = 0;  ///< N of drag against its way through the water.
};

/// Integrates pressure, drag and friction over the parts of the triangles that are under the surface.
HullLoad load_on(const HullShape& shape, const HullInWater& hull);

}  // namespace dtc::sea
