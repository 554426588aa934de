#pragma once

#include <span>
#include <vector>

#include <dtc/geometry.hpp>
#include <dtc/result.hpp>

#include "services/base/box_index.hpp"

namespace dtc {

/// Fails if a host's answer is too long, or holds a triangle that is not finite.
Status check_supplied(std::span<const Triangle> triangles);

/// Triangles, indexed by place.
class TriangleSet {
 public:
  /// The triangles must be finite.
  explicit TriangleSet(std::vector<Triangle> triangles);

  std::size_t size() const { return triangles_.size(); }
  void find(const Box2& area, std::vector<Triangle>& found) const;
  /// The ground at each place, under any decks, or `no_height`. It is fastest when the places lie close
  /// together.
  void heights(std::span<const Vec2> at, std::span<double> heights) const;

 private:
  std::vector<Triangle> triangles_;
  BoxIndex index_;
};

}  // namespace dtc
