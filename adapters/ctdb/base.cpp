#include "adapters/ctdb/base.hpp"

#include <unordered_map>

namespace dtc::ctdb {
namespace {

Status validate(const Source& source) {
  const auto& [min, max] = source.bounds;
  if (!source.heights && !source.triangles)
    return fail(ErrorCode::invalid_argument, {"a store needs 'heights', 'triangles' or both"});
  if (!(in_range(with_z(min, 0)) && in_range(with_z(max, 0)) && min.x < max.x && min.y < max.y)) {
    return fail(ErrorCode::invalid_argument, {"'bounds' runs from ", min, " to ", max,
                                              ", and must be an area within 1e9 m of the origin"});
  }
  return first_failure({check_range("spacing.x", source.spacing.x, 0.01, 1e6),
                        check_range("spacing.y", source.spacing.y, 0.01, 1e6),
                        check_range("patch_posts", source.patch_posts, 1, 1024)});
}

/// Rounding adds no step to a length that is a whole number of them.
double steps_over(double length, double step) {
  return std::max(1.0, std::ceil(length / step - 1e-6));
}

}  // namespace

Result<Base> Base::build(const Source& source, const Allowance& allowance, std::size_t other_patch_bytes) {
  if (Status status = validate(source); !status) return status.error();
  const Vec2 size = source.bounds.max - source.bounds.min;
  const Vec2 squares{steps_over(size.x, source.spacing.x), steps_over(size.y, source.spacing.y)};
  const Vec2 patches{std::ceil(squares.x / source.patch_posts), std::ceil(squares.y / source.patch_posts)};
  const double bytes = Posts::bytes_for(squares.x, squares.y, static_cast<bool>(source.heights)) +
                       patches.x * patches.y * static_cast<double>(sizeof(Patch) + other_patch_bytes);
  if (Status status = allowance.check("posts at this spacing", bytes); !status) return status.error();

  const auto lattice = [&](Vec2 step, Vec2 count) {
    return Lattice{source.bounds.min, step, static_cast<std::ptrdiff_t>(count.x),
                   static_cast<std::ptrdiff_t>(count.y)};
  };
  Result<Posts> posts =
      Posts::sample(lattice(source.spacing, squares), source.heights, source.profiles, source.soil);
  if (!posts) return posts.error();
  Base base;
  base.posts_ = *std::move(posts);
  base.lattice_ = lattice(source.spacing * source.patch_posts, patches);
  base.patches_.reserve(base.lattice_.count());
  base.lattice_.cover(everywhere, [&](Square square) {
    base.patches_.push_back({{}, base.posts_.top(base.lattice_.box(square))});
  });
  if (source.triangles) {
    const Allowance rest = allowance.after(static_cast<std::size_t>(bytes));
    if (Status status = base.read_tin(source.triangles, rest); !status) return status.error();
    if (Status status = base.index_tin(rest.after(bytes_in(base.tin_))); !status) return status.error();
  }
  return base;
}

Status Base::read_tin(const SupplyTriangles& supply, const Allowance& allowance) {
  std::unordered_map<TriangleId, std::size_t> known;
  const auto keep = [&](const Triangle& triangle) -> Status {
    const auto& [a, b, c] = triangle.vertices;
    const auto refusal = [&](const char* fault) {
      return fail(ErrorCode::command_failed,
                  {"the 'supply triangles' command gave triangle ", triangle.id, ", which ", fault});
    };
    if (!in_range(a.position) || !in_range(b.position) || !in_range(c.position))
      return refusal("has a coordinate that is not finite, or is beyond 1e9 m");
    const Facet facet = facet_of(ids(), {a.position, b.position, c.position});
    if (!touches(facet, bounds())) return {};
    const auto [entry, is_new] = known.emplace(triangle.id, tin_.size());
    if (!is_new)
      return same_corners(tin_[entry->second], facet) ? Status() : refusal("has the id of another");
    tin_.push_back(facet);
    return allowance.check("the triangles", static_cast<double>(tin_.size() * sizeof(Facet)));
  };

  Status status;
  std::vector<Triangle> triangles;
  lattice_.cover(everywhere, [&](Square square) {
    if (!status) return;
    triangles.clear();
    status = supply(lattice_.box(square), triangles);
    for (std::size_t i = 0; status && i < triangles.size(); ++i) status = keep(triangles[i]);
  });
  tin_.shrink_to_fit();
  return status;
}

Status Base::index_tin(const Allowance& allowance) {
  std::vector<Facets> lists(lattice_.count());
  for (const Facet& facet : tin_) {
    lattice_.cover(dtc::bounds(facet.places), [&](Square square) {
      if (touches(facet, lattice_.box(square))) lists[lattice_.number(square)].push_back(&facet);
    });
  }
  Status status;
  lattice_.cover(everywhere, [&](Square square) {
    if (!status) return;
    const std::size_t number = lattice_.number(square);
    patches_[number].tin = FacetTree(lattice_.box(square), lists[number]);
    tree_bytes_ += patches_[number].tin.bytes();
    status = allowance.check("the triangles", static_cast<double>(tree_bytes_));
  });
  return status;
}

std::optional<Facet> Base::facet(TriangleId id) const {
  if (id >= ids()) return std::nullopt;
  return id < posts_.halves() ? posts_.facet(id) : tin_[id - posts_.halves()];
}

Result<std::vector<Facet>> Base::facets(const Box2& area) const {
  std::vector<Facet> found;
  const auto keep = [&](const std::optional<Facet>& facet) {
    if (facet && found.size() <= max_supplied_triangles) found.push_back(*facet);
  };
  if (posts_.has_heights()) {
    posts_.lattice().cover(area, [&](Square square) {
      for (const TriangleId half : {0, 1}) keep(posts_.facet(2 * posts_.lattice().number(square) + half));
    });
  }
  Facets listed;
  lattice_.cover(area, [&](Square square) { patch(square).tin.find(lattice_.box(square), area, listed); });
  drop_repeats(listed);
  for (const Facet* facet : listed) keep(*facet);
  if (found.size() <= max_supplied_triangles) return found;
  return fail(ErrorCode::limit_exceeded, {"the area holds over ", max_supplied_triangles, " polygons"});
}

}  // namespace dtc::ctdb
