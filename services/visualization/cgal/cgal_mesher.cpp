#include "services/visualization/cgal/cgal_mesher.hpp"

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>

#include <stdexcept>

#include "services/base/vector_math.hpp"
#include "services/visualization/face.hpp"

namespace dtc {
namespace {

constexpr std::uint32_t no_vertex = 0xffffffff;

struct VertexInfo {
  std::uint32_t number = no_vertex;  // The enclosing triangle's corners have none.
  unsigned sides = 0;                // A bit for each side of the outline that it lies on.
};

/// CGAL reuses a face's storage when it flips or splits, so this tells what the face was before.
struct FaceInfo {
  Face reported{0, 0, 0};
  bool inside = false;
  std::uint32_t search = 0;
};

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using Storage = CGAL::Triangulation_data_structure_2<
    CGAL::Triangulation_vertex_base_with_info_2<VertexInfo, Kernel>,
    CGAL::Constrained_triangulation_face_base_2<Kernel,
                                                CGAL::Triangulation_face_base_with_info_2<FaceInfo, Kernel>>>;
using Delaunay =
    CGAL::Constrained_Delaunay_triangulation_2<Kernel, Storage,
                                               CGAL::No_constraint_intersection_requiring_constructions_tag>;
using FaceHandle = Delaunay::Face_handle;
using VertexHandle = Delaunay::Vertex_handle;

Kernel::Point_2 point(Vec2 at) {
  return {sheared(at).x, at.y};
}

Vec2 corner(FaceHandle face, int i) {
  return sheared({face->vertex(i)->point().x(), face->vertex(i)->point().y()}, -1);
}

/// The outline is a chain of constraints inside a larger triangle. Its vertices are collinear only to within
/// rounding, which would break a convex hull, but does no harm to a constraint that is split in place.
class CgalMesher final : public Mesher {
 public:
  explicit CgalMesher(const std::array<Vec2, 3>& corners) {
    for (const Vec2 place : corners) bounds_ = joined(bounds_, place);
    const Vec2 centre = centre_of(bounds_);
    const double size = 2 * length(bounds_.max - bounds_.min);
    for (const Vec2 direction : {Vec2{-1, -0.6}, Vec2{1, -0.6}, Vec2{0, 1.2}}) {
      const Vec2 place = centre + direction * size;
      mesh_.insert(point(place));
    }
    for (std::uint32_t i = 0; i < 3; ++i) {
      name(mesh_.insert(point(corners[i])), {i, 1U << i | 1U << (i + 2) % 3});
    }
    for (std::uint32_t i = 0; i < 3; ++i) mesh_.insert_constraint(vertices_[i], vertices_[(i + 1) % 3]);
    FaceChange first;
    for (const FaceHandle face : mesh_.finite_face_handles()) report(face, first);
  }

  void insert(std::uint32_t vertex, Vec2 at, const Face& nearby, FaceChange& change) override {
    const std::size_t before = mesh_.number_of_vertices();
    const VertexHandle added = mesh_.insert(point(at), vertices_[std::ranges::max(nearby)]->face());
    if (mesh_.number_of_vertices() == before) throw std::logic_error("a vertex was inserted twice");
    name(added, {vertex, 0});
    report_around(added, change);
  }

  void split(std::uint32_t vertex, Vec2 at, std::uint32_t from, std::uint32_t to,
             FaceChange& change) override {
    FaceHandle face;
    int opposite = 0;
    // The search circles its first vertex, and a corner may have very many edges.
    if (!mesh_.is_edge(vertices_[std::max(from, to)], vertices_[std::min(from, to)], face, opposite)) {
      throw std::logic_error("the edge to split is missing");
    }
    const VertexHandle added = mesh_.insert(point(at), Delaunay::EDGE, face, opposite);
    name(added, {vertex, vertices_[from]->info().sides & vertices_[to]->info().sides});
    report_around(added, change);
  }

  void remove(std::uint32_t vertex, FaceChange& change) override {
    const VertexHandle removed = vertices_[vertex];
    std::vector<VertexHandle> outline;
    stack_.clear();
    auto face = mesh_.incident_faces(removed);
    const auto first = face;
    do {
      if (face->info().inside) change.removed.push_back(face->info().reported);
      face->info() = {};
      const int own = face->index(removed);
      stack_.push_back(face->neighbor(own));
      last_ = face->vertex(Delaunay::ccw(own));
      if (face->is_constrained(Delaunay::cw(own))) outline.push_back(face->vertex(Delaunay::ccw(own)));
      // Not remove_incident_constraints, whose flips could reach beyond the hole.
      face->set_constraint(Delaunay::cw(own), false);
      face->set_constraint(Delaunay::ccw(own), false);
    } while (++face != first);
    mesh_.remove(removed);
    if (outline.size() == 2) mesh_.insert_constraint(outline[0], outline[1]);

    // The faces around the hole lead to those that fill it.
    while (!stack_.empty()) {
      const FaceHandle known = stack_.back();
      stack_.pop_back();
      for (int i = 0; i < 3; ++i) {
        if (report(known->neighbor(i), change)) stack_.push_back(known->neighbor(i));
      }
    }
  }

  void find(const Box2& area, std::vector<Face>& faces) override {
    if (!overlap(area, bounds_)) return;
    const Box2 box = common(area, bounds_);
    stack_.assign(1, mesh_.locate(point(box.min), last_->face()));
    last_ = stack_[0]->vertex(0);
    stack_[0]->info().search = ++search_;
    while (!stack_.empty()) {
      const FaceHandle face = stack_.back();
      stack_.pop_back();
      if (face->info().inside) faces.push_back(face->info().reported);
      for (int i = 0; i < 3; ++i) {
        const FaceHandle next = face->neighbor(i);
        if (std::exchange(next->info().search, search_) == search_ || mesh_.is_infinite(next)) continue;
        if (touches({corner(next, 0), corner(next, 1), corner(next, 2)}, padded(box, 1e-6)))
          stack_.push_back(next);
      }
    }
  }

 private:
  void name(VertexHandle handle, const VertexInfo& info) {
    handle->info() = info;
    if (info.number >= vertices_.size()) vertices_.resize(info.number + 1);
    last_ = vertices_[info.number] = handle;
  }

  /// Returns whether the face differs from what was last reported of it.
  static bool report(FaceHandle face, FaceChange& change) {
    const auto info = [&](int i) -> const VertexInfo& { return face->vertex(i)->info(); };
    const Face now{info(0).number, info(1).number, info(2).number};
    FaceInfo& known = face->info();
    if (now == known.reported) return false;
    if (known.inside) change.removed.push_back(known.reported);
    known.reported = now;
    known.inside = std::ranges::max(now) != no_vertex && (info(0).sides & info(1).sides & info(2).sides) == 0;
    if (known.inside) change.added.push_back(now);
    return true;
  }

  void report_around(VertexHandle vertex, FaceChange& change) const {
    auto face = mesh_.incident_faces(vertex);
    const auto first = face;
    do {
      report(face, change);
    } while (++face != first);
  }

  Delaunay mesh_;
  Box2 bounds_ = nowhere;
  std::vector<VertexHandle> vertices_;
  VertexHandle last_;  // Where the next search starts.
  std::vector<FaceHandle> stack_;
  std::uint32_t search_ = 0;
};

}  // namespace

Triangulate cgal_triangulate() {
  return Triangulate([](const std::array<Vec2, 3>& corners, std::unique_ptr<Mesher>& mesher) {
    mesher = std::make_unique<CgalMesher>(corners);
  });
}

}  // namespace dtc
