#include "services/visualization/mesh_view.hpp"

namespace dtc {

MeshView::MeshView(const Ground& ground, const ViewSettings& settings, Triangulate default_triangulate)
    : View(ground, settings, true),
      ground_(ground),
      default_triangulate_(std::move(default_triangulate)),
      mesh_{ParentStore(ground.grid())} {}

PickUp MeshView::work(Mailbox::Collection mail, const Orders& orders, const Deadline& /*deadline*/,
                      FirstError& errors) {
  for (const auto& [cell, each] : mail.cells) {
    for (const ChangedPosts& posts : each.changed) backlog_[cell].changed.push_back(posts.box);
  }
  for (const Paging& paging : orders.pagings) forget(paging.page);
  PickUp done;
  if (errors.note(deliver()) && refine(mail.followed, orders.budgets.max_error, done, errors)) {
    const Status built = build(mail.followed);
    if (built.is(ErrorCode::pending)) {
      done.waiting += std::max<std::size_t>(std::exchange(done.cells, 0), 1);
    } else if (errors.note(built)) {
      errors.note(deliver());
    }
  }
  return done;
}

SupplyTriangles MeshView::supplier() const {
  const SupplyTriangles own = get<SupplyTriangles>();
  return own ? own : ground_.base().triangles();
}

Status MeshView::repair(const Triangulate& triangulate) {
  for (; !mesh_.broken.empty(); mesh_.broken.pop_back()) {
    mesh_.broken.back()->repair(triangulate);
    if (!mesh_.broken.back()->health()) return mesh_.broken.back()->health();
  }
  return {};
}

bool MeshView::refine(const PostBox& followed, double max_error, PickUp& done, FirstError& errors) {
  const SupplyTriangles supply = supplier();
  Triangulate triangulate = get<Triangulate>();
  if (!triangulate) triangulate = default_triangulate_;
  errors.note(repair(triangulate));

  auto cells = std::exchange(backlog_, {});
  while (!cells.empty()) {
    const CellIndex index = cells.begin()->first;
    CellWork cell = std::move(cells.extract(index).mapped());
    Refiner refiner(mesh_, {ground_, followed, supply, triangulate, max_error, cells});
    const bool may_run = mesh_.broken.empty();
    const Status status = may_run ? refiner.refine(cell) : Status{pending()};
    if (status) {
      ++done.cells;
      done.error = std::max(done.error, refiner.error());
      continue;
    }
    if (!status.is(ErrorCode::pending)) errors.note(status);
    ++done.waiting;
    cell.unfinished = joined(cell.unfinished, refiner.work_area());
    backlog_[index] = cell;
  }
  return mesh_.broken.empty();
}

Status MeshView::build(const PostBox& followed) {
  std::ranges::sort(mesh_.edited, {}, &Parent::id);
  mesh_.edited.erase(std::unique(mesh_.edited.begin(), mesh_.edited.end()), mesh_.edited.end());
  Result<OwnedDelta> delta = build_delta(mesh_.edited, ground_, followed, get<ChooseMaterial>(), next_id_);
  if (!delta) return delta.status();
  mesh_.edited.clear();
  undelivered_ = *std::move(delta);
  return {};
}

Status MeshView::deliver() {
  if (undelivered_.empty()) return {};
  Status status = deliver(undelivered_.view());
  if (status) undelivered_ = {};
  return status;
}

}  // namespace dtc
