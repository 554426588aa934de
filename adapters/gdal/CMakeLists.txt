dtc_library(gdal
  SOURCES ascii_grid.cpp call.cpp crs.cpp dataset.cpp georeference.cpp locate.cpp mosaic.cpp polygon.cpp
    projection.cpp raster_file.cpp raster_surface.cpp raster_terrain.cpp soil_classes.cpp soil_map.cpp
    soil_polygons.cpp soil_raster.cpp units.cpp writers.cpp
    feature_rules.cpp features.cpp height_features.cpp osm.cpp pixel_outline.cpp tags.cpp
    grib.cpp netcdf.cpp weather_field.cpp weather_file.cpp weather_sampler.cpp
  PUBLIC dtc::types dtc::base dtc::environment
  PRIVATE dtc::ground GDAL::GDAL PROJ::proj)
