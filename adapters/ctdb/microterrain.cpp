#include "adapters/ctdb/microterrain.hpp"

#include <unordered_set>

namespace dtc::ctdb {
namespace {

/// With its key, link and bucket in the table.
constexpr std::ptrdiff_t facet_bytes =
    sizeof(Facet) + sizeof(TriangleId) + 2 * sizeof(void*) + block_overhead;

}  // namespace

std::size_t Microterrain::bytes() const {
  return bytes_in(trees_) + replaced_.size() / 8 + facets_.size() * facet_bytes + tree_bytes_;
}

Status Microterrain::check_ids(std::span<const TriangleId> removed, std::span<const Facet> inserted) const {
  std::unordered_set<TriangleId> gone;
  for (const TriangleId id : removed) {
    if (!holds(id) || !gone.insert(id).second)
      return fail(ErrorCode::stale_id, {"the store has no polygon ", id, " to remove"});
  }
  std::unordered_set<TriangleId> come;
  for (const Facet& facet : inserted) {
    if ((holds(facet.id) && !gone.contains(facet.id)) || !come.insert(facet.id).second)
      return fail(ErrorCode::invalid_argument, {"the store has a polygon ", facet.id, " already"});
  }
  return {};
}

FacetTree::Edit Microterrain::prepare(std::span<const TriangleId> removed, const Table& fresh) {
  struct Work {
    Box2 box;
    Facets removed;
    Facets added;
  };
  const Lattice& patches = base_.patches();
  std::unordered_map<std::size_t, Work> by_patch;
  const auto share_out = [&](const Facet& facet, Facets Work::* list) {
    patches.cover(bounds(facet.places), [&](Square square) {
      if (!touches(facet, patches.box(square))) return;
      Work& work = by_patch[patches.number(square)];
      work.box = patches.box(square);
      (work.*list).push_back(&facet);
    });
  };
  for (const TriangleId id : removed) {
    if (const auto found = facets_.find(id); found != facets_.end()) share_out(found->second, &Work::removed);
  }
  for (const auto& [id, facet] : fresh) share_out(facet, &Work::added);

  FacetTree::Edit edit;
  for (const auto& [number, work] : by_patch)
    edit.prepare(trees_[number], work.box, work.removed, work.added);
  return edit;
}

Status Microterrain::edit(std::span<const TriangleId> removed, std::span<const Facet> inserted,
                          const Allowance& allowance) {
  if (Status status = check_ids(removed, inserted); !status) return status;
  Table fresh;
  std::vector<TriangleId> restored;
  for (const Facet& facet : inserted) {
    const std::optional<Facet> original = base_.facet(facet.id);
    if (original && !facet.disturbed && same_corners(*original, facet)) {
      restored.push_back(facet.id);
    } else {
      fresh.emplace(facet.id, facet);
    }
  }
  FacetTree::Edit trees = prepare(removed, fresh);
  const auto freed = std::ranges::count_if(removed, [&](TriangleId id) { return facets_.contains(id); });
  const std::ptrdiff_t growth = trees.growth() + (std::ssize(fresh) - freed) * facet_bytes;
  if (Status status = allowance.check("this microterrain", static_cast<double>(growth)); !status)
    return status;
  if (const std::size_t most = facets_.size() + fresh.size(); most >= facets_.bucket_count())
    facets_.reserve(most + most / 2);

  // Nothing below can fail. Merging moves no facet, so the trees' pointers hold.
  trees.commit();
  tree_bytes_ += trees.growth();
  for (const TriangleId id : removed) {
    facets_.erase(id);
    if (id < replaced_.size()) replaced_[id] = true;
  }
  for (const TriangleId id : restored) replaced_[id] = false;
  facets_.merge(fresh);
  return {};
}

void Microterrain::clear() {
  facets_ = Table();
  for (FacetTree& tree : trees_) tree = {};
  replaced_.assign(replaced_.size(), false);
  tree_bytes_ = 0;
}

}  // namespace dtc::ctdb
