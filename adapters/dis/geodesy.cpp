#include <proj.h>
#include <proj_experimental.h>

#include <array>
#include <mutex>

#include <dtc/dis/geodesy.hpp>

#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::dis {
namespace {

struct Destroy {
  void operator()(PJ* object) const { proj_destroy(object); }
  void operator()(PJ_CONTEXT* context) const { proj_context_destroy(context); }
};
using Object = std::unique_ptr<PJ, Destroy>;

Vec3 converted(const Object& step, PJ_DIRECTION direction, const Vec3& place) {
  if (!finite(place)) return place;
  const PJ_COORD result = proj_trans(step.get(), direction, proj_coord(place.x, place.y, place.z, HUGE_VAL));
  return {result.v[0], result.v[1], result.v[2]};
}

std::optional<Vec3> if_finite(const Vec3& place) {
  return finite(place) ? std::optional(place) : std::nullopt;
}

}  // namespace

/// The map and the datum each start from longitude, latitude and the height above the ellipsoid.
class Geodesy::Steps {
 public:
  Status prepare(const Placement& placement) {
    if (!context_) return fail(ErrorCode::internal, {"PROJ cannot start"});
    proj_log_func(context_.get(), nullptr, [](void* /*data*/, int /*level*/, const char* /*message*/) {});
    proj_context_set_enable_network(context_.get(), 0);
    to_globe_ = step(define("EPSG:4978"), define("EPSG:4979"));
    if (!to_globe_) return fail(ErrorCode::bad_file, {"PROJ cannot find its database: install proj-data"});
    zero_height_ = placement.zero_height;
    Status status = check_range("the placement's zero_height", zero_height_, -1e5, 1e5);
    if (status) status = prepare_map(placement);
    if (status && !placement.vertical_datum.empty()) status = prepare_datum(placement.vertical_datum);
    if (!status || to_geocentric({})) return status;
    return fail(ErrorCode::invalid_argument,
                {"the origin lies outside its coordinate system, or outside the vertical datum's grid"});
  }

  std::optional<Vec3> to_local(const Vec3& geocentric) {
    const std::scoped_lock lock(mutex_);
    const Vec3 globe = converted(to_globe_, PJ_FWD, geocentric);
    const Vec2 map = plan(converted(to_map_, PJ_FWD, globe));
    const double height = to_datum_ ? converted(to_datum_, PJ_FWD, globe).z * height_unit_ : globe.z;
    return if_finite(with_z((map - origin_) * map_unit_, height - zero_height_));
  }

  std::optional<Vec3> to_geocentric(const Vec3& local) {
    const std::scoped_lock lock(mutex_);
    const Vec2 lonlat = plan(converted(to_map_, PJ_INV, with_z(origin_ + plan(local) * (1 / map_unit_), 0)));
    Vec3 globe = with_z(lonlat, (local.z + zero_height_) / height_unit_);
    if (to_datum_) globe = converted(to_datum_, PJ_INV, globe);
    return if_finite(converted(to_globe_, PJ_INV, globe));
  }

 private:
  Object define(const std::string& text) const {
    const bool bare = text.starts_with('+') && text.find("type=crs") == std::string::npos;
    return Object(proj_create(context_.get(), (bare ? text + " +type=crs" : text).c_str()));
  }

  /// With longitude or easting first.
  Object step(const Object& from, const Object& to, const char* option = nullptr) const {
    if (!from || !to) return {};
    const std::array<const char*, 2> options{option, nullptr};
    const Object found(
        proj_create_crs_to_crs_from_pj(context_.get(), from.get(), to.get(), nullptr, options.data()));
    return Object(found ? proj_normalize_for_visualization(context_.get(), found.get()) : nullptr);
  }

