#include "dtc/local/tool_path.hpp"

#include "services/base/vector_math.hpp"

namespace dtc {
namespace {

constexpr std::uint64_t point_interval = 50'000;  // Microseconds
constexpr double parking_time = 1.5;              // s, in which a tipped bucket has emptied.
constexpr std::size_t max_recorded = 64;
constexpr std::size_t max_followed = 256;

constexpr double lead = 0.1;           // s of path that a follower aims to have before it.
constexpr double longest_leg = 1;      // s. After a longer gap, nobody knows where the tool went.
constexpr double fastest = 30;         // m/s
constexpr double jump_interval = 0.5;  // s. Each jump may have new ground sampled.

double seconds(const PathPoint& from, const PathPoint& to) {
  return static_cast<double>(to.time - from.time) * 1e-6;
}

double dot(const Quaternion& a, const Quaternion& b) {
  return a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z;
}

Quaternion blend(const Quaternion& a, double of_a, const Quaternion& b, double of_b) {
  return {a.w * of_a + b.w * of_b, a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b};
}

bool same_pose(const PathPoint& a, const PathPoint& b) {
  const Quaternion turn = blend(a.orientation, 1, b.orientation, -1);
  return a.idle == b.idle && length(a.position - b.position) < 1e-4 && dot(turn, turn) < 1e-10;
}

/// Whether the tool swept the ground from one point to the next, as against being put there.
bool swept(const PathPoint& from, const PathPoint& to) {
  const double time = seconds(from, to);
  return !from.idle && !to.idle && time <= longest_leg &&
         length(to.position - from.position) <= fastest * time;
}

}  // namespace

Quaternion normalized(const Quaternion& q) {
  return blend(q, 1 / std::sqrt(dot(q, q)), q, 0);
}

void PathRecorder::record(const std::optional<Pose>& pose, double step) {
  PathPoint next;
  if (pose) next = {0, false, pose->position, normalized(pose->orientation)};
  if (points_.empty() && next.idle) return;
  parked_ = !points_.empty() && same_pose(next, points_.back()) ? parked_ + step : 0;
  if (parked_ > parking_time) return;
  next.time = now_.time + 1 + static_cast<std::uint64_t>(std::min(step, longest_leg / 2) * 1e6);
  // The poses on both sides of a break are points, so that the authority cuts as far as the client did.
  const bool breaks = next.idle != now_.idle;
  if (breaks) finish();
  now_ = next;
  if (breaks || (!now_.idle && now_.time - points_.back().time >= point_interval)) finish();
}

void PathRecorder::finish() {
  if (now_.time == (points_.empty() ? 0 : points_.back().time)) return;
  points_.push_back(now_);
  if (points_.size() > max_recorded) points_.pop_front();
}

bool PathRecorder::acknowledge(std::uint64_t time) {
  acknowledged_ = std::max(acknowledged_, std::min(time, now_.time));
  while (points_.size() > 1 && points_[1].time <= acknowledged_) points_.pop_front();
  return time >= acknowledged_;
}

void PathRecorder::restart() {
  finish();
  while (points_.size() > 1) points_.pop_front();
}

void PathFollower::add(std::span<const PathPoint> points) {
  for (const PathPoint& point : points) {
    if (point.time > latest() && points_.size() < max_followed) points_.push_back(point);
  }
}

std::optional<Pose> PathFollower::advance(double step) {
  since_jump_ += step;
  if (points_.empty()) return std::nullopt;
  if (placed_ && points_.size() > 1 && !swept(points_[0], points_[1]) &&
      (points_[1].idle || since_jump_ >= jump_interval)) {
    points_.pop_front();
    if (!points_[0].idle) since_jump_ = 0;
    placed_ = false;
    return std::nullopt;
  }
  const Vec3 from = place().position;
  const double ahead = seconds(points_.front(), points_.back()) - past_;
  if (std::exchange(placed_, true)) travel(step * std::clamp(ahead / lead, 0.5, 4.0));
  const PathPoint to = place();
  if (to.idle) return std::nullopt;
  return Pose{to.position, to.orientation, (to.position - from) * (1 / std::max(step, 1e-6))};
}

void PathFollower::restart() {
  while (points_.size() > 1) points_.pop_front();
  past_ = 0;
  placed_ = false;
}

void PathFollower::travel(double time) {
  past_ += time;
  while (points_.size() > 1 && swept(points_[0], points_[1])) {
    const double leg = seconds(points_[0], points_[1]);
    if (past_ < leg) return;
    past_ -= leg;
    points_.pop_front();
  }
  past_ = 0;
}

PathPoint PathFollower::place() const {
  PathPoint point = points_[0];
  if (past_ == 0) return point;
  const PathPoint& next = points_[1];
  const double share = past_ / seconds(point, next);
  point.position = point.position + (next.position - point.position) * share;
  // q and -q are one orientation; the nearer gives the shorter turn.
  point.orientation = blend(point.orientation, 1 - share, next.orientation,
                            std::copysign(share, dot(point.orientation, next.orientation)));
  return point;
}

}  // namespace dtc
