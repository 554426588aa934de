dtc_library(mobility
  SOURCES cost_map.cpp cost_square.cpp cover.cpp feature_cache.cpp footing.cpp footprint.cpp landscape.cpp mobility.cpp
          mover.cpp passage.cpp relief.cpp route_watch.cpp router.cpp seaway.cpp sight.cpp sight_features.cpp snow_footing.cpp
          snowscape.cpp strategic_search.cpp trail.cpp walking.cpp waterway.cpp wintering.cpp
  PUBLIC dtc::ground)
