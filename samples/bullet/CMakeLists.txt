# The tests drive the same vehicles.
dtc_library(bullet_vehicles SOURCES dozer.cpp truck.cpp world.cpp PUBLIC dtc::bullet dtc::dtc)

add_executable(bullet_sample main.cpp)
dtc_configure(bullet_sample)
target_link_libraries(bullet_sample PRIVATE dtc::bullet_vehicles)

add_executable(bullet_height_field height_field.cpp)
dtc_configure(bullet_height_field)
target_link_libraries(bullet_height_field PRIVATE dtc::bullet_vehicles)
