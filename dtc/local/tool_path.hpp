#pragma once

// The path of a client's blade or bucket: as the client records it, and as its authority follows it.

#include <deque>
#include <optional>
#include <span>

#include <dtc/reaction.hpp>

namespace dtc {

struct PathPoint {
  std::uint64_t time = 0;  ///< Microseconds, from 1 up, on a clock that stops while the tool is parked.
  bool idle = true;        ///< It has no pose.
  Vec3 position;
  Quaternion orientation;  ///< Of unit length.
};

Quaternion normalized(const Quaternion& q);

class PathRecorder {
 public:
  /// Takes the pose of a step; none if the tool was left out of it.
  void record(const std::optional<Pose>& pose, double step);
  /// Makes the last pose a point, if it is not one yet.
  void finish();
  /// Forgets the points before the one at this time. Returns false if a later one was acknowledged before.
  bool acknowledge(std::uint64_t time);
  /// Forgets all but the last pose.
  void restart();

  const std::deque<PathPoint>& points() const { return points_; }
  bool acknowledged() const { return points_.empty() || points_.back().time <= acknowledged_; }

 private:
  PathPoint now_;
  double parked_ = 0;  // s since the pose last changed.
  std::uint64_t acknowledged_ = 0;
  std::deque<PathPoint> points_;
};

/// Plays points back a little late, so that the tool keeps moving while the next are on their way.
class PathFollower {
 public:
  /// Takes those that are later than all it has had, as far as there is room.
  void add(std::span<const PathPoint> points);
  /// The pose after a step; none while the tool is idle, or jumps.
  std::optional<Pose> advance(double step);
  /// Starts again from the last point.
  void restart();

  /// The time of the last point taken.
  std::uint64_t latest() const { return points_.empty() ? 0 : points_.back().time; }
  /// Whether `advance` has given the last point.
  bool arrived() const { return points_.empty() || (placed_ && points_.size() == 1); }

 private:
  /// Moves along the path, but not over a jump.
  void travel(double time);
  PathPoint place() const;

  std::deque<PathPoint> points_;  // The tool is between the first two,
  double past_ = 0;               // so many s past the first.
  bool placed_ = false;
  double since_jump_ = infinity;
};

}  // namespace dtc
