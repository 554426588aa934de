dtc_library(ground
  SOURCES base_surface.cpp column.cpp ground.cpp layers.cpp queries.cpp soil_table.cpp stamps.cpp
          standard_soils.cpp terrain.cpp
          tile_code.cpp triangle_sampler.cpp triangle_set.cpp
  PUBLIC dtc::base)
