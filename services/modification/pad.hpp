#pragma once

#include "services/modification/tool.hpp"

namespace dtc {

/// Something that presses the ground with its underside: a plate of this size, or a mesh.
struct Pad {
  Vec2 size;
  std::shared_ptr<const MeshShape> mesh;
  double radius = 0;  ///< Of a ball about the pose that holds it.
  bool has_belt = false;
  double stiffness = 0;  ///< N/m of a suspension, if it has one.
  double damping = 0;
  double grouser_height = 0;
};

std::unique_ptr<Tool> make_pad(const Pad& pad, const Grid& grid);

}  // namespace dtc
