dtc_library(viewer
  SOURCES
    climate.cpp fleet.cpp journal.cpp land.cpp machine.cpp troupe.cpp visitors.cpp world.cpp
    ../guest.cpp ../scout.cpp ../viewer.cpp
    ../ig/environment_ig.cpp ../ig/ground_ig.cpp ../ig/ground_update.cpp
    ../ig/scenery_blocks.cpp ../ig/scenery_ig.cpp ../ig/tiles.cpp
    ../sea/harbour.cpp ../sea/pilot_boat.cpp ../sea/sea_ig.cpp
    ../talk/environment_reports.cpp ../talk/reports.cpp ../talk/requests.cpp
    ../winter/cover.cpp ../winter/seasons.cpp ../winter/sprays.cpp
  PUBLIC dtc::scenario
  PRIVATE dtc::bullet dtc::core_sea dtc::sqlite fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
