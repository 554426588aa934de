#pragma once

#include "services/visualization/mesh.hpp"

namespace dtc {

/// Gives faces their texture coordinates and normals, working out once what the faces around a vertex share.
class Shading {
 public:
  explicit Shading(const ChangeField& field) : field_(field) {}

  /// Forgets the vertices, which may have changed.
  void clear() { vertices_.clear(); }

  /// Sets the triangle's vertices, and the slopes of `drawn` from its changes.
  void shade(const FaceState& state, double max_error, Drawn& drawn, Triangle& triangle);

 private:
  struct Shaded {
    const MeshVertex* source;
    Vec2 uv;
    Vec3 normal;  ///< The parent's.
    Vec2 slope;   ///< Of the change.
  };

  std::uint32_t look_up(Parent& parent, std::uint32_t number);

  const ChangeField& field_;
  std::vector<Shaded> vertices_;
};

}  // namespace dtc
