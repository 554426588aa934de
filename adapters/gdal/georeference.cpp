#include <dtc/gdal/georeference.hpp>

#include "adapters/gdal/call.hpp"
#include "adapters/gdal/projection.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::gdal {

Georeference::Georeference(Vec2 origin, double unit)
    : projection_(std::make_shared<const Projection>(Crs{.unit = unit}, origin, "")) {}

Georeference::Georeference(std::shared_ptr<const Projection> projection)
    : projection_(std::move(projection)) {}

Georeference georeference_of(std::shared_ptr<const Projection> projection) {
  return Georeference(std::move(projection));
}

const Projection& projection_of(const Georeference& georeference) {
  return *georeference.projection_;
}

Result<Vec2> Georeference::to_local(Vec2 file) const {
  Vec2 local = file;
  projection_->to_local({&local, 1});
  if (finite(local)) return local;
  return fail(ErrorCode::invalid_argument, {file, " is no place in the terrain's coordinate system"});
}

Result<Vec2> Georeference::to_file(Vec2 local) const {
  Vec2 file = local;
  projection_->to_file({&file, 1});
  if (finite(file)) return file;
  return fail(ErrorCode::invalid_argument,
              {local, " m from the origin is beyond the terrain's coordinate system"});
}

Vec2 Georeference::origin() const {
  return projection_->origin();
}

Vec2 Georeference::working_origin() const {
  return projection_->working_origin();
}

std::string Georeference::working_wkt() const {
  return projection_->working_wkt();
}

}  // namespace dtc::gdal
