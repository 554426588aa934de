#include "services/visualization/visualization.hpp"

namespace dtc {

Status validate_region(const Box2& region) {
  const std::array limits{region.min.x, region.min.y, region.max.x, region.max.y};
  if (std::ranges::none_of(limits, [](double limit) { return std::isnan(limit); })) return {};
  return fail(ErrorCode::invalid_argument,
              {"the region of interest, ", region.min, " to ", region.max, ", holds NaN"});
}

Result<ViewId> Visualization::add(const ViewSettings& settings) {
  const Status valid = first_failure(
      {validate_region(settings.region), check_range("max_error", settings.max_error, 0.001, 1000)});
  if (!valid) return valid.error();
  auto view = std::make_shared<View>(ground_, settings, default_triangulate_);
  const std::scoped_lock lock(mutex_);
  return views_.add(std::move(view));
}

Status Visualization::remove(ViewId id) {
  // Held so that the view, and the host's commands in it, are destroyed outside the lock.
  const Result<std::shared_ptr<View>> view = find(id);
  const std::scoped_lock lock(mutex_);
  return views_.remove(id) ? Status{} : stale("view", id);
}

Result<std::shared_ptr<View>> Visualization::find(ViewId id) const {
  const std::scoped_lock lock(mutex_);
  if (const std::shared_ptr<View>* view = views_.find(id)) return *view;
  return stale("view", id);
}

void Visualization::notify(std::span<const TileChange> changes, FirstError& errors) {
  round_.clear();
  {
    const std::scoped_lock lock(mutex_);
    views_.for_each([&](ViewId id, const auto& /*view*/) { round_.push_back(id); });
  }
  for (const ViewId id : round_) {
    if (const Result<std::shared_ptr<View>> view = find(id)) errors.note((*view)->notify(changes));
  }
}

}  // namespace dtc
