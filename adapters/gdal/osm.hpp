#pragma once

#include <dtc/gdal/features.hpp>

#include "adapters/gdal/call.hpp"
#include "adapters/gdal/dataset.hpp"

namespace dtc::gdal {

/// Nothing, if the file is not OpenStreetMap's. Objects come with all their tags, and a closed way is a
/// polygon if it has a key that a rule for areas has. `call` must last as long as the reading.
Dataset open_osm(const Source& source, std::span<const FeatureRule> rules, GdalCall& call);

}  // namespace dtc::gdal
