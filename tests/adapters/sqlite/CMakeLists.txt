find_package(SQLite3 REQUIRED)

dtc_test(sqlite
  SOURCES bad_file_test.cpp bake_test.cpp crash_test.cpp replay_test.cpp spill_test.cpp store_test.cpp stores.cpp
  LIBRARIES dtc::sqlite dtc::dtc SQLite::SQLite3)
dtc_c_adapter_test(sqlite SOURCES c_test.cpp)
