#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <dtc/command.hpp>
#include <dtc/geometry.hpp>
#include <dtc/grid.hpp>
#include <dtc/id.hpp>
#include <dtc/soil.hpp>

namespace dtc {

/// One image generator's (IG's) picture of the ground, with a mailbox per cell.
using ViewId = Id<struct ViewTag>;

struct ViewSettings {
  Box2 region = everywhere;  ///< The view follows the cells that touch this region of interest.
  double max_error = 0.02;   ///< m between the mesh and the changed ground, at least 0.001.
};

/// What a triangle is made of.
struct Surface {
  SoilId soil = 0;             ///< At the surface, at its centre.
  std::uint32_t material = 0;  ///< The soil's, unless `ChooseMaterial` says otherwise.
  float disturbance = 0;       ///< From 0, untouched, to 1, bare: soil has moved there by 3 cm or more.
  friend bool operator==(const Surface&, const Surface&) = default;
};

/// A triangle for the IG, in its parent's winding.
struct MeshTriangle {
  Triangle triangle;
  TriangleId parent = 0;  ///< The IG's own triangle that this lies in, or is.
  Surface surface;
};

/// A step from one whole mesh to the next. No id occurs twice in it.
struct Delta {
  std::span<const TriangleId> deleted;
  std::span<const MeshTriangle> added;
  std::span<const MeshTriangle> modified;  ///< The same in plan, with new heights or a new surface.
  Box3 bounds;                             ///< Holds all of them, before and after.
};

/// What a pick-up did.
struct PickUp {
  std::size_t cells = 0;    ///< Flags lowered.
  std::size_t waiting = 0;  ///< Flags still raised, because a supply command will answer later.
  double error = 0;         ///< m: the largest left between mesh and ground where the mesh was updated.
};

/// Hears of the cells whose flag has gone up. A flag stays up, in silence, until the next pick-up.
DTC_COMMAND(CellsChanged, "cells changed", std::span<const CellIndex>);

/// Adjusts the surface of each new or modified triangle.
DTC_COMMAND(ChooseMaterial, "choose material", const Triangle&, Surface&);

/// Edits the IG's database. If it fails, the next pick-up offers the same delta again.
DTC_COMMAND(ApplyDelta, "apply delta", const Delta&);

}  // namespace dtc
