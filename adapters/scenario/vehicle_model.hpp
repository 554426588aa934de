#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include <dtc/modifier.hpp>

namespace dtc::scenario {

inline constexpr double gravity = 9.80665;  ///< m/s2

/// sRGB, from 0 to 1.
using Colour = std::array<float, 3>;

/// A block of bodywork, for pictures. From the middle of the front axle, x counts the distance to the last
/// axle, y the track and z the wheel's radius, so that a body fits any chassis.
struct BodyPart {
  Box3 box;
  Colour colour{};
};

struct VehicleModel {
  std::string name;
  double mass = 0;               ///< kg, shared equally by the wheels.
  std::vector<double> axles{0};  ///< m behind the first, which steers.
  double track = 0;              ///< m between an axle's wheels. At zero, it has one.
  Wheel wheel;
  double turning_radius = 1;  ///< m, of the middle of the front axle.
  std::vector<BodyPart> body;
};

std::span<const VehicleModel> standard_vehicles();

}  // namespace dtc::scenario
