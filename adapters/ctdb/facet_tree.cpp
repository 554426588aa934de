#include "adapters/ctdb/facet_tree.hpp"

#include "adapters/ctdb/allowance.hpp"

namespace dtc::ctdb {
namespace {

constexpr std::size_t leaf_facets = 40;
/// m. Where many facets share a corner, no division would ever part them.
constexpr double least_side = 0.1;

Vec2 middle(const Box2& box) {
  return (box.min + box.max) * 0.5;
}

/// Bit 0 of the number stands for east, and bit 1 for north.
Box2 quarter(const Box2& box, std::size_t number) {
  const std::array<Vec2, 3> marks{box.min, middle(box), box.max};
  const std::size_t east = number % 2;
  const std::size_t north = number / 2;
  return {{marks[east].x, marks[north].y}, {marks[east + 1].x, marks[north + 1].y}};
}

Lattice spots_in(const Box2& box) {
  return {box.min, (box.max - box.min) * 0.125, 8, 8};
}

std::uint64_t spots_of(const Facet& facet, const Lattice& spots) {
  constexpr double margin = 10 * edge_tolerance;
  const Box2 box = padded(bounds(facet.places), margin);
  std::uint64_t bits = 0;
  for (std::ptrdiff_t y = spots.square_at(box.min).y; y <= spots.square_at(box.max).y; ++y) {
    const Box2 row = padded(spots.box({0, y}), margin);
    Box2 reach = nowhere;
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec2 from = facet.places[i];
      const Vec2 edge = facet.places[(i + 1) % 3] - from;
      if (const auto part = clipped({}, from.y, edge.y, row.min.y, row.max.y))
        reach = joined(joined(reach, from + edge * part->from), from + edge * part->to);
    }
    reach = padded(reach, margin);
    for (std::ptrdiff_t x = spots.square_at(reach.min).x; x <= spots.square_at(reach.max).x; ++x)
      bits |= std::uint64_t{1} << spots.number({x, y});
  }
  return bits;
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

FacetTree::FacetTree(const Box2& box, const Facets& facets)
    : count_(static_cast<std::uint32_t>(facets.size())) {
  for (const Facet* facet : facets) top_ = std::max(top_, facet->top());
  if (facets.size() > leaf_facets &&
      std::max(box.max.x - box.min.x, box.max.y - box.min.y) > 2 * least_side) {
    std::array<Facets, 4> parts;
    std::size_t total = 0;
    for (std::size_t i = 0; i < 4; ++i) total += (parts[i] = touching(facets, quarter(box, i))).size();
    // Facets that are stacked over one another would be copied into every quarter.
    if (total < 3 * facets.size()) {
      quarters_ = std::make_unique<FacetTree[]>(4);
      for (std::size_t i = 0; i < 4; ++i) quarters_[i] = FacetTree(quarter(box, i), parts[i]);
      return;
    }
  }
  entries_.reserve(facets.size());
  for (const Facet* facet : facets) entries_.push_back({facet, spots_of(*facet, spots_in(box))});
}

std::size_t FacetTree::bytes() const {
  if (!quarters_) return bytes_in(entries_);
  std::size_t total = block_overhead;
  for (std::size_t i = 0; i < 4; ++i) total += sizeof(FacetTree) + quarters_[i].bytes();
  return total;
}

std::pair<std::span<const FacetTree::Entry>, std::uint64_t> FacetTree::leaf_at(Box2 box, Vec2 at) const {
  const FacetTree* tree = this;
  while (tree->quarters_) {
    const Vec2 centre = middle(box);
    const std::size_t number = std::size_t{at.x >= centre.x} + 2 * std::size_t{at.y >= centre.y};
    box = quarter(box, number);
    tree = &tree->quarters_[number];
  }
  const Lattice spots = spots_in(box);
  return {tree->entries_, std::uint64_t{1} << spots.number(spots.square_at(at))};
}

void FacetTree::find(const Box2& box, const Box2& area, Facets& found) const {
  if (!overlap(padded(box, edge_tolerance), area)) return;
  for (const Entry& entry : entries_) found.push_back(entry.facet);
  for (std::size_t i = 0; quarters_ && i < 4; ++i) quarters_[i].find(quarter(box, i), area, found);
}

double FacetTree::first_crossing(const Box2& box, const Ray& ray, const Replaced& replaced,
                                 double before) const {
  if (empty()) return before;
  const auto inside = clipped({0, std::min(before, 1.0)}, ray, padded(box, edge_tolerance));
  if (!inside || ray.lowest(*inside) > top_) return before;
  for (const auto& [facet, spots] : entries_) {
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
  const FacetTree& fresh = replacements_.emplace_back(&tree, FacetTree(box, kept)).second;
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
