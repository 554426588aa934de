dtc_library(sqlite
  SOURCES
    autosave.cpp bake.cpp baked_codec.cpp baked_supply.cpp c_api.cpp database.cpp entries.cpp format.cpp replay.cpp
    store.cpp store_file.cpp writer_lock.cpp
  PUBLIC dtc::facade dtc::capi
  PRIVATE Boost::headers protobuf::libprotobuf-lite SQLite::SQLite3 Threads::Threads)
