#pragma once

// What stands behind the opaque types of gdal.h that several files use.

#include <dtc/gdal.h>

#include <dtc/gdal/raster_terrain.hpp>

#include "capi/adapters.hpp"

// NOLINTBEGIN(readability-identifier-naming)
struct dtc_gdal_georeference {
  dtc::gdal::Georeference georeference;
  std::string working_wkt = georeference.working_wkt();
};

struct dtc_gdal_terrain {
  dtc::gdal::RasterTerrain terrain;
  dtc_gdal_georeference georeference{terrain.georeference};
};
// NOLINTEND(readability-identifier-naming)

namespace dtc::capi {

inline const gdal::Georeference& read_georeference(const dtc_gdal_georeference* handle) {
  return not_null(handle, "georeference")->georeference;
}

gdal::RasterOptions read_raster_options(const dtc_gdal_raster_options* given);

}  // namespace dtc::capi
