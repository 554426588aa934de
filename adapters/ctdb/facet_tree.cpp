#include "adapters/ctdb/facet_tree.hpp"

#include "adapters/ctdb/allowance.hpp"

namespace dtc::ctdb {
namespace {

constexpr std::size_t leaf_facets = 16;
/// m. Where many facets share a corner, no division would ever part them.
constexpr double least_side = 0.1;

Vec2 middle(const Box2& box) {
  return (box.min + box.max) * 0.5;
}

/// Bit 0 of the number stands for east, and bit 1 for north.
Box2 quarter(Box2 box, std::size_t number) {
  const Vec2 centre = middle(box);
  (number & 1U ? box.min.x : box.max.x) = centre.x;
  (number & 2U ? box.min.y : box.max.y) = centre.y;
  return box;
}

Facets touching(const Facets& facets, const Box2& box) {
  Facets found;
  for (const Facet* facet : facets) {
    if (touches(*facet, box)) found.push_back(facet);
  }
  return found;
}

}  // namespace

void drop_repeats(Facets& facets) {
  std::ranges::sort(facets, {}, &Facet::id);
  facets.erase(std::unique(facets.begin(), facets.end()), facets.end());
}

FacetTree::FacetTree(const Box2& box, Facets facets) : count_(static_cast<std::uint32_t>(facets.size())) {
  for (const Facet* facet : facets) top_ = std::max(top_, facet->top());
  if (facets.size() > leaf_facets &&
      std::max(box.max.x - box.min.x, box.max.y - box.min.y) > 2 * least_side) {
    std::array<Facets, 4> parts;
    std::size_t total = 0;
    for (std::size_t i = 0; i < 4; ++i) total += (parts[i] = touching(facets, quarter(box, i))).size();
    // Facets that are stacked over one another would be copied into every quarter.
    if (total < 3 * facets.size()) {
      quarters_ = std::make_unique<FacetTree[]>(4);
      for (std::size_t i = 0; i < 4; ++i) quarters_[i] = FacetTree(quarter(box, i), std::move(parts[i]));
      return;
    }
  }
  facets_ = std::move(facets);
  facets_.shrink_to_fit();
}

std::size_t FacetTree::bytes() const {
  if (!quarters_) return bytes_in(facets_);
  std::size_t total = block_overhead;
  for (std::size_t i = 0; i < 4; ++i) total += sizeof(FacetTree) + quarters_[i].bytes();
  return total;
}

std::span<const Facet* const> FacetTree::around(Box2 box, Vec2 at) const {
  const FacetTree* tree = this;
  while (tree->quarters_) {
    const Vec2 centre = middle(box);
    const std::size_t number = (at.x >= centre.x ? 1 : 0) + (at.y >= centre.y ? 2 : 0);
    box = quarter(box, number);
    tree = &tree->quarters_[number];
  }
  return tree->facets_;
}

void FacetTree::find(const Box2& box, const Box2& area, Facets& found) const {
  if (!overlap(padded(box, edge_tolerance), area)) return;
  found.insert(found.end(), facets_.begin(), facets_.end());
  for (std::size_t i = 0; quarters_ && i < 4; ++i) quarters_[i].find(quarter(box, i), area, found);
}

double FacetTree::first_crossing(const Box2& box, const Ray& ray, const Replaced& replaced,
                                 double before) const {
  if (empty()) return before;
  const auto inside = clipped({0, std::min(before, 1.0)}, ray, padded(box, edge_tolerance));
  if (!inside || ray.lowest(*inside) > top_) return before;
  for (const Facet* facet : facets_) {
    if (!is_among(facet->id, replaced)) before = std::min(before, crossing(*facet, ray));
  }
  const std::size_t nearest = (ray.along.x < 0 ? 1 : 0) + (ray.along.y < 0 ? 2 : 0);
  for (std::size_t i = 0; quarters_ && i < 4; ++i)
    before = quarters_[i ^ nearest].first_crossing(quarter(box, i ^ nearest), ray, replaced, before);
  return before;
}

float FacetTree::Edit::descend(FacetTree& tree, const Box2& box, const Facets& all_removed,
                               const Facets& all_added) {
  Facets removed = touching(all_removed, box);
  const Facets added = touching(all_added, box);
  if (removed.empty() && added.empty()) return tree.top_;

  const std::size_t count = tree.count_ + added.size() - removed.size();
  if (tree.quarters_ && count > leaf_facets) {
    float top = -std::numeric_limits<float>::infinity();
    for (std::size_t i = 0; i < 4; ++i)
      top = std::max(top, descend(tree.quarters_[i], quarter(box, i), removed, added));
    tallies_.push_back({&tree, static_cast<std::uint32_t>(count), top});
    return top;
  }

  Facets kept;
  tree.find(box, everywhere, kept);
  std::ranges::sort(removed);
  std::erase_if(kept, [&](const Facet* facet) { return std::ranges::binary_search(removed, facet); });
  kept.insert(kept.end(), added.begin(), added.end());
  drop_repeats(kept);
  const FacetTree& fresh = replacements_.emplace_back(&tree, FacetTree(box, std::move(kept))).second;
  growth_ += static_cast<std::ptrdiff_t>(fresh.bytes()) - static_cast<std::ptrdiff_t>(tree.bytes());
  return fresh.top_;
}

void FacetTree::Edit::commit() noexcept {
  for (auto& [tree, fresh] : replacements_) *tree = std::move(fresh);
  for (const auto& [branch, count, top] : tallies_) {
    branch->count_ = count;
    branch->top_ = top;
  }
}

}  // namespace dtc::ctdb
