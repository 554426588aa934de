#pragma once

#include <map>

#include "services/base/segment.hpp"
#include "services/visualization/face_log.hpp"
#include "services/visualization/resolution.hpp"

namespace dtc {

struct MeshSite;

/// What all the parents of a view work with.
struct Workshop {
  FaceLog faces;
  Triangulate triangulate;
  std::vector<Parent*> broken;     ///< Their mesher failed, so their faces do not match their vertices.
  Status failure;                  ///< Of the last of those.
  std::vector<Parent*> unsettled;  ///< They have lost a vertex since the last delta.
  std::vector<TriangleId> strays;  ///< Of those outside all loaded cells that may have become pristine.
  FaceChange edit;
  std::vector<Face> found;
};

struct MeshVertex {
  Vec2 at;
  double base = 0;           ///< The height of the parent here.
  double change = 0;         ///< m above that.
  MeshSite* site = nullptr;  ///< Null only for a corner that is as the IG made it.
  std::uint8_t sides = 0;    ///< Bit k is set on the side from corner k to the next.
  bool live = true;
  std::uint32_t shading = 0;   ///< For the delta builder.
  FaceState* faces = nullptr;  ///< Those of which it is the highest vertex.
};

/// For a vertex on the outline, but no corner.
inline std::uint32_t side_of(const MeshVertex& vertex) {
  return static_cast<std::uint32_t>(std::countr_zero(vertex.sides));
}

enum class Role : std::uint8_t {
  unknown,
  ground,
  structure,  ///< A wall or a deck. It never changes, and may hold the ground's edge in place.
  void_of_area,
};

/// One of the IG's triangles, and the faces that it has been divided into. The vertices are the truth:
/// if the mesher fails, they stay, and `repair` builds the faces from them again.
class Parent {
 public:
  static constexpr Face whole{0, 1, 2};

  Parent(const Triangle& source, Workshop& workshop);
  Parent(const Parent&) = delete;
  Parent& operator=(const Parent&) = delete;
  ~Parent();

  // The IG's triangle. Corners and sides are numbered counter-clockwise, and 3 to 5 are 0 to 2 again.

  const Triangle& source() const { return source_; }
  bool clockwise() const { return clockwise_; }
  const Vertex& corner(std::uint32_t k) const { return source_.vertices[(clockwise_ ? 6 - k : k) % 3]; }
  Vec2 place(std::uint32_t k) const { return plan(corner(k).position); }
  Segment side(std::uint32_t k) const { return {place(k), place(k + 1)}; }
  /// m from a side's line, negative outside.
  double inside_by(std::uint32_t side, Vec2 at) const;
  /// The place on a side that is nearest in plan. Two parents with the same edge get the same bits.
  Vertex on_side(std::uint32_t side, Vec2 at) const;
  Vertex on_plane(Vec2 at) const;

  // Its vertices and faces, which exist once it has been started.

  void start();
  bool started() const { return !vertices_.empty(); }
  /// Whether the IG has it as it was supplied, and nothing is to change that.
  bool pristine() const;
  const std::vector<MeshVertex>& vertices() const { return vertices_; }
  const MeshVertex& vertex(std::uint32_t number) const { return vertices_[number]; }
  MeshSite* site_at_corner(std::uint32_t k) const { return started() ? vertices_[k % 3].site : nullptr; }
  std::array<Vec2, 3> corners(const Face& face) const {
    return {vertices_[face[0]].at, vertices_[face[1]].at, vertices_[face[2]].at};
  }
  /// The vertices of a side before and after a place on it, passing over any at that very place.
  std::pair<std::uint32_t, std::uint32_t> neighbours(std::uint32_t side, Vec2 at) const;
  /// The vertex of a side that is at this very place.
  std::optional<std::uint32_t> vertex_on(std::uint32_t side, Vec2 at) const;
  /// The vertices of a side in order, with its corners.
  std::vector<std::uint32_t> outline(std::uint32_t side) const;
  /// Appends the faces that touch the area.
  void find(const Box2& area, std::vector<FaceState*>& faces);

  /// Adds a vertex on one side, or else strictly inside, in or near the given face.
  std::uint32_t add(const MeshVertex& vertex, const Face& near);
  /// Takes away any vertex but a corner. Its number stays its own until `settle`.
  void remove(std::uint32_t number);
  /// Undoes `remove`.
  void put_back(std::uint32_t number);
  /// Leaves it to the caller to disturb the faces around the vertex.
  void set_change(std::uint32_t number, double change) { vertices_[number].change = change; }
  void set_shading(std::uint32_t number, std::uint32_t index) { vertices_[number].shading = index; }
  void set_site(std::uint32_t corner, MeshSite* site);

  /// Returns whether that worked.
  bool repair();
  /// Forgets a face that is gone, once the IG has lost it too.
  void drop(FaceState& state);
  /// Forgets the vertices that are gone, once all their faces have been dropped.
  void settle();
  /// Notes how the IG now has a face.
  void set_drawn(FaceState& state, const Drawn& drawn);

  // Kept here for the store and the seams.
  Role role = Role::unknown;
  std::array<std::optional<bool>, 3> twinned;
  std::uint32_t cells = 0;        ///< The loaded cells that it touches.
  std::vector<Segment> barriers;  ///< Where no vertex can go.

 private:
  using SideKey = std::pair<std::uint32_t, double>;

  SideKey key_of(std::uint32_t side, Vec2 at) const;
  FaceState* state(const Face& face) const;
  void start_mesher();
  /// Tells the mesher of a vertex.
  void enter(std::uint32_t number);
  /// Runs one step of the mesher, and takes over its faces.
  void apply(auto&& step);
  void fail_with(Status why);
  void retire(FaceState& state);
  /// Call it after each change that may have made it pristine.
  void offer_if_stray();
  FaceState& admit(const Face& face);

  Triangle source_;
  Workshop& workshop_;
  bool clockwise_;
  bool broken_ = false;
  bool unsettled_ = false;
  std::vector<MeshVertex> vertices_;
  std::map<SideKey, std::uint32_t> sides_;  // The vertices between the corners.
  std::vector<std::uint32_t> spare_numbers_;
  std::uint32_t free_numbers_ = 0;  // The first so many of those may be used again.
  Face recent_ = whole;             // Near the next insertion.
  std::unique_ptr<Mesher> mesher_;  // None while it has only its corners.
  Vec2 origin_;
};

}  // namespace dtc
