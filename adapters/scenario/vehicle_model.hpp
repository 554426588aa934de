#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <dtc/modifier.hpp>

namespace dtc::scenario {

/// sRGB, from 0 to 1.
using Colour = std::array<float, 3>;

/// A block of bodywork, for pictures, in units that make a body fit any chassis. From the middle of the front
/// axle, x counts the distance to the last axle, y the track and z the wheel's radius. From the ground
/// between two tracks, x counts their length, and y and z the distance between them.
struct BodyPart {
  Box3 box;
  Colour colour{};
};

/// An excavator's boom and stick, on a house that slews about the middle of the tracks.
struct Arm {
  Bucket bucket;
  double reach = 9;  ///< m in plan, from that middle to the bucket's lip.
  std::vector<BodyPart> house;

  /// m over which the bucket is drawn through the soil.
  double stroke() const { return 0.25 * reach; }
};

struct VehicleModel {
  std::string name;
  double mass = 0;               ///< kg, shared equally by the wheels or tracks.
  std::vector<double> axles{0};  ///< m behind the first, which steers.
  double gauge = 0;              ///< m between the middles of the two sides. At zero, an axle has one wheel.
  Wheel wheel;
  std::optional<Track> tracks;  ///< In place of the axles. Only these carry an arm.
  std::optional<Blade> blade;
  std::optional<Arm> arm;
  double turning_radius = 1;  ///< m, of the point that follows the path.
  std::vector<BodyPart> body;
  Colour paint{};  ///< Of the blade or the arm.
};

std::span<const VehicleModel> standard_vehicles();

}  // namespace dtc::scenario
