dtc_library(scenario
  SOURCES attitude.cpp boat.cpp carriage.cpp cast.cpp charge.cpp chassis.cpp coast.cpp csv.cpp digging_arm.cpp
    document.cpp dozer_blade.cpp driver.cpp environment.cpp exercise.cpp feature_crews.cpp feature_places.cpp
    measurements.cpp memory_ig.cpp mounted_implement.cpp network.cpp order.cpp outsiders.cpp person.cpp rammer.cpp
    read_dis.cpp read_drives.cpp read_environment.cpp read_explosions.cpp read_features.cpp read_firings.cpp
    read_ground.cpp read_models.cpp read_network.cpp read_orders.cpp read_questions.cpp read_scenario.cpp read_sea.cpp
    read_snow.cpp read_weather.cpp route.cpp scouts.cpp sea.cpp sea_plan.cpp snow_changes.cpp snow_surface.cpp
    terrain.cpp terrain_features.cpp text_file.cpp tracked_vehicle.cpp units.cpp valley.cpp vehicle_model.cpp
    weather_changes.cpp weather_series.cpp wheeled_vehicle.cpp
  PUBLIC dtc::dtc dtc::base dtc::core_mobility dtc::core_environment dtc::core_sea dtc::gdal dtc::assimp dtc::dis
  PRIVATE Boost::headers Eigen3::Eigen fmt::fmt tomlplusplus::tomlplusplus)