  /// The length of the unit, if the system is of this type and no axis points west or down.
  std::optional<double> unit_of(const Object& crs, PJ_TYPE type) const {
    if (!crs) return std::nullopt;
    if (proj_get_type(crs.get()) == PJ_TYPE_BOUND_CRS)
      return unit_of(Object(proj_get_source_crs(context_.get(), crs.get())), type);
    if (proj_get_type(crs.get()) != type) return std::nullopt;
    const Object axes(proj_crs_get_coordinate_system(context_.get(), crs.get()));
    double unit = 0;
    for (int axis = proj_cs_get_axis_count(context_.get(), axes.get()); axis-- > 0;) {
      const char* direction = "";
      proj_cs_get_axis_info(context_.get(), axes.get(), axis, nullptr, nullptr, &direction, &unit, nullptr,
                            nullptr, nullptr);
      if (std::string_view(direction) == "west" || std::string_view(direction) == "down") return std::nullopt;
    }
    return unit > 0 ? std::optional(unit) : std::nullopt;
  }

  Status prepare_map(const Placement& placement) {
    if (placement.lonlat.has_value() != placement.crs.empty())
      return fail(ErrorCode::invalid_argument, {"a placement needs either lonlat or crs, and not both"});
    std::string text = placement.crs;
    if (const std::optional<Vec2>& centre = placement.lonlat) {
      Status valid = first_failure({check_range("the origin's longitude", centre->x, -180, 360),
                                    check_range("the origin's latitude", centre->y, -90, 90)});
      if (!valid) return valid;
      // In whole nanodegrees, which no locale spells differently.
      const auto spelled = [](double degrees) { return std::to_string(std::llround(degrees * 1e9)) + "e-9"; };
      text = "+proj=sterea +datum=WGS84 +lon_0=" + spelled(centre->x) + " +lat_0=" + spelled(centre->y);
    } else {
      origin_ = placement.origin;
    }
    const Object crs = define(text);
    const std::optional<double> unit = unit_of(crs, PJ_TYPE_PROJECTED_CRS);
    if (unit) to_map_ = step(define("EPSG:4326"), crs);
    if (!unit || !to_map_) {
      return fail(ErrorCode::invalid_argument,
                  {"the crs '", text.substr(0, 60), "' is no projected system with axes east and north"});
    }
    map_unit_ = *unit;
    return {};
  }

  Status prepare_datum(const std::string& text) {
    const Object datum = define(text);
    const std::optional<double> unit = unit_of(datum, PJ_TYPE_VERTICAL_CRS);
    if (!unit) {
      return fail(ErrorCode::invalid_argument,
                  {"the vertical_datum '", text, "' is no system of heights, such as EPSG:5773"});
    }
    height_unit_ = *unit;
    const Object both(proj_create_compound_crs(context_.get(), "", define("EPSG:4326").get(), datum.get()));
    // A "ballpark" would pass the heights through unchanged.
    to_datum_ = step(define("EPSG:4979"), both, "ALLOW_BALLPARK=NO");
    if (to_datum_) return {};
    return fail(ErrorCode::bad_file, {"PROJ has no grid for the vertical_datum '", text, "': install it"});
  }

  std::mutex mutex_;
  std::unique_ptr<PJ_CONTEXT, Destroy> context_{proj_context_create()};
  Object to_globe_;
  Object to_map_;
  Object to_datum_;
  Vec2 origin_;
  double map_unit_ = 1;
  double height_unit_ = 1;
  double zero_height_ = 0;
};

Result<Geodesy> Geodesy::create(const Placement& placement) {
  auto steps = std::make_shared<Steps>();
  if (const Status prepared = steps->prepare(placement); !prepared) return prepared.error();
  return Geodesy(std::move(steps));
}

std::optional<Vec3> Geodesy::to_local(const Vec3& geocentric) const {
  return steps_->to_local(geocentric);
}

std::optional<Vec3> Geodesy::to_geocentric(const Vec3& local) const {
  return steps_->to_geocentric(local);
}

}  // namespace dtc::dis
