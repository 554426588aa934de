#pragma once

#include "adapters/gdal/locate.hpp"

namespace dtc::gdal {

/// If the source is an ASCII grid, refuses it unless it has exactly one number per pixel. GDAL reads a word
/// as zero, ignores surplus values, and takes exponential time over missing rows.
/// Returns the address at which GDAL can open it: past any byte order mark.
std::string checked_address(const Source& source);

}  // namespace dtc::gdal
