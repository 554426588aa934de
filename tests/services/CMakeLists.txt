dtc_test(base SOURCES base/base_test.cpp LIBRARIES dtc::base rapidcheck)
dtc_test(ground SOURCES ground/column_test.cpp ground/query_test.cpp LIBRARIES dtc::test_hosts rapidcheck)
dtc_test(modification SOURCES modification/crater_test.cpp modification/digging_test.cpp
  modification/pad_test.cpp modification/real_time_test.cpp modification/robustness_test.cpp
  modification/wheel_test.cpp ../support/allocations.cpp
  LIBRARIES dtc::test_hosts)
dtc_test(distribution SOURCES distribution/distribution_test.cpp
  LIBRARIES dtc::test_hosts dtc::distribution dtc::proto)
if(DTC_WITH_CGAL)
  dtc_test(visualization SOURCES visualization/mailbox_test.cpp visualization/mesh_test.cpp
    LIBRARIES dtc::test_hosts dtc::cgal_mesher)
endif()
dtc_test(view_forms SOURCES visualization/cell_mesh_test.cpp visualization/height_view_test.cpp
  LIBRARIES dtc::test_hosts)
