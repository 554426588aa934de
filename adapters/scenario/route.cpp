#include "adapters/scenario/route.hpp"

#include "services/base/vector_math.hpp"

namespace dtc::scenario {
namespace {

constexpr double same_place = 1e-6;  // m

Vec2 rotated(Vec2 v, double angle) {
  return v * std::cos(angle) + left_of(v) * std::sin(angle);
}

}  // namespace

Route::Route(std::span<const Vec2> path, double turning_radius) : points_{path.front()}, distances_{0} {
  std::vector<Vec2> corners{path.front()};
  for (const Vec2 point : path) {
    if (dtc::length(point - corners.back()) > same_place) corners.push_back(point);
  }
  for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
    add_corner(corners[i], corners[i] - corners[i - 1], corners[i + 1] - corners[i], turning_radius);
  }
  add(corners.back());
}

void Route::add(Vec2 point) {
  const double step = dtc::length(point - points_.back());
  if (step <= same_place) return;
  points_.push_back(point);
  distances_.push_back(distances_.back() + step);
}

void Route::add_corner(Vec2 corner, Vec2 in, Vec2 out, double turning_radius) {
  const double turn = std::atan2(cross(in, out), dot(in, out));
  const double tangent = std::tan(std::abs(turn) / 2);
  if (tangent < 1e-6 || tangent > 1e6) {
    add(corner);
    return;
  }
  // An arc takes at most half of each leg, and starts within two radii of its corner.
  const double lead =
      std::min({turning_radius * std::min(tangent, 2.0), dtc::length(in) / 2, dtc::length(out) / 2});
  const Vec2 direction = in * (1 / dtc::length(in));
  const Vec2 start = corner - direction * lead;
  const Vec2 to_centre = left_of(direction) * std::copysign(lead / tangent, turn);
  const int chords = static_cast<int>(std::ceil(std::abs(turn) / radians(1)));
  for (int i = 0; i <= chords; ++i) add(start + to_centre - rotated(to_centre, turn * i / chords));
}

Vec2 Route::at(double distance) const {
  if (distance <= 0) return points_.front();
  if (distance >= length()) return points_.back();
  const std::size_t next = std::ranges::upper_bound(distances_, distance) - distances_.begin();
  const double share = (distance - distances_[next - 1]) / (distances_[next] - distances_[next - 1]);
  return points_[next - 1] + (points_[next] - points_[next - 1]) * share;
}

Vec2 Route::first_direction() const {
  return points_.size() < 2 ? Vec2{1, 0} : (points_[1] - points_[0]) * (1 / distances_[1]);
}

}  // namespace dtc::scenario
