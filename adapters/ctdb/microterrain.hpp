#pragma once

#include <unordered_map>

#include "adapters/ctdb/base.hpp"

namespace dtc::ctdb {

/// The facets that have taken the place of some of the base's.
class Microterrain {
 public:
  explicit Microterrain(const Base& base)
      : base_(base), trees_(base.patches().count()), replaced_(base.ids(), false) {}

  std::size_t count() const { return facets_.size(); }
  std::size_t bytes() const;
  const FacetTree& tree(Square patch) const { return trees_[base_.patches().number(patch)]; }
  /// By the base's ids.
  const Replaced& replaced() const { return replaced_; }

  /// Removes, and then inserts. After an error or an exception, nothing has changed.
  Status edit(std::span<const TriangleId> removed, std::span<const Facet> inserted,
              const Allowance& allowance);
  void clear();

 private:
  using Table = std::unordered_map<TriangleId, Facet>;

  bool holds(TriangleId id) const { return facets_.contains(id) || (base_.facet(id) && !replaced_[id]); }
  Status check_ids(std::span<const TriangleId> removed, std::span<const Facet> inserted) const;
  FacetTree::Edit prepare(std::span<const TriangleId> removed, const Table& fresh);

  const Base& base_;
  Table facets_;
  std::vector<FacetTree> trees_;
  Replaced replaced_;
  std::size_t tree_bytes_ = 0;
};

}  // namespace dtc::ctdb
