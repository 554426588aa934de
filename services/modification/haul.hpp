#pragma once

#include <dtc/soil.hpp>

namespace dtc {

/// The soil that a blade or a bucket is moving. It changes slowly, so a client can take it from its
/// authority, late, and sense the rest of its forces itself.
struct Haul {
  double kept = 0;      ///< kg in a bucket
  double pushed = 0;    ///< kg before the edge,
  double pressure = 0;  ///< which presses on the ground with so many Pa,
  double depth = 0;     ///< and is so many m deep at the face.
  SoilId material = 0;
  bool backwards = false;  ///< The tool pushes it with its back.
};

}  // namespace dtc
