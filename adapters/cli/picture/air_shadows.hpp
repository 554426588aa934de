#pragma once

#include <array>

#include <dtc/environment.hpp>

#include "adapters/cli/picture/camera.hpp"
#include "adapters/cli/picture/plan_grid.hpp"

namespace dtc::cli {

/// The shadows that clouds, smoke and dust lay on the ground: finely on the subject, and coarsely about it.
class AirShadows {
 public:
  /// There are none.
  AirShadows() = default;
  static Result<AirShadows> read(const Environment& environment, const Core& core, const Subject& subject,
                                 const Box2& setting);

  /// The beam of the sun or the moon at a place, over its mean under the clouds.
  double light(Vec2 place) const;

 private:
  struct Map {
    PlanGrid grid;
    std::vector<double> shares;

    double at(Vec2 place) const {
      return grid.between(place, [&](std::size_t i) { return shares[i]; });
    }
  };

  std::array<Map, 2> maps_;
};

}  // namespace dtc::cli
