find_package(SQLite3 REQUIRED)

dtc_test(sqlite
  SOURCES bad_file_test.cpp bake_test.cpp crash_test.cpp replay_test.cpp spill_test.cpp store_test.cpp stores.cpp
    version_test.cpp
  LIBRARIES dtc::sqlite dtc::dtc SQLite::SQLite3)
set_source_files_properties(version_test.cpp PROPERTIES
  COMPILE_DEFINITIONS VERSION_1_SQL="${CMAKE_CURRENT_SOURCE_DIR}/version_1.sql")
dtc_c_adapter_test(sqlite SOURCES c_test.cpp)
