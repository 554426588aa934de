dtc_test(scenario
  SOURCES
    budgets_test.cpp engineering_test.cpp exercise_test.cpp features_test.cpp memory_ig_test.cpp network_test.cpp
    read_actors_test.cpp read_scenario_test.cpp route_test.cpp vehicle_test.cpp
  LIBRARIES dtc::scenario)
dtc_test(scenario_snow SOURCES read_snow_test.cpp real_snow_test.cpp snow_test.cpp LIBRARIES dtc::scenario)
dtc_test(scenario_weather SOURCES weather_test.cpp LIBRARIES dtc::scenario)
dtc_test(scenario_sea SOURCES sea_test.cpp LIBRARIES dtc::scenario)
