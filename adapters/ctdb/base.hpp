#pragma once

#include "adapters/ctdb/facet_tree.hpp"
#include "adapters/ctdb/posts.hpp"

namespace dtc::ctdb {

/// What a store is built from.
struct Source {
  Box2 bounds;
  Vec2 spacing;
  std::uint32_t patch_posts = 0;
  SoilId soil = 0;
  SupplyHeights heights;
  SupplyTriangles triangles;
  SupplyProfiles profiles;
};

/// The undisturbed terrain: posts, a triangulated irregular network (TIN), or both. It never changes, and so
/// needs no lock. The TIN's ids follow those of the posts' halves.
class Base {
 public:
  struct Patch {
    FacetTree tin;
    float top;  ///< Of the posts.
  };

  /// `other_patch_bytes` is what the rest of the store will take for each patch.
  static Result<Base> build(const Source& source, const Allowance& allowance, std::size_t other_patch_bytes);

  const Posts& posts() const { return posts_; }
  const Lattice& patches() const { return lattice_; }
  const Patch& patch(Square square) const { return patches_[lattice_.number(square)]; }
  Box2 bounds() const { return posts_.lattice().bounds(); }
  std::size_t tin_count() const { return tin_.size(); }
  /// All of its ids are below this.
  TriangleId ids() const { return posts_.halves() + tin_.size(); }
  std::size_t bytes() const { return posts_.bytes() + bytes_in(patches_) + bytes_in(tin_) + tree_bytes_; }

  std::optional<Facet> facet(TriangleId id) const;
  /// Each facet that touches the area, once, and some that are near it.
  Result<std::vector<Facet>> facets(const Box2& area) const;

 private:
  Status read_tin(const SupplyTriangles& supply, const Allowance& allowance);
  Status index_tin(const Allowance& allowance);

  Posts posts_;
  Lattice lattice_;
  std::vector<Patch> patches_;
  std::vector<Facet> tin_;
  std::size_t tree_bytes_ = 0;
};

}  // namespace dtc::ctdb
