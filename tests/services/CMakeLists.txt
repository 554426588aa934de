dtc_test(base SOURCES base/base_test.cpp base/index_map_test.cpp base/text_test.cpp LIBRARIES dtc::base rapidcheck)
dtc_test(ground SOURCES ground/column_test.cpp ground/query_test.cpp ground/tile_code_test.cpp
  ground/packing_test.cpp ground/spill_test.cpp ../support/allocations.cpp
  LIBRARIES dtc::test_hosts rapidcheck)
dtc_test(modification SOURCES modification/crater_test.cpp modification/crowd_test.cpp modification/digging_test.cpp
  modification/pad_test.cpp modification/real_time_test.cpp modification/robustness_test.cpp
  modification/wheel_test.cpp ../support/allocations.cpp
  LIBRARIES dtc::test_hosts)
dtc_test(distribution SOURCES distribution/archive_test.cpp distribution/distribution_test.cpp
  distribution/pace_test.cpp distribution/repair_test.cpp distribution/traffic_test.cpp
  LIBRARIES dtc::test_hosts dtc::distribution dtc::proto)
dtc_test(visualization SOURCES visualization/budget_test.cpp visualization/checker_test.cpp
  visualization/database_test.cpp visualization/fault_test.cpp visualization/incremental_test.cpp
  visualization/backlog_test.cpp visualization/exercise_test.cpp visualization/horizon_test.cpp
  visualization/mailbox_test.cpp visualization/normal_test.cpp visualization/paging_test.cpp
  visualization/property_test.cpp visualization/shown_cells_test.cpp visualization/thread_test.cpp
  ../support/allocations.cpp
  LIBRARIES dtc::test_hosts)
dtc_test(view_forms SOURCES visualization/cell_mesh_test.cpp visualization/height_view_test.cpp
  LIBRARIES dtc::test_hosts)
dtc_test(snow_rules SOURCES snow/caps_test.cpp snow/features_test.cpp snow/ice_test.cpp snow/pack_test.cpp
  snow/rules_test.cpp snow/terrain_test.cpp
  LIBRARIES dtc::snow)
dtc_test(snow_views
  SOURCES visualization/on_snow_test.cpp visualization/snow_mesh_test.cpp visualization/snowscape.cpp
  LIBRARIES dtc::test_hosts)
dtc_test(metar SOURCES environment/metar_test.cpp LIBRARIES dtc::environment)
dtc_test(waves SOURCES sea/shoal_test.cpp sea/surface_test.cpp LIBRARIES dtc::sea)
dtc_test(buoy SOURCES sea/buoy_test.cpp LIBRARIES dtc::sea)
dtc_test(link SOURCES link/link_test.cpp LIBRARIES dtc::distribution)
dtc_test(sky SOURCES environment/cloud_test.cpp environment/haze_test.cpp environment/sky_test.cpp
  LIBRARIES dtc::environment)
dtc_test(sky_models SOURCES environment/sky_models_test.cpp LIBRARIES dtc::core_environment dtc::test_hosts)
dtc_test(boats SOURCES sea/hull_test.cpp sea/ripple_test.cpp sea/wake_test.cpp LIBRARIES dtc::test_hosts dtc::core_sea)
dtc_test(features SOURCES ground/feature_test.cpp LIBRARIES dtc::ground)
dtc_test(mobility
  SOURCES mobility/damage_test.cpp mobility/going_test.cpp mobility/host_test.cpp mobility/route_test.cpp mobility/sight_test.cpp
  LIBRARIES dtc::test_countryside)
dtc_test(mobility_winter SOURCES mobility/ice_test.cpp mobility/snow_test.cpp mobility/trail_test.cpp
  LIBRARIES dtc::test_countryside)
# Its brute-force check takes 16 million steps.
set_property(SOURCE mobility/sight_test.cpp PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)
dtc_test(environment
  SOURCES environment/agent_test.cpp environment/coupling_test.cpp environment/database_test.cpp
          environment/manager_test.cpp environment/record_test.cpp environment/smoke_test.cpp
          environment/sunshine_test.cpp environment/unsteady_test.cpp
  LIBRARIES dtc::test_hosts dtc::core_environment)
