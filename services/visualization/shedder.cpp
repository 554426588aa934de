#include "services/visualization/shedder.hpp"

namespace dtc {
namespace {

/// The loss of a site that others need, as a fence or at a junction.
constexpr float indispensable = 1e20F;

}  // namespace

void Shedder::set_ranking(bool ranking) {
  if (std::exchange(ranking_, ranking) == ranking) return;
  for (MeshSite& site : mesh_.sites()) {
    if (!site.members.empty()) rank(site);
  }
}

void Shedder::unrank(MeshSite& site) {
  if (!site.rank) return;
  ranks_.erase(*site.rank);
  const auto cell = cell_ranks_.find(site.cell);
  cell->second.ranks.erase(*site.rank);
  if (cell->second.ranks.empty()) cell_ranks_.erase(cell);
  site.rank.reset();
}

void Shedder::rank(MeshSite& site) {
  unrank(site);
  if (!ranking_ || site.cost == 0) return;
  site.rank = {assessor_.weigh(site.loss, {site.at, site.at}), ++ranked_};
  ranks_.emplace(*site.rank, &site);
  CellRanks& cell = cell_ranks_[site.cell];
  if (cell.ranks.empty()) cell.eye = assessor_.sight().eye();
  cell.ranks.emplace(*site.rank, &site);
}

void Shedder::refresh(CellIndex cell) {
  const auto found = cell_ranks_.find(cell);
  const Sight& sight = assessor_.sight();
  if (found == cell_ranks_.end() || !sight.is_stale(found->second.eye, area_of(mesh_.grid(), cell))) return;
  found->second.eye = sight.eye();
  for (const auto& entry : Ranks(found->second.ranks)) rank(*entry.second);
}

Shedder::Ranks* Shedder::ranks_of(std::optional<CellIndex> cell) {
  if (!cell) return ranks_.empty() ? nullptr : &ranks_;
  const auto found = cell_ranks_.find(*cell);
  return found == cell_ranks_.end() ? nullptr : &found->second.ranks;
}

void Shedder::welcome(MeshSite& site, float error) {
  if (has_measured_) {
    gather_ring();
    for (const Ticket<MeshSite>& neighbour : ring_) neighbour.get()->measured = false;
  }
  site.loss = error;
  site.epoch = epoch_;
  rank(site);
}

void Shedder::doubt(MeshSite& site) {
  site.measured = false;
  if (std::exchange(site.loss, 0.0F) != 0) rank(site);
}

void Shedder::queue(MeshSite& site, bool thorough) {
  site.thorough = thorough || (site.queued && site.thorough);
  if (site.cost == 0 || site.queued || site.epoch == epoch_) return;
  const Sight& sight = assessor_.sight();
  if (site.measured && site.loss > sight.tolerance(sight.distance({site.at, site.at}))) {
    if (ranking_) rank(site);  // The eye may have moved.
    return;
  }
  site.queued = true;
  queue_.emplace_back(site);
}

void Shedder::gather_ring() {
  ring_.clear();
  for (const FaceState* state : mesh_.workshop.faces.dirty()) {
    if (!state->live) continue;
    for (const std::uint32_t number : state->face) {
      if (MeshSite* site = state->parent->vertex(number).site) ring_.emplace_back(*site);
    }
  }
}

void Shedder::discard(MeshSite& site) {
  unrank(site);
  mesh_.free(site);
  for (const Ticket<MeshSite>& ticket : ring_) {
    if (MeshSite* neighbour = ticket.get()) doubt(*neighbour);
  }
}

bool Shedder::try_out(MeshSite& site, const auto& passes) {
  float loss = indispensable;
  if (planner_.removable(site)) {
    mesh_.take_out(site);
    gather_ring();
    bool needed = !mesh_.sound();
    while (FaceState* state = needed ? nullptr : mesh_.workshop.faces.next_dirty()) {
      const Assessment& assessment = assessor_.assess(*state);
      needed = !passes(*state, assessment);
      if (needed && !assessment.overlong) loss = assessment.error;
    }
    if (!needed) {
      discard(site);
      return true;
    }
    mesh_.put_back(site);
    assessor_.catch_up();
  }
  site.loss = loss;
  site.measured = mesh_.sound();
  has_measured_ = true;
  rank(site);
  return false;
}

bool Shedder::try_out_below(MeshSite& site, float priority) {
  const Box2 place{site.at, site.at};
  return try_out(site, [&](const FaceState& /*state*/, const Assessment& assessment) {
    return !assessment.overlong && assessor_.weigh(assessment.error, place) < priority;
  });
}

bool Shedder::shed_next() {
  MeshSite* site = queue_.front().get();
  queue_.pop_front();
  if (!site) return false;
  site->queued = false;
  const CellIndex cell = site->cell;
  const bool thorough = site->thorough;
  const Sight& sight = assessor_.sight();
  const auto within_tolerance = [&](const FaceState& state, const Assessment& assessment) {
    return !assessment.overlong &&
           assessment.error <= sight.tolerance(sight.distance(bounds(state.parent->corners(state.face))));
  };
  if (!try_out(*site, within_tolerance)) return false;
  // The ring has the freed site too, if that was also a corner of a parent that it divided.
  const bool was_level = std::ranges::all_of(
      ring_, [](const Ticket<MeshSite>& ticket) { return !ticket.get() || ticket.get()->change == 0; });
  for (const Ticket<MeshSite>& ticket : ring_) {
    MeshSite* neighbour = ticket.get();
    // A fence has no ground to answer to, and goes as soon as what it fenced in.
    if (neighbour && (thorough || (was_level && neighbour->change == 0))) queue(*neighbour, thorough);
  }
  assessor_.release(cell);
  return true;
}

bool Shedder::make_room(std::optional<CellIndex> cell, float gain) {
  if (cell) refresh(*cell);
  const Ranks* ranks = ranks_of(cell);
  if (!ranks) return false;
  for (const auto& [rank, site] : *ranks) {
    if (rank.first >= gain / 2) break;
    if (site->epoch == epoch_) continue;
    const CellIndex freed = site->cell;
    if (try_out_below(*site, gain / 2) && !cell) assessor_.release(freed);
    return true;
  }
  return false;
}

void Shedder::cut_down(std::optional<CellIndex> cell, std::size_t triangles) {
  while ((cell ? mesh_.triangles(*cell) : mesh_.triangles()) > triangles) {
    MeshSite& least = *ranks_of(cell)->begin()->second;
    if (least.measured || triangles == 0 || !mesh_.sound()) {
      force_out(least);
    } else {
      try_out_below(least, 1.5F * least.rank->first);
    }
  }
}

void Shedder::disown(MeshSite& site, const MeshSite::Member& member) {
  unrank(site);
  mesh_.disown(site, member);
}

void Shedder::force_out(MeshSite& site, bool anyway) {
  const Ticket ticket(site);
  if (!site.is_inside()) mesh_.move(site, 0);
  if (!ticket.get()) return;
  if (anyway || !planner_.removable(site)) {
    for (const MeshSite::Member& member : site.members) {
      if (member.is_corner()) continue;
      const std::uint32_t side = side_of(member.vertex());
      const auto [before, after] = member.parent->neighbours(side, member.vertex().at);
      for (const std::uint32_t number : {before, after}) {
        if (MeshSite* neighbour = member.parent->vertex(number).site) mesh_.move(*neighbour, 0);
      }
    }
  }
  mesh_.take_out(site);
  gather_ring();
  discard(site);
  assessor_.catch_up();
}

}  // namespace dtc
