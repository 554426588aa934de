#include "services/visualization/visualization.hpp"

#include "services/visualization/cell_mesh_view.hpp"
#include "services/visualization/height_view.hpp"
#include "services/visualization/on_snow.hpp"
#include "services/visualization/snow_view.hpp"

namespace dtc {
namespace {

constexpr std::size_t max_views = 1024;

}  // namespace

Status validate(const Budgets& budgets) {
  return first_failure({check_range("budgets.max_error", budgets.max_error, 0.001, 1000),
                        check_range("budgets.error_per_distance", budgets.error_per_distance, 0, 1),
                        check_range("budgets.max_time", budgets.max_time, 0, infinity),
                        check_range("budgets.idle_time", budgets.idle_time, 0, infinity)});
}

Status validate(const Page& page) {
  if (!is_empty(page.area) && page.first <= page.last) return {};
  return fail(ErrorCode::invalid_argument,
              {"the page from ", page.area.min, " to ", page.area.max, ", with the ids from ", page.first,
               " to ", page.last, ", is empty"});
}

Status validate_eye(const Vec3& eye) {
  if (finite(eye)) return {};
  return fail(ErrorCode::invalid_argument, {"the eye has a coordinate that is not finite"});
}

Status validate(const ViewSettings& settings, const Grid& grid) {
  if (settings.form > ViewForm::snow)
    return fail(ErrorCode::invalid_argument, {"the view's form is none of those in ViewForm"});
  const Status status = first_failure(
      {validate_region(settings.region), validate(settings.budgets),
       check_range("weld", settings.weld, 0, 0.05), check_range("max_wait", settings.max_wait, 0, infinity),
       settings.form == ViewForm::heights ? validate(settings.lattice, grid) : Status{}});
  return status ? validate_snow(settings, grid) : status;
}

Result<ViewId> Visualization::add(const ViewSettings& settings) {
  if (const Status valid = validate(settings, ground_.grid()); !valid) return valid.error();
  std::shared_ptr<View> view;
  if (settings.form == ViewForm::deltas) {
    view = std::make_shared<MeshView>(ground_, settings, default_triangulate_);
  } else if (settings.form == ViewForm::meshes) {
    view = std::make_shared<CellMeshView>(ground_, settings, default_triangulate_);
  } else if (settings.form == ViewForm::snow) {
    view = std::make_shared<SnowView>(ground_, settings, default_triangulate_);
  } else {
    view = std::make_shared<HeightView>(ground_, settings);
  }
  const std::scoped_lock lock(mutex_);
  if (views_.size() >= max_views)
    return fail(ErrorCode::limit_exceeded, {"a core holds at most ", max_views, " views"});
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

void Visualization::notify(std::span<const TileChange> changes, const Box2& snow, FirstError& errors) {
  round_.clear();
  {
    const std::scoped_lock lock(mutex_);
    views_.for_each([&](ViewId id, const auto& /*view*/) { round_.push_back(id); });
  }
  for (const ViewId id : round_) {
    if (const Result<std::shared_ptr<View>> view = find(id))
      errors.note((*view)->notify(changes, now_, snow));
  }
}

}  // namespace dtc
