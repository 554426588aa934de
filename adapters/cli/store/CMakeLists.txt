target_sources(dtcsim PRIVATE bake.cpp keeper.cpp provenance.cpp replay.cpp supply.cpp)
target_link_libraries(dtcsim PRIVATE dtc::sqlite)
