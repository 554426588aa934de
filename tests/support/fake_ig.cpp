#include "tests/support/fake_ig.hpp"

#include "tests/support/samples.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

void check_bounds(const Triangle& triangle, const Box3& box) {
  if (!finite(triangle)) throw Fault(triangle.id, "is not finite");
  for (const Vertex& vertex : triangle.vertices) {
    const Vec3 low = vertex.position - box.min;
    const Vec3 high = box.max - vertex.position;
    if (std::min({low.x, low.y, low.z, high.x, high.y, high.z}) < -1e-9)
      throw Fault(triangle.id, "lies outside the delta's bounds");
  }
}

bool same_but_for_normals(const Triangle& a, const Triangle& b) {
  return a.id == b.id && std::ranges::equal(a.vertices, b.vertices, [](const Vertex& p, const Vertex& q) {
           return p.position == q.position && p.uv == q.uv;
         });
}

bool same_in_plan(const Triangle& a, const Triangle& b) {
  return std::ranges::is_permutation(a.vertices, b.vertices, [](const Vertex& p, const Vertex& q) {
    return plan(p.position) == plan(q.position);
  });
}

}  // namespace

FakeIg::FakeIg(const std::vector<Triangle>& triangles, std::set<TriangleId> decks)
    : decks_(std::move(decks)) {
  load(triangles);
}

void FakeIg::load(const std::vector<Triangle>& triangles) {
  for (const Triangle& triangle : triangles) {
    originals_[triangle.id] = triangle;
    draw({triangle, triangle.id});
  }
  index_ = {};
  for (const auto& [id, triangle] : originals_) index_.insert(bounds(triangle), id);
  seams_.reset();
}

std::vector<Triangle> FakeIg::unload(const Page& page) {
  std::vector<Triangle> tile;
  for (const auto& [id, triangle] : originals_) {
    if (id >= page.first && id <= page.last && overlap(page.area, around(plan_centre(triangle), 0)))
      tile.push_back(triangle);
  }
  for (const Triangle& triangle : tile) {
    for (const TriangleId piece : pieces_.at(triangle.id)) drawn_.erase(piece);
    pieces_.erase(triangle.id);
    originals_.erase(triangle.id);
  }
  load({});
  return tile;
}

const Seams& FakeIg::seams() const {
  if (!seams_) seams_.emplace(originals_, decks_);
  return *seams_;
}

SupplyTriangles FakeIg::supply() {
  return SupplyTriangles([this](const Box2& box, std::vector<Triangle>& triangles) {
    std::vector<std::uint64_t> parents;
    index_.find(box, parents);
    for (const TriangleId parent : parents) {
      for (const TriangleId id : pieces_.at(parent)) {
        const Triangle& piece = drawn_.at(id).triangle;
        if (overlap(bounds(piece), box)) triangles.push_back(piece);
      }
    }
  });
}

ApplyDelta FakeIg::apply() {
  return {&FakeIg::edit, this};
}

ViewId FakeIg::attach(Core& core, const ViewSettings& settings) {
  const ViewId view = sure(core.add_view(settings));
  sure(core.set_command(view, supply()));
  sure(core.set_command(view, apply()));
  return view;
}

void FakeIg::draw(const MeshTriangle& piece) {
  const TriangleId id = piece.triangle.id;
  if (!originals_.contains(piece.parent)) throw Fault(id, "has a parent that is not loaded");
  if (id < first_made_id && id != piece.parent) throw Fault(id, "takes one of the IG's ids");
  if (!drawn_.emplace(id, piece).second) throw Fault(id, "is drawn already");
  pieces_[piece.parent].insert(id);
}

void FakeIg::erase(TriangleId id) {
  pieces_.at(drawn_.at(id).parent).erase(id);
  drawn_.erase(id);
}

void FakeIg::edit(const Delta& delta) {
  std::set<TriangleId> named;
  const auto check = [&](const MeshTriangle& piece) {
    if (!named.insert(piece.triangle.id).second) throw Fault(piece.triangle.id, "is twice in one delta");
    if (seams().left_alone(piece.parent)) throw Fault(piece.parent, "is no ground, but is in a delta");
    check_bounds(piece.triangle, delta.bounds);
  };
  const auto before = [&](TriangleId id) -> const MeshTriangle& {
    if (!drawn_.contains(id)) throw Fault(id, "is not drawn");
    return drawn_.at(id);
  };
  for (const TriangleId id : delta.deleted) {
    check(before(id));
    erase(id);
  }
  for (const MeshTriangle& added : delta.added) {
    check(added);
    draw(added);
  }
  for (const MeshTriangle& modified : delta.modified) {
    const TriangleId id = modified.triangle.id;
    check(modified);
    check_bounds(before(id).triangle, delta.bounds);
    if (before(id).parent != modified.parent || !same_in_plan(before(id).triangle, modified.triangle))
      throw Fault(id, "is modified in plan");
    drawn_.at(id) = modified;
  }
  ++deltas_;
}

bool FakeIg::pristine(const Box2& area) const {
  return std::ranges::all_of(originals_, [&](const auto& entry) {
    const auto& [id, original] = entry;
    return !overlap(bounds(original), area) ||
           (pieces_.at(id) == std::set{id} && same_but_for_normals(drawn_.at(id).triangle, original));
  });
}

void FakeIg::sample(const Grid& grid, const PostBox& posts,
                    const std::function<void(const Vec3&)>& visit) const {
  for (const auto& [id, piece] : drawn_) {
    if (!seams().left_alone(piece.parent))
      for_each_sample(grid, posts, originals_.at(piece.parent), piece.triangle, visit);
  }
}

double FakeIg::error(const Grid& grid, const PostBox& posts,
                     const std::function<double(Vec2)>& change) const {
  double worst = 0;
  sample(grid, posts,
         [&](const Vec3& drawn) { worst = std::max(worst, std::abs(drawn.z - change(plan(drawn)))); });
  return worst;
}

double FakeIg::error(const Ground& ground, const PostBox& posts) const {
  Ground::Reader reader(ground);
  return error(ground.grid(), posts, [&](Vec2 at) { return change_at(reader, ground.grid(), at); });
}

double change_at(Ground::Reader& reader, const Grid& grid, Vec2 at, const PostBox& followed) {
  return height_unit * bilinear(grid, at, [&](PostIndex post) {
           return contains(followed, post) ? reader(post).height : 0;
         });
}

}  // namespace dtc::test
