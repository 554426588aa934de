dtc_test(scenario
  SOURCES exercise_test.cpp memory_ig_test.cpp read_scenario_test.cpp route_test.cpp
  LIBRARIES dtc::scenario)
