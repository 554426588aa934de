#include "tests/support/fake_ig.hpp"

#include <stdexcept>
#include <tuple>

#include "services/ground/lattice.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

double area(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.vertices;
  return cross(plan(b.position - a.position), plan(c.position - a.position)) / 2;
}

std::array<double, 3> weights(const Triangle& triangle, Vec2 at) {
  const auto& [a, b, c] = triangle.vertices;
  const double u = cross(at - plan(a.position), plan(c.position - a.position)) / (2 * area(triangle));
  const double v = cross(plan(b.position - a.position), at - plan(a.position)) / (2 * area(triangle));
  return {1 - u - v, u, v};
}

Vertex interpolated(const Triangle& triangle, Vec2 at) {
  const auto [first, u, v] = weights(triangle, at);
  const auto& [a, b, c] = triangle.vertices;
  return {a.position + (b.position - a.position) * u + (c.position - a.position) * v,
          a.uv + (b.uv - a.uv) * u + (c.uv - a.uv) * v};
}

/// The length in plan of the edges that have a triangle on one side only.
double open_length(const std::vector<Triangle>& triangles) {
  using Key = std::tuple<double, double, double>;
  std::map<std::pair<Key, Key>, int> uses;
  for (const Triangle& triangle : triangles) {
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3& a = triangle.vertices[i].position;
      const Vec3& b = triangle.vertices[(i + 1) % 3].position;
      ++uses[std::minmax(Key{a.x, a.y, a.z}, Key{b.x, b.y, b.z})];
    }
  }
  double sum = 0;
  for (const auto& [ends, count] : uses) {
    const auto& [a, b] = ends;
    if (count != 2) sum += std::hypot(std::get<0>(a) - std::get<0>(b), std::get<1>(a) - std::get<1>(b));
  }
  return sum;
}

void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

}  // namespace

FakeIg::FakeIg(const std::vector<Triangle>& triangles) {
  for (const Triangle& triangle : triangles) {
    originals_[triangle.id] = triangle;
    drawn_[triangle.id] = {triangle, triangle.id};
  }
}

SupplyTriangles FakeIg::supply() {
  return SupplyTriangles([this](const Box2& box, std::vector<Triangle>& triangles) {
    for (const auto& entry : drawn_) {
      if (overlap(bounds(entry.second.triangle), box)) triangles.push_back(entry.second.triangle);
    }
  });
}

ApplyDelta FakeIg::apply() {
  return ApplyDelta([this](const Delta& delta) {
    const auto check_bounds = [&](const Triangle& triangle) {
      for (const Vertex& vertex : triangle.vertices) {
        const Vec3 low = vertex.position - delta.bounds.min;
        const Vec3 high = delta.bounds.max - vertex.position;
        require(std::min({low.x, low.y, low.z, high.x, high.y, high.z}) > -1e-9,
                "a triangle lies outside the delta's bounds");
      }
    };
    for (const TriangleId id : delta.deleted) {
      check_bounds(drawn_.at(id).triangle);
      drawn_.erase(id);
    }
    for (const MeshTriangle& added : delta.added) {
      check_bounds(added.triangle);
      require(drawn_.emplace(added.triangle.id, added).second, "an added id is in use");
    }
    for (const MeshTriangle& modified : delta.modified) {
      check_bounds(modified.triangle);
      drawn_.at(modified.triangle.id) = modified;
    }
    ++deltas_;
  });
}

ViewId FakeIg::attach(Core& core, const ViewSettings& settings) {
  const ViewId view = sure(core.add_view(settings));
  sure(core.set_command(view, supply()));
  sure(core.set_command(view, apply()));
  return view;
}

std::string FakeIg::faults() const {
  std::map<TriangleId, double> covered;
  std::vector<Triangle> after;
  for (const auto& [id, drawn] : drawn_) {
    const Triangle& parent = originals_.at(drawn.parent);
    after.push_back(drawn.triangle);
    if (drawn.triangle == parent) {
      covered[parent.id] += area(parent);
      continue;
    }
    if (area(drawn.triangle) * area(parent) <= 0)
      return "triangle " + std::to_string(id) + " is flipped, or has no area";
    covered[parent.id] += area(drawn.triangle);
    for (const Vertex& vertex : drawn.triangle.vertices) {
      if (length(vertex.uv - interpolated(parent, plan(vertex.position)).uv) > 1e-6)
        return "texture coordinates differ";
    }
  }
  std::vector<Triangle> before;
  for (const auto& [id, parent] : originals_) {
    before.push_back(parent);
    if (std::abs(covered[id] - area(parent)) > 1e-6 + 1e-12 * std::abs(area(parent)))
      return "parent " + std::to_string(id) + " is not covered";
  }
  const double cracks = open_length(after) - open_length(before);
  return cracks > 1e-5 ? std::to_string(cracks) + " m of new cracks" : "";
}

double FakeIg::error(const Grid& grid, const PostBox& posts,
                     const std::function<double(Vec2)>& change) const {
  double worst = 0;
  for (const auto& entry : drawn_) {
    const Triangle& triangle = entry.second.triangle;
    const Triangle& parent = originals_.at(entry.second.parent);
    if (area(parent) == 0) continue;
    const auto compare = [&](Vec2 at) {
      const double drawn = interpolated(triangle, at).position.z - interpolated(parent, at).position.z;
      worst = std::max(worst, std::abs(drawn - change(at)));
    };
    const PostBox box = common(posts, posts_around(grid, bounds(triangle)));
    for_each_post(box, [&](PostIndex post) {
      if (std::ranges::min(weights(triangle, place_of(grid, post))) >= -1e-12) compare(place_of(grid, post));
    });
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec2 from = plan(triangle.vertices[i].position);
      const Vec2 edge = plan(triangle.vertices[(i + 1) % 3].position) - from;
      if (std::ranges::min(weights(parent, from + edge * 0.5)) > 1e-12) continue;
      const auto at_share = [&](double t) {
        if (t > 0 && t < 1 && overlap(area_of(grid, posts), around(from + edge * t, 0)))
          compare(from + edge * t);
      };
      for (int x = box.min.x; x <= box.max.x && std::abs(edge.x) > 1e-6; ++x)
        at_share((x * grid.spacing - from.x) / edge.x);
      for (int y = box.min.y; y <= box.max.y && std::abs(edge.y) > 1e-6; ++y)
        at_share((y * grid.spacing - from.y) / edge.y);
    }
  }
  return worst;
}

double FakeIg::error(const Ground& ground, const PostBox& posts) const {
  Ground::Reader reader(ground);
  return error(ground.grid(), posts, [&](Vec2 at) {
    return height_unit * bilinear(ground.grid(), at, [&](PostIndex post) { return reader(post).height; });
  });
}

}  // namespace dtc::test
