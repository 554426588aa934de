#pragma once

#include "services/visualization/mesh.hpp"

namespace dtc {

/// One step towards the ground, after which the mesh is whole.
struct Remedy {
  enum class Kind : std::uint8_t {
    impossible,
    waiting,  ///< For the triangles of a cell.
    inside,   ///< Add a vertex inside the face.
    seam,     ///< Add the seam's vertices.
    move,     ///< Move the site.
  };

  Kind kind = Kind::impossible;
  Vec2 at;
  double change = 0;
  std::uint32_t cost = 0;  ///< In triangles.
  Seam seam;
  MeshSite* site = nullptr;
};

/// Works out what may be done to a mesh without opening a crack. A plan lasts until the next.
class Planner {
 public:
  explicit Planner(Mesh& mesh) : mesh_(mesh) {}

  /// To meet the ground at a place on a face.
  const Remedy& meet(const FaceState& state, Vec2 at);
  /// To bring a vertex on an outline to the ground.
  const Remedy& raise(Parent& parent, std::uint32_t number);
  /// Whether a site may be taken out while its neighbours stay as they are.
  bool removable(const MeshSite& site);

 private:
  void plan_spot(const Spot& seed);
  void plan_site(MeshSite& site);
  /// Takes the seam's spots as those to be displaced. Returns whether nothing has to be done first.
  bool clear_to_displace(const MeshSite* site);
  bool clear_towards(const Spot& spot, std::uint32_t side, std::uint32_t next, const MeshSite* site);
  void plan_preparation(const Spot& seed);
  /// Whether the seam's spots have room for new vertices.
  bool has_room() const;

  Mesh& mesh_;
  Remedy plan_;
};

}  // namespace dtc
