#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "adapters/cli/picture/camera.hpp"
#include "adapters/cli/picture/model.hpp"

namespace dtc::cli {

/// The sun's depth maps: a fine one of the subject, and coarser ones of the ground about it.
class Shadows {
 public:
  /// `sun` is a unit vector towards it. The last map holds all within `reach` of the subject.
  /// Each is `side` texels square.
  Shadows(const Model& model, const Subject& subject, int side, const Vec3& sun, double reach);

  /// The share of the sun that a place sees, on a facet with this unit normal.
  double light(const Vec3& place, const Vec3& normal) const;

 private:
  struct Map {
    int side = 0;
    Box3 box;                            ///< In the sun's axes.
    std::vector<std::uint16_t> heights;  ///< Towards the sun, from the box's floor to its top.

    /// In texels, and steps of height.
    Vec3 scaled(const Vec3& seen) const;
  };

  Vec3 seen(const Vec3& place) const {
    return {dot(place, axes_.x), dot(place, axes_.y), dot(place, axes_.z)};
  }
  void draw(const Model& model, Map& map) const;

  Basis axes_;
  std::array<Map, 3> maps_;
};

}  // namespace dtc::cli
