#pragma once

#include <span>
#include <vector>

#include <dtc/feature.hpp>

#include "services/base/segment.hpp"

namespace dtc::mobility {

/// Appends where, as shares of the way from end to end and perhaps beyond, a line meets a circle.
void add_crossings(const Segment& line, Vec2 centre, double radius, std::vector<double>& shares);
/// Likewise for a side.
void add_crossing(const Segment& line, const Segment& side, std::vector<double>& shares);

/// The part of a feature's plan that matters within a box.
class Footprint {
 public:
  Footprint(const Feature& feature, const Box2& box);
  Footprint(const Segment& side, double width) : sides_{side}, radius_(width / 2) {}

  /// The trunk of a tree, standing or fallen.
  static Footprint of_trunk(const Feature& tree);

  const std::vector<Segment>& sides() const { return sides_; }
  /// Half the width of a line or a point, and zero for an area.
  double radius() const { return radius_; }
  /// Whether it has nothing in the box.
  bool empty() const { return sides_.empty() && !filled_; }

  /// Without any, it is the place itself.
  Segment nearest_side(Vec2 place) const;
  /// Whether an area holds a place in the box.
  bool encloses(Vec2 place) const;
  /// Whether a way comes within a margin of a point, a line or an area's rings.
  bool grazes(const Segment& way, double margin) const;
  bool touches(const Segment& way, double margin) const { return grazes(way, margin) || encloses(way.from); }

  /// Takes an opening out of the sides, and leaves what is enclosed as it is.
  void cut(const Opening& opening);

 private:
  std::vector<Segment> sides_;
  std::vector<Segment> eastward_;  ///< The sides that a ray east from within the box may cross.
  double radius_ = 0;
  bool filled_ = false;  ///< The box is all inside.
};

}  // namespace dtc::mobility
