#pragma once

#include <map>
#include <set>

#include "tests/support/outline.hpp"

namespace dtc::test {

/// Where an IG's own triangles meet, and which of them are no ground.
class Seams {
 public:
  /// Walls and triangles of no width are known by their shape, and decks by their ids.
  Seams(const std::map<TriangleId, Triangle>& originals, const std::set<TriangleId>& decks);

  bool left_alone(TriangleId id) const { return left_alone_.contains(id); }
  bool any_held() const { return !held_.empty(); }
  /// Whether a place is within three welds of an edge that a wall or deck holds.
  bool held(Vec2 at) const;
  /// Throws a `Fault` for a new crack or T-junction. A parent without an outline is drawn as it was.
  void check(const std::map<TriangleId, Outline>& outlines) const;

 private:
  struct Side {
    TriangleId parent;
    std::size_t index;
    Segment segment;
    bool counter_clockwise;
  };
  struct Seam {
    Side first;
    Side second;
    /// m by which the two sides' vertices may miss each other. At zero, their bits must be equal.
    double play;
  };

  static bool opposite(const Side& a, const Side& b);
  /// Returns the sides that have no twin across them.
  std::vector<Side> join_twins(std::vector<Side> sides);
  void join_loosely(const std::vector<Side>& open, const std::vector<Side>& structures);

  std::set<TriangleId> left_alone_;
  std::vector<Seam> seams_;
  std::vector<Segment> held_;
};

}  // namespace dtc::test
