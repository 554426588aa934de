#pragma once

#include <boost/container/small_vector.hpp>

#include "services/visualization/change_field.hpp"
#include "services/visualization/seams.hpp"

namespace dtc {

/// One vertex of the whole mesh: a vertex in each parent that has the place, all with one change of height.
struct MeshSite {
  struct Member {
    Parent* parent;
    std::uint32_t number;
    const MeshVertex& vertex() const { return parent->vertex(number); }
    bool is_corner() const { return number < 3; }
  };

  std::uint32_t serial = 0;
  boost::container::small_vector<Member, 2> members;  ///< None while it is not in use.
  Vec2 at;
  double change = 0;
  bool held = false;
  CellIndex cell;
  std::uint32_t cost = 0;  ///< In triangles.

  // For shedding.
  float loss = 0;         ///< m: the error without it.
  bool measured = false;  ///< That was tried out, and holds as a lower bound. Otherwise it is a guess.
  bool queued = false;
  bool thorough = false;
  std::uint64_t epoch = 0;  ///< In which it was added.
  std::optional<std::pair<float, std::uint64_t>> rank;

  bool is_inside() const { return members[0].vertex().sides == 0; }
};

/// A view's mesh. It is whole between any two calls, given one rule that callers keep: an edge with a
/// T-junction on it, or a structure, has both ends undisplaced.
class Mesh {
 public:
  Mesh(const Grid& grid, double weld, double max_wait)
      : field(grid),
        supply(max_wait),
        store(grid, weld, supply, workshop),
        survey(grid, weld, store),
        seams(weld, store, survey) {}

  const Grid& grid() const { return field.grid(); }
  /// The longest edge from a displaced vertex. Without a limit, the error of a rut's edge would fade out over
  /// the whole of a huge parent, and each scan would cost as much.
  double reach() const { return 96 * grid().spacing; }
  /// Whether every parent's faces match its vertices.
  bool sound() const { return workshop.broken.empty(); }

  /// Replaces the list with the ground's faces that touch an area of a loaded cell.
  void find(const Box2& area, std::vector<FaceState*>& faces);

  MeshSite& add_inside(Parent& parent, const Face& near, Vec2 at, double change);
  MeshSite& add(const Seam& seam, double change);
  /// A site of corners alone is freed when it comes back to zero. For one inside a parent, the caller must
  /// disturb the faces around it.
  void move(MeshSite& site, double change);
  /// Takes a site's vertices out, but for its corners, which must be undisplaced. Put it back or free it
  /// next.
  void take_out(MeshSite& site);
  void put_back(MeshSite& site);
  void free(MeshSite& site);
  /// Takes a member from a site, and leaves its parent as it is. A site with no member left is freed.
  void disown(MeshSite& site, const MeshSite::Member& member);
  /// With those that are not in use.
  std::deque<MeshSite>& sites() { return sites_.all(); }

  /// Triangles beyond the IG's own.
  std::size_t triangles() const { return triangles_; }
  std::size_t triangles(CellIndex cell) const;
  const auto& triangles_by_cell() const { return by_cell_; }
  CellIndex cell_at(Vec2 at) const { return cell_of(grid(), nearest_post(grid(), at)); }

  // In order of dependence.
  ChangeField field;
  Workshop workshop;
  SupplyLog supply;
  ParentStore store;
  Survey survey;
  Seams seams;

 private:
  MeshSite& make(Vec2 at, double change);
  void charge(const MeshSite& site);
  void refund(MeshSite& site, std::uint32_t triangles);
  void disturb_around(const MeshSite::Member& member);

  Pool<MeshSite> sites_;
  std::size_t triangles_ = 0;
  std::unordered_map<CellIndex, std::size_t, IndexHash> by_cell_;
  std::vector<Parent*> parents_;
  std::vector<FaceState*> faces_;
};

/// The triangles that a seam's vertices add.
std::uint32_t cost_of(const Seam& seam);

}  // namespace dtc
