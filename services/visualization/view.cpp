#include "services/visualization/view.hpp"

#include "services/base/text.hpp"
#include "services/visualization/on_snow.hpp"

namespace dtc {
namespace {

constexpr std::size_t max_pagings = 1'000'000;

SnowWatch watch_of(const ViewSettings& settings, const Grid& grid) {
  if (!shows_snow(settings)) return {};
  // A node bears on its squares, and on its neighbours' normals and so on their squares.
  const double margin = settings.form == ViewForm::heights ? grid.spacing : 2 * settings.snow_step;
  return {true, margin, blanket_of(settings, grid)};
}

}  // namespace

View::View(const Ground& ground, const ViewSettings& settings, bool sheds)
    : grid_(ground.grid()),
      mailbox_(ground, settings.region, watch_of(settings, grid_), sheds && !shows_snow(settings)),
      sheds_(sheds) {
  set_budgets(settings.budgets);
}

Status View::check_region(const Box2& region) const {
  return check_blanket(mailbox_.watch().blanket, region, grid_);
}

void View::set_budgets(const Budgets& budgets) {
  if (sheds_) mailbox_.set_idle_time(budgets.idle_time);
  const std::scoped_lock lock(orders_mutex_);
  orders_.budgets = budgets;
}

void View::set_eye(Vec3 eye) {
  const std::scoped_lock lock(orders_mutex_);
  orders_.eye = eye;
}

Status View::page(const Page& page, bool resident) {
  const std::scoped_lock lock(orders_mutex_);
  if (orders_.pagings.size() >= max_pagings)
    return fail(ErrorCode::limit_exceeded, {max_pagings, " pages are waiting for this view's pick-up"});
  orders_.pagings.push_back({page, resident});
  return {};
}

Status View::notify(std::span<const TileChange> changes, double now, const Box2& snow) {
  const bool retrying = !unannounced_.empty();
  mailbox_.post(changes, snow, now, unannounced_);
  if (unannounced_.empty()) return {};
  if (retrying) {
    std::ranges::sort(unannounced_);
    unannounced_.erase(std::unique(unannounced_.begin(), unannounced_.end()), unannounced_.end());
  }
  Status status = get<CellsChanged>()(unannounced_);
  if (status) unannounced_.clear();
  return status;
}

Result<PickUp> View::pick_up(const Log& log, const Deadline::Clock& clock, double cut_off) {
  if (picking_up_.exchange(true))
    return fail(ErrorCode::busy, {"this view's mail is being picked up already"});
  const std::unique_ptr<View, void (*)(View*)> release(this, [](View* view) { view->picking_up_ = false; });

  std::unique_lock lock(orders_mutex_);
  const Orders orders{orders_.budgets, orders_.eye, std::exchange(orders_.pagings, {})};
  lock.unlock();
  const Deadline deadline(clock, std::min(orders.budgets.max_time, cut_off));
  FirstError errors(log);
  Mailbox::Collection mail =
      mailbox_.collect({orders.budgets, orders.eye ? std::optional(plan(*orders.eye)) : std::nullopt});
  const double now = mail.now;
  PickUp done = work(std::move(mail), orders, deadline, errors);
  follow_up(now, done, errors);
  if (!errors.status()) return errors.status().error();
  return done;
}

}  // namespace dtc
