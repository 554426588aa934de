dtc_test(core SOURCES errors_test.cpp frame_test.cpp placement_test.cpp LIBRARIES dtc::test_hosts)
target_compile_definitions(test_core PRIVATE DTC_DOCS="${PROJECT_SOURCE_DIR}/docs")

dtc_test(authority SOURCES authority_scene.cpp authority_test.cpp notes_test.cpp orders_test.cpp reports_test.cpp
  LIBRARIES dtc::test_hosts)

dtc_test(core_features SOURCES damage_test.cpp records_test.cpp LIBRARIES dtc::test_hosts)

if(TARGET hello)
  # Bekker's integral gives 78.8 mm and 1,056 N for its wheel.
  add_test(NAME hello COMMAND hello)
  set_tests_properties(hello PROPERTIES PASS_REGULAR_EXPRESSION "sinkage 7[7-9] mm, resistance 10[3-7]. N, rut 7[7-9] mm")
endif()

dtc_test(winter SOURCES authority_scene.cpp snow_contact_test.cpp snow_test.cpp LIBRARIES dtc::test_hosts)

dtc_test(core_sea SOURCES sea_driving_test.cpp sea_picture_test.cpp sea_spectrum_test.cpp sea_test.cpp shore_test.cpp
  LIBRARIES dtc::test_countryside dtc::core_sea)

dtc_test(limits SOURCES limits_test.cpp LIBRARIES dtc::dtc dtc::core_sea)

dtc_test(first_steps SOURCES advice_test.cpp own_axes_test.cpp LIBRARIES dtc::test_hosts)
