#include "adapters/proxy/server/guest_views.hpp"

#include "adapters/proxy/server/stand_ins.hpp"
#include "services/base/first_error.hpp"
#include "services/base/slots.hpp"

namespace dtc::proxy {

Status GuestViews::apply(std::span<const ViewChange> changes) {
  FirstError errors;
  const std::scoped_lock lock(mutex_);
  for (const ViewChange& change : changes) {
    if (change.number <= applied_) continue;
    applied_ = change.number;
    errors.note(apply(change));
  }
  return errors.status();
}

Status GuestViews::apply(const ViewChange& change) {
  const auto found = ours_.find(number_of(change.view));
  if (const auto* settings = std::get_if<ViewSettings>(&change.what)) {
    if (ours_.size() >= max_host_views || found != ours_.end())
      return fail(ErrorCode::limit_exceeded,
                  {"a remote core holds at most ", max_host_views, " views, each once"});
    const Result<ViewId> id = core_.add_view(*settings);
    if (id) ours_[number_of(change.view)] = *id;
    return id.status();
  }
  if (found == ours_.end()) return stale("view", change.view);
  const ViewId id = found->second;
  if (const auto* region = std::get_if<Box2>(&change.what)) return core_.set_region(id, *region);
  if (const auto* budgets = std::get_if<Budgets>(&change.what)) return core_.set_budgets(id, *budgets);
  if (const auto* eye = std::get_if<Vec3>(&change.what)) return core_.set_eye(id, *eye);
  if (const auto* paged = std::get_if<Paged>(&change.what))
    return core_.page(id, paged->page, paged->resident);
  if (const auto* command = std::get_if<Registered>(&change.what)) {
    std::optional<ViewCommand> own = stand_in(*command, change.view);
    return own ? core_.set_command(id, *std::move(own)) : Status{};
  }
  ours_.erase(found);
  return core_.remove_view(id);
}

Result<PickUp> GuestViews::pick_up(const PickUpView& call) {
  std::unique_lock lock(mutex_);
  const auto found = ours_.find(number_of(call.view));
  if (found == ours_.end()) return stale("view", call.view);
  const ViewId id = found->second;
  lock.unlock();
  return core_.pick_up_within(id, call.cut_off);
}

}  // namespace dtc::proxy
