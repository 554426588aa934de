#pragma once

#include "services/visualization/mesh.hpp"
#include "services/visualization/scan.hpp"

namespace dtc {

/// Measures faces against the ground.
class Gauge {
 public:
  explicit Gauge(const Mesh& mesh) : mesh_(mesh) {}

  /// Whether an edge from a displaced vertex is longer than the mesh's reach.
  bool overlong(const FaceState& state) const;
  /// Leaves it to the caller to say whether that is too much.
  Assessment measure(const FaceState& state, double max_error);

 private:
  /// An edge on a parent's outline outlives many faces, and two parents share it.
  struct KnownEdge {
    Vec3 from;
    Vec3 to;
    std::uint64_t version = 0;
    Worst worst;
  };

  Assessment plan_fence(const FaceState& state, double highest) const;
  Worst measure_edge(Vec3 from, Vec3 to, std::span<const Segment> barriers);
  /// Calls `scan(within)` for boxes that hold all posts at which a triangle, with these bounds, can be wrong.
  void scan_over(const std::array<Vec3, 3>& corners, const Box2& area, const Worst& worst, const auto& scan);

  const Mesh& mesh_;
  std::array<KnownEdge, 128> edges_;
  std::vector<TileIndex> tiles_;
};

}  // namespace dtc
