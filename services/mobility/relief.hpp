#pragma once

#include <functional>

#include "services/mobility/footprint.hpp"
#include "services/mobility/passage.hpp"

namespace dtc::mobility {

/// The undisturbed ground under a passage, as a plane.
struct Incline {
  double along = 0;
  double across = 0;  ///< Rising to the left.
  double limit = 0;   ///< The steepest that the mover takes on this soil.
};

/// The ground's detail between the nodes of a box, in which steps and gaps are sought.
class Relief {
 public:
  Relief(const Mover& mover, double node_spacing) : mover_(mover), node_spacing_(node_spacing) {}

  Status read(const Landscape& land, const Box2& box);
  /// Whether there is any detail to mind near a way.
  bool is_rough(const Segment& way) const;
  /// Follows the ground under the mover's middle and each of its sides.
  void assess(const Segment& way, const Incline& incline, Passage& passage);
  /// From now on, it follows these heights in place of the ground's.
  void cover(std::function<double(Vec2)> surface) { surface_ = std::move(surface); }

 private:
  struct Raster {
    Vec2 origin;
    double step = 1;
    int columns = 0;
    int rows = 0;
    std::vector<double> values;
    /// Zero outside.
    double nearest(Vec2 place) const;
    double bilinear(Vec2 place) const;
  };

  Status read_changes(const Landscape& land, const Box2& box);
  Status read_base(const Landscape& land, const Box2& box);
  /// The heights along a lane, with every hollow filled that the mover spans. Returns the deepest filling.
  double trace(const Segment& way, const Incline& incline, double offset, std::vector<double>& lane);
  void assess_lane(std::span<const double> lane, double limit, Passage& passage) const;

  const Mover& mover_;
  double node_spacing_;
  double step_ = 0.1;  ///< m along a lane.
  Raster changes_;
  Raster base_;
  Raster rough_;  ///< Not zero where a change counts, a node spacing apart.
  std::function<double(Vec2)> surface_;
  std::vector<double> raw_;
  std::array<std::vector<double>, 3> lanes_;
};

}  // namespace dtc::mobility
