#include "services/visualization/paging.hpp"

#include "services/visualization/page.hpp"

namespace dtc {
namespace {

/// Appends the sites at both ends of each edge of an open side that touches the area.
void list_open_sites(const Parent& parent, std::uint32_t side, const Box2& area,
                     std::vector<Ticket<MeshSite>>& sites) {
  const std::vector<std::uint32_t> numbers = parent.outline(side);
  for (std::size_t i = 1; i < numbers.size(); ++i) {
    const MeshVertex& from = parent.vertex(numbers[i - 1]);
    const MeshVertex& to = parent.vertex(numbers[i]);
    if (!overlap(bounds(Segment{from.at, to.at}), area)) continue;
    for (MeshSite* site : {from.site, to.site}) {
      if (site) sites.emplace_back(*site);
    }
  }
}

}  // namespace

std::vector<CellIndex> forget_page(Mesh& mesh, Shedder& shedder, const Page& page) {
  const Box2 area = padded(page.area, 2 * mesh.seams.weld());
  std::vector<Parent*> near;
  mesh.store.find(area, near);
  const auto kept =
      std::ranges::partition(near, [&](const Parent* parent) { return holds(page, parent->source()); });
  const std::span<Parent* const> lost(near.begin(), kept.begin());

  std::vector<Ticket<MeshSite>> sites;
  for (Parent* parent : lost) {
    for (std::uint32_t number = 0; number < parent->vertices().size(); ++number) {
      const MeshVertex& vertex = parent->vertex(number);
      if (!vertex.live || !vertex.site) continue;
      sites.emplace_back(*vertex.site);
      shedder.disown(*vertex.site, {parent, number});
    }
  }
  for (Parent* parent : kept) {
    for (std::uint32_t side = 0; side < 3 && parent->started(); ++side) {
      if (!parent->twinned[side].value_or(false)) list_open_sites(*parent, side, area, sites);
    }
    parent->twinned = {};
    if (parent->barriers.empty()) continue;
    parent->barriers.clear();
    std::vector<FaceState*> faces;
    parent->find(bounds(parent->source()), faces);
    for (FaceState* state : faces) mesh.workshop.faces.disturb(*state);
  }
  std::vector<CellIndex> cells = mesh.store.forget(lost, area);
  for (const Ticket<MeshSite>& ticket : sites) {
    if (MeshSite* site = ticket.get()) shedder.force_out(*site, true);
  }
  return cells;
}

}  // namespace dtc
