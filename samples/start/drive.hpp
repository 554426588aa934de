#pragma once

// What the local and the remote host share: all but the making of the core.

#include <dtc/dtc.hpp>
#include <dtc/gdal/raster_terrain.hpp>

dtc::Settings settings_for(const dtc::gdal::RasterTerrain& terrain);
void set_up(dtc::Core& core, const dtc::gdal::RasterTerrain& terrain);
/// Drives a truck east from the origin for six seconds of real time, past a blast and into rain.
void drive(dtc::Core& core);
