find_package(tomlplusplus REQUIRED)

dtc_library(scenario
  SOURCES
    charge.cpp chassis.cpp document.cpp exercise.cpp memory_ig.cpp read_actors.cpp read_ground.cpp
    read_scenario.cpp route.cpp terrain.cpp text_file.cpp valley.cpp vehicle_model.cpp wheeled_vehicle.cpp
  PUBLIC dtc::dtc dtc::base dtc::gdal dtc::assimp
  PRIVATE Boost::headers fmt::fmt tomlplusplus::tomlplusplus)
