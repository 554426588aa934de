#pragma once

#include <dtc/shape.hpp>

#include "services/modification/window.hpp"

namespace dtc {

/// A post under a body.
struct Touch {
  Site site;
  Vec2 at;        ///< From the body's position, forward and to the left in plan.
  double bottom;  ///< m from that position up to the body's underside.
  double area;    ///< m2 that the post stands for.
};

/// The posts under a rectangle in the body's xy plane. Their areas add up to its own, and are centred on it,
/// wherever it lies on the grid.
void plate_underside(const Window& window, const Rectangle& frame, const Basis& axes, Vec2 size,
                     std::vector<Touch>& touches);

/// The posts under a mesh, each with the lowest triangle above it. `lowest` is scratch space.
void mesh_underside(const Window& window, const Rectangle& frame, const Basis& axes, const MeshShape& mesh,
                    double reach, std::vector<double>& lowest, std::vector<Touch>& touches);

}  // namespace dtc
