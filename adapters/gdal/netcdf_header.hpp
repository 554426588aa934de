#pragma once

#include "adapters/gdal/weather_field.hpp"

namespace dtc::gdal {

/// Refuses a classic NetCDF file that is shorter than its header says. The library would read the missing end
/// as zeros.
void check_classic_size(const FileBytes& file);

}  // namespace dtc::gdal
