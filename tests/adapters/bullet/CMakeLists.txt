# The tests drive the sample's vehicles.
if(NOT TARGET dtc::bullet_vehicles)
  return()
endif()

dtc_test(bullet SOURCES block_test.cpp coupler_test.cpp dozer_test.cpp height_field_test.cpp truck_test.cpp
  LIBRARIES dtc::bullet_vehicles)

add_test(NAME bullet_sample COMMAND bullet_sample)
set_tests_properties(bullet_sample PROPERTIES PASS_REGULAR_EXPRESSION
  "truck drives [^\n]* (2\\.9|3\\.0). m/s.*truck brakes [^\n]* 0\\.00 m/s.*dozer pushes [^\n]*pile +[1-9][0-9][0-9]+ kg.*dozer digs in [^\n]* 0\\.0. m/s")

add_test(NAME bullet_height_field COMMAND bullet_height_field)
set_tests_properties(bullet_height_field PROPERTIES PASS_REGULAR_EXPRESSION
  "before the ball is asleep at  0\\.30 m.*after +the ball is asleep at -")
