#include "adapters/gdal/projection.hpp"

#include "adapters/gdal/call.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::gdal {
namespace {

/// Whether a projected grid has x east, y north, and the same true scale in every direction.
bool serves_as_it_is(const Crs& crs, Vec2 origin, const Transform& to_true_scale) {
  if (crs.kind != Crs::Kind::projected || crs.x_direction.x != 1 || crs.y_direction.y != 1) return false;
  const double metre = 1 / crs.unit;
  std::array places{origin, origin + Vec2{metre, 0}, origin + Vec2{0, metre}};
  to_true_scale.forward(places);
  const Vec2 x = places[1] - places[0];
  const Vec2 y = places[2] - places[0];
  // The semi-axes of Tissot's ellipse are the sum and the difference of these.
  const double mean = std::hypot(x.x + y.y, x.y - y.x) / 2;
  const double spread = std::hypot(x.x - y.y, x.y + y.x) / 2;
  return std::abs(mean - 1) + spread <= max_scale_error;
}

}  // namespace

Projection::Projection(Crs file, Vec2 origin, std::string_view label)
    : file_(std::move(file)), origin_(origin) {
  if (!file_.on_earth()) return;
  const std::optional<Crs> local = true_scale_about(file_, origin);
  if (!local) {
    refuse_file(label,
                {"the origin ", origin, " is no place in its coordinate system: set terrain.origin, with ",
                 "longitude before latitude, or set terrain.crs if the file's is wrong"});
  }
  auto transform = std::make_unique<const Transform>(file_, *local);
  if (serves_as_it_is(file_, origin, *transform)) {
    working_wkt_ = in_metres(file_).wkt;
  } else {
    working_wkt_ = local->wkt;
    transform_ = std::move(transform);
  }
}

void Projection::to_local(std::span<Vec2> places) const {
  if (transform_) {
    transform_->forward(places);
    return;
  }
  for (Vec2& place : places) {
    const Vec2 offset = (place - origin_) * file_.unit;
    place = file_.x_direction * offset.x + file_.y_direction * offset.y;
  }
}

void Projection::to_file(std::span<Vec2> places) const {
  if (transform_) {
    transform_->inverse(places);
    for (Vec2& place : places) place.x = wrapped(place.x, origin_.x, file_.period());
    return;
  }
  for (Vec2& place : places) {
    place = origin_ +
            Vec2{dot(place, file_.x_direction) / file_.unit, dot(place, file_.y_direction) / file_.unit};
  }
}

Vec2 Projection::working_origin() const {
  return transform_ ? Vec2{} : (file_.x_direction * origin_.x + file_.y_direction * origin_.y) * file_.unit;
}

}  // namespace dtc::gdal
