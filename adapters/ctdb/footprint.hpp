#pragma once

#include <span>

#include "adapters/ctdb/allowance.hpp"
#include "adapters/ctdb/lattice.hpp"

namespace dtc::ctdb {

/// Where a line is in a disc, if anywhere. `start` is from the disc's centre, and `along` is not zero.
std::optional<Stretch> within_disc(Vec2 start, Vec2 along, double radius);

/// A feature's shape in plan: lines of one width with round ends or, with no width, rings by the even-odd
/// rule.
class Footprint {
 public:
  /// No sizes stand for one part.
  static Result<Footprint> create(std::vector<Vec2> points, std::vector<std::size_t> part_sizes,
                                  double width);

  std::span<const Vec2> points() const { return points_; }
  std::span<const std::size_t> part_sizes() const { return part_sizes_; }
  const Box2& bounds() const { return bounds_; }
  std::size_t bytes() const { return bytes_in(points_) + bytes_in(part_sizes_); }

  bool covers(Vec2 at) const;
  /// The numbers of the squares that it may touch, in order.
  std::vector<std::size_t> squares(const Lattice& lattice) const;
  /// The parts of the ray that pass over it, in order and apart.
  std::vector<Stretch> stretches(const Ray& ray) const;

 private:
  void for_each_edge(const auto& visit) const;
  std::vector<Stretch> within_rings(Vec2 start, Vec2 along) const;
  std::vector<Stretch> within_lines(Vec2 start, Vec2 along) const;

  std::vector<Vec2> points_;
  std::vector<std::size_t> part_sizes_;
  double radius_ = 0;
  Box2 bounds_ = nowhere;
};

}  // namespace dtc::ctdb
