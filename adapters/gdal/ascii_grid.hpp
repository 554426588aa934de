#pragma once

#include "adapters/gdal/locate.hpp"

namespace dtc::gdal {

/// If the source is an ASCII grid, refuses it unless it has exactly one number per pixel. GDAL reads a word
/// as zero, ignores surplus values, and takes exponential time over missing rows.
/// Returns the source, or a view of it that GDAL can open.
Source checked_source(const Source& source);

}  // namespace dtc::gdal
