#include "services/visualization/view.hpp"

namespace dtc {

View::View(const Ground& ground, const ViewSettings& settings, Triangulate default_triangulate)
    : ground_(ground),
      max_error_(settings.max_error),
      default_triangulate_(std::move(default_triangulate)),
      mailbox_(ground, settings.region),
      mesh_{ParentStore(ground.grid())} {}

Status View::notify(std::span<const TileChange> changes) {
  const bool retrying = !unannounced_.empty();
  mailbox_.post(changes, unannounced_);
  if (unannounced_.empty()) return {};
  if (retrying) {
    std::ranges::sort(unannounced_);
    unannounced_.erase(std::unique(unannounced_.begin(), unannounced_.end()), unannounced_.end());
  }
  Status status = get<CellsChanged>()(unannounced_);
  if (status) unannounced_.clear();
  return status;
}

Result<PickUp> View::pick_up(const Log& log) {
  if (picking_up_.exchange(true))
    return fail(ErrorCode::busy, {"this view's mail is being picked up already"});
  const std::unique_ptr<View, void (*)(View*)> release(this, [](View* view) { view->picking_up_ = false; });

  FirstError errors(log);
  if (!errors.note(deliver())) return errors.status().error();
  PickUp done;
  Mailbox::Collection mail = mailbox_.collect();
  if (refine(mail, done, errors)) {
    const Status built = build(mail.followed);
    if (built.is(ErrorCode::pending)) {
      done.waiting += std::max<std::size_t>(std::exchange(done.cells, 0), 1);
    } else if (errors.note(built)) {
      errors.note(deliver());
    }
  }
  if (!errors.status()) return errors.status().error();
  return done;
}

Status View::repair(const Triangulate& triangulate) {
  for (; !mesh_.broken.empty(); mesh_.broken.pop_back()) {
    mesh_.broken.back()->repair(triangulate);
    if (!mesh_.broken.back()->health()) return mesh_.broken.back()->health();
  }
  return {};
}

bool View::refine(Mailbox::Collection& mail, PickUp& done, FirstError& errors) {
  SupplyTriangles supply = get<SupplyTriangles>();
  if (!supply) supply = ground_.base().triangles();
  Triangulate triangulate = get<Triangulate>();
  if (!triangulate) triangulate = default_triangulate_;
  errors.note(repair(triangulate));

  while (!mail.cells.empty()) {
    const CellIndex index = mail.cells.begin()->first;
    Mail cell = std::move(mail.cells.extract(index).mapped());
    Refiner refiner(mesh_, {ground_, mail.followed, supply, triangulate, max_error_, mail.cells});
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
    mailbox_.put_back(index, cell);
  }
  return mesh_.broken.empty();
}

Status View::build(const PostBox& followed) {
  std::ranges::sort(mesh_.edited, {}, &Parent::id);
  mesh_.edited.erase(std::unique(mesh_.edited.begin(), mesh_.edited.end()), mesh_.edited.end());
  Result<OwnedDelta> delta = build_delta(mesh_.edited, ground_, followed, get<ChooseMaterial>(), next_id_);
  if (!delta) return delta.status();
  mesh_.edited.clear();
  undelivered_ = *std::move(delta);
  return {};
}

Status View::deliver() {
  if (undelivered_.empty()) return {};
  Status status = get<ApplyDelta>()(undelivered_.view());
  if (status) undelivered_ = {};
  return status;
}

}  // namespace dtc
