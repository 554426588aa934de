#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include <dtc/command.hpp>
#include <dtc/geometry.hpp>

namespace dtc {

/// Three vertex numbers, counter-clockwise.
using Face = std::array<std::uint32_t, 3>;

/// The faces that one step of a mesher took away, and those that cover the same area now.
struct FaceChange {
  std::vector<Face> removed;
  std::vector<Face> added;
};

/// A triangulation of one of the IG's triangles, in plan, which lives as long as that is refined. The core
/// picks the vertices and numbers them; 0, 1 and 2 are the corners. Coordinates are metres from a nearby
/// origin. A method may throw: the core then reports it, and builds a new mesher at the next pick-up.
class Mesher {
 public:
  virtual ~Mesher() = default;

  /// Adds a vertex strictly inside the outline. The face `nearby` holds it, or is close by.
  virtual void insert(std::uint32_t vertex, Vec2 at, const Face& nearby, FaceChange& change) = 0;

  /// Adds a vertex to the outline, between the neighbours `from` and `to` (counter-clockwise).
  /// It lies on their edge only to within rounding.
  virtual void split(std::uint32_t vertex, Vec2 at, std::uint32_t from, std::uint32_t to,
                     FaceChange& change) = 0;

  /// Takes away any vertex but a corner.
  virtual void remove(std::uint32_t vertex, FaceChange& change) = 0;

  /// Appends each face that touches the area, once; others do no harm.
  virtual void find(const Box2& area, std::vector<Face>& faces) = 0;
};

/// Makes a mesher that holds the one face {0, 1, 2}, with these corners.
DTC_COMMAND(Triangulate, "triangulate", const std::array<Vec2, 3>&, std::unique_ptr<Mesher>&);

}  // namespace dtc
