dtc_library(gdal
  SOURCES ascii_grid.cpp call.cpp crs.cpp dataset.cpp feature_rules.cpp features.cpp georeference.cpp grib.cpp
    height_features.cpp locate.cpp mosaic.cpp netcdf.cpp netcdf_header.cpp osm.cpp pixel_outline.cpp polygon.cpp
    projection.cpp raster_file.cpp raster_surface.cpp raster_terrain.cpp soil_classes.cpp soil_map.cpp
    soil_polygons.cpp soil_raster.cpp tags.cpp units.cpp weather_field.cpp weather_file.cpp weather_sampler.cpp
    writers.cpp
    c/features.cpp c/terrain.cpp c/weather.cpp
  PUBLIC dtc::types dtc::base dtc::environment dtc::capi
  PRIVATE dtc::ground GDAL::GDAL PROJ::proj)
