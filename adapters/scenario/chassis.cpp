#include "adapters/scenario/chassis.hpp"

#include "services/base/vector_math.hpp"

namespace dtc::scenario {

Chassis::Chassis(Route route, double wheelbase)
    : route_(std::move(route)),
      wheelbase_(wheelbase),
      front_(route_.at(0)),
      forward_(route_.first_direction()) {}

void Chassis::drive_to(double distance) {
  constexpr double stride = 0.05;  // m. Short strides keep the track the same at any time step.
  const double goal = std::min(distance, route_.length());
  while (distance_ < goal) {
    distance_ = std::min(distance_ + stride, goal);
    const Vec2 rear = front_ - forward_ * wheelbase_;
    front_ = route_.at(distance_);
    if (const double span = length(front_ - rear); span > 1e-6) forward_ = (front_ - rear) * (1 / span);
  }
}

std::vector<Vec2> Chassis::places(double distance) const {
  const double end = std::min(route_.length(), distance);
  const int legs = static_cast<int>(std::clamp(end, 1.0, 1000.0));
  std::vector<Vec2> places;
  for (int i = 0; i <= legs; ++i) places.push_back(route_.at(end * i / legs));
  return places;
}

Vec2 Chassis::place_of(Vec2 offset) const {
  return front_ + forward_ * offset.x + left_of(forward_) * offset.y;
}

}  // namespace dtc::scenario
