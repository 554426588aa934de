#pragma once

#include <memory>
#include <span>
#include <vector>

#include "adapters/ctdb/facet.hpp"

namespace dtc::ctdb {

using Facets = std::vector<const Facet*>;

/// The facets that touch a box, which is divided 4 by 4 wherever they are many. It owns no facet, and each
/// call is given the same box.
class FacetTree {
 public:
  class Edit;

  FacetTree() = default;
  /// All of the facets must touch the box.
  FacetTree(const Box2& box, const Facets& facets);

  bool empty() const { return count_ == 0; }
  std::size_t bytes() const;

  /// Visits every facet that is over the place, and some that are near it.
  void around(const Box2& box, Vec2 at, const auto& visit) const {
    const auto [entries, spot] = leaf_at(box, at);
    for (const Entry& entry : entries) {
      if (entry.spots & spot) visit(*entry.facet);
    }
  }
  /// A look-up on its way down a tree.
  struct Descent {
    const FacetTree* tree;
    Box2 box;
    Vec2 at;
  };
  /// Fetches what `around` will read. The look-ups go down side by side, so their waits for memory overlap.
  static void fetch(std::span<Descent> descents);
  /// Appends every facet that touches the area, with repeats, and some that are near it.
  void find(const Box2& box, const Box2& area, Facets& found) const;
  /// The first share of the ray, below `before`, at which it crosses a facet in the box; or else `before`.
  double first_crossing(const Box2& box, const Ray& ray, const Replaced& replaced, double before) const;

 private:
  /// A leaf is divided into 8 by 8 spots, so that a look-up fetches few facets from memory.
  struct Entry {
    const Facet* facet;
    std::uint64_t spots;  ///< A bit for each that the facet touches.
  };

  static void step_down(Descent& descent);
  /// With the bit of the place's spot.
  std::pair<std::span<const Entry>, std::uint64_t> leaf_at(const Box2& box, Vec2 at) const;

  std::vector<Entry> entries_;  // Only in a leaf.
  std::unique_ptr<FacetTree[]> parts_;
  std::uint32_t count_ = 0;
  float top_ = -std::numeric_limits<float>::infinity();
};

/// Changes to trees, which are prepared beside them and then made all at once.
class FacetTree::Edit {
 public:
  /// Once for each tree. Facets that do not touch the box are ignored.
  void prepare(FacetTree& tree, const Box2& box, const Facets& removed, const Facets& added) {
    descend(tree, box, removed, added);
  }
  /// In bytes.
  std::ptrdiff_t growth() const { return growth_; }
  void commit() noexcept;

 private:
  struct Tally {
    FacetTree* branch;
    std::uint32_t count;
    float top;
  };

  /// Returns the top that the tree will have.
  float descend(FacetTree& tree, const Box2& box, const Facets& all_removed, const Facets& all_added);

  std::vector<std::pair<FacetTree*, FacetTree>> replacements_;
  std::vector<Tally> tallies_;
  std::ptrdiff_t growth_ = 0;
};

/// Sorts by id, and drops repeats.
void drop_repeats(Facets& facets);

}  // namespace dtc::ctdb
