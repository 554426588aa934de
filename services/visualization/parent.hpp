#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include <dtc/mesher.hpp>
#include <dtc/view.hpp>

#include "services/base/hash.hpp"
#include "services/base/vector_math.hpp"

namespace dtc {

/// Places this close, in m, are one place. It covers rounding 100,000 km from the origin.
inline constexpr double weld = 1e-7;

/// Whether the triangle has an area in plan. Walls do not, and are left as they are.
bool refinable(const Triangle& triangle);

struct MeshVertex {
  Vec2 at;
  double change = 0;       ///< m above the parent's plane
  std::uint8_t sides = 0;  ///< Bit k is set on the side from corner k to the next.
  bool live = true;
};

struct FaceState {
  bool live = false;
  std::uint32_t scan = 0;  ///< Counts the scans, so that the outcome of an older one is known to be stale.
  bool touched = false;    ///< Listed for the next delta.

  // What the IG has of it.
  std::optional<TriangleId> id;
  std::array<double, 3> changes{};
  std::optional<Surface> surface;  ///< None while it is the IG's own triangle, untouched.
};

/// One of the IG's triangles, and the faces that it has been divided into. The vertices are the truth:
/// if the mesher fails, they stay, and `repair` builds the faces from them again.
class Parent {
 public:
  static constexpr Face whole{0, 1, 2};

  explicit Parent(const Triangle& source);

  TriangleId id() const { return source_.id; }
  const MeshVertex& vertex(std::uint32_t number) const { return vertices_[number]; }
  std::array<Vec2, 3> corners(const Face& face) const {
    return {vertices_[face[0]].at, vertices_[face[1]].at, vertices_[face[2]].at};
  }
  /// Null if the face is gone, and the IG does not have it either.
  FaceState* state(const Face& face);
  /// The face as the IG is to draw it, with the given changes of height.
  Triangle triangle(const Face& face, TriangleId id, const std::array<double, 3>& changes) const;

  struct Side {
    std::uint32_t index;
    double distance;  ///< m, negative outside.
    Vec2 foot;        ///< The nearest point of the side.
  };
  Side nearest_side(Vec2 at) const;

  /// Appends the faces that touch the area.
  void find(const Box2& area, std::vector<Face>& faces);

  // These take an empty `edit`, and list in it the faces that went and came. One whose vertex moved counts as
  // added.

  /// Makes a place on the outline a vertex with this change. It does nothing for any other place.
  void set_on_outline(Vec2 at, double change, const Triangulate& triangulate, FaceChange& edit);
  /// The same for a place strictly inside, in or near the given face.
  void set_inside(Vec2 at, double change, const Face& near, const Triangulate& triangulate, FaceChange& edit);
  /// Takes away any vertex but a corner.
  void remove(std::uint32_t number, FaceChange& edit);

  /// Why the faces do not match the vertices, if they do not.
  const Status& health() const { return health_; }
  void repair(const Triangulate& triangulate);

  /// Lists a face for the next delta.
  void touch(const Face& face, FaceState& state);
  const std::vector<Face>& touched() const { return touched_; }
  /// Forgets the touched faces and the vertices that are gone, once a delta holds them.
  void settle();

 private:
  struct FaceHash {
    std::size_t operator()(const Face& f) const noexcept {
      return mixed((std::uint64_t{f[0]} << 42U) ^ (std::uint64_t{f[1]} << 21U) ^ f[2]);
    }
  };
  struct PlaceHash {
    std::size_t operator()(Vec2 p) const noexcept { return Hasher().number(p.x).number(p.y).value(); }
  };

  const Vertex& source_corner(std::uint32_t corner) const {
    return source_.vertices[clockwise_ ? (3 - corner) % 3 : corner];
  }
  Vertex on_plane(std::uint32_t number) const;
  /// Orders the vertices of a side, from 0 to 1.
  double along(std::uint32_t side, Vec2 at) const;
  std::uint32_t add_vertex(const MeshVertex& vertex);
  void move(std::uint32_t number, double change, FaceChange& edit);
  void start_mesher(Vec2 origin, const Triangulate& triangulate);
  /// Runs one step of the mesher, and takes over its faces.
  void apply(auto&& step, FaceChange& edit);
  void retire(const Face& face);
  void admit(const Face& face);

  Triangle source_;
  bool clockwise_;
  std::vector<MeshVertex> vertices_;
  std::array<std::map<double, std::uint32_t>, 3> sides_;  // The vertices between the corners.
  // A removed vertex keeps its number until the next delta, so that one put back keeps its faces' ids.
  std::unordered_map<Vec2, std::uint32_t, PlaceHash> by_place_;
  std::vector<std::uint32_t> removed_;
  std::vector<std::uint32_t> free_numbers_;

  std::unique_ptr<Mesher> mesher_;  // None until a vertex is added.
  Vec2 origin_;
  Status health_;

  std::unordered_map<Face, FaceState, FaceHash> faces_;
  std::vector<Face> touched_;
};

}  // namespace dtc
