dtc_library(ground
  SOURCES base_surface.cpp column.cpp feature.cpp feature_index.cpp feature_store.cpp
          ground.cpp ground_reading.cpp lattice_triangles.cpp layers.cpp plain_code.cpp queries.cpp reserve.cpp
          tiles.cpp tiles_reading.cpp snow_cover.cpp snow_queries.cpp snow_strength.cpp soil_table.cpp stamp_code.cpp stamps.cpp
          standard_soils.cpp terrain.cpp
          tile_code.cpp triangle_sampler.cpp triangle_set.cpp up_axis.cpp
  PUBLIC dtc::base
  PRIVATE Boost::headers)
