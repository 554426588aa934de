#pragma once

#include <dtc/dis/gateway.hpp>

#include "adapters/dis/dead_reckoning.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::dis {

/// What a gateway's parts share. They work in metres east, north and up, and convert here for the core.
struct Station {
  Core core;  ///< Borrowed.
  GatewaySettings settings;
  Geodesy geodesy;
  Counts counts;

  /// Nothing, outside the region.
  std::optional<Vec3> locate(const Vec3& geocentric) const;
  /// The unit vector in plan along which a body there faces, unless it points up or down.
  std::optional<Vec2> facing(const Vec3& geocentric, Vec2 local, const Quaternion& orientation) const;
  /// Of a body whose x is ahead, y left and z up. Nothing, outside the region.
  std::optional<Pose> pose_of(const Stance& stance) const;

  Result<GroundSample> sample(Vec2 at) const;
  Vec2 to_host(Vec2 place) const;
  Pose to_host(const Pose& pose) const;
  double height_of(const Vec3& host_place) const;
};

/// For the environment, where it is unlikely to meet the numbers that a host gives to its own things.
constexpr std::uint64_t number_of(const EntityId& id) {
  return std::uint64_t{0x4449} << 48U | std::uint64_t{id.simulator.site} << 32U |
         std::uint64_t{id.simulator.application} << 16U | id.number;
}

/// Puts a row's name before its error.
Status named(const std::string& row, const Status& status);

Status validate(const GatewaySettings& settings);

}  // namespace dtc::dis
