#include "services/visualization/mesh.hpp"

namespace dtc {

std::uint32_t cost_of(const Seam& seam) {
  return static_cast<std::uint32_t>(std::ranges::count(seam.spots, false, &Spot::is_corner));
}

void Mesh::find(const Box2& area, std::vector<FaceState*>& faces) {
  faces.clear();
  store.find(area, parents_);
  const Vec2 centre = centre_of(area);
  for (Parent* parent : parents_) {
    if (parent->role == Role::unknown &&
        !touches({parent->place(0), parent->place(1), parent->place(2)}, area))
      continue;
    if (survey.role(*parent, centre) == Role::ground) parent->find(area, faces);
  }
}

std::size_t Mesh::triangles(CellIndex cell) const {
  const auto found = by_cell_.find(cell);
  return found == by_cell_.end() ? 0 : found->second;
}

MeshSite& Mesh::make(Vec2 at, double change) {
  MeshSite& site = sites_.take();
  site = {.serial = site.serial, .at = at, .change = change, .cell = cell_at(at)};
  return site;
}

void Mesh::charge(const MeshSite& site) {
  if (site.cost == 0) return;
  triangles_ += site.cost;
  by_cell_[site.cell] += site.cost;
}

MeshSite& Mesh::add_inside(Parent& parent, const Face& near, Vec2 at, double change) {
  MeshSite& site = make(at, change);
  site.members.push_back({&parent, parent.add({at, parent.on_plane(at).position.z, change, &site}, near)});
  site.cost = 2;
  charge(site);
  return site;
}

MeshSite& Mesh::add(const Seam& seam, double change) {
  MeshSite& site = make(seam.spots[0].at, change);
  site.held = seam.held;
  for (const Spot& spot : seam.spots) {
    Parent& parent = *spot.parent;
    if (spot.is_corner) {
      parent.start();
      parent.set_site(spot.index, &site);
      parent.set_change(spot.index, change);
      site.members.push_back({&parent, spot.index});
      if (change != 0) disturb_around(site.members.back());
    } else {
      const MeshVertex vertex{spot.at, spot.base, change, &site, static_cast<std::uint8_t>(1U << spot.index)};
      site.members.push_back({&parent, parent.add(vertex, Parent::whole)});
    }
  }
  site.cost = cost_of(seam);
  charge(site);
  return site;
}

void Mesh::disturb_around(const MeshSite::Member& member) {
  faces_.clear();
  member.parent->find(around(member.vertex().at, rounding), faces_);
  for (FaceState* state : faces_) workshop.faces.disturb(*state);
}

void Mesh::move(MeshSite& site, double change) {
  if (std::exchange(site.change, change) == change) return;
  for (const MeshSite::Member& member : site.members) {
    member.parent->set_change(member.number, change);
    if (member.vertex().sides != 0) disturb_around(member);
  }
  if (change == 0 && site.cost == 0) free(site);
}

void Mesh::take_out(MeshSite& site) {
  for (const MeshSite::Member& member : site.members) {
    if (!member.is_corner()) member.parent->remove(member.number);
  }
}

void Mesh::put_back(MeshSite& site) {
  for (const MeshSite::Member& member : site.members) {
    if (!member.is_corner()) member.parent->put_back(member.number);
  }
}

void Mesh::refund(MeshSite& site, std::uint32_t triangles) {
  site.cost -= triangles;
  triangles_ -= triangles;
  if (triangles > 0 && (by_cell_[site.cell] -= triangles) == 0) by_cell_.erase(site.cell);
}

void Mesh::disown(MeshSite& site, const MeshSite::Member& member) {
  if (!member.is_corner()) refund(site, member.vertex().sides == 0 ? 2 : 1);
  site.members.erase(std::ranges::find_if(site.members, [&](const MeshSite::Member& each) {
    return each.parent == member.parent && each.number == member.number;
  }));
  if (site.members.empty()) free(site);
}

void Mesh::free(MeshSite& site) {
  for (const MeshSite::Member& member : site.members) {
    if (member.is_corner()) member.parent->set_site(member.number, nullptr);
  }
  refund(site, site.cost);
  site.members.clear();
  sites_.give_back(site);
}

}  // namespace dtc
