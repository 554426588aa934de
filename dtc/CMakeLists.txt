# The handle, which links no service, so that a remote backend can stand in for the local one.
dtc_library(facade
  SOURCES facade/adviser.cpp facade/axes.cpp facade/axes_backend.cpp facade/backend.cpp facade/conversion.cpp
          facade/core.cpp facade/followers.cpp facade/host_commands.cpp facade/snow_texture.cpp
  PUBLIC dtc::types dtc::base)

# The backend that owns the frame. It is given its default mesher, and so links no CGAL.
dtc_library(local
  SOURCES local/authority.cpp local/bulletins.cpp local/change_signal.cpp local/client.cpp local/feature_book.cpp
          local/feature_records.cpp local/local_backend.cpp local/notes.cpp local/referee.cpp local/role.cpp
          local/snow_book.cpp local/tide_gauge.cpp local/tool_path.cpp local/wrecker.cpp
  PUBLIC dtc::facade dtc::ground dtc::snow
  PRIVATE dtc::condition_map dtc::modification dtc::visualization dtc::distribution dtc::proto Boost::headers)

dtc_library(dtc SOURCES local/create.cpp PUBLIC dtc::local)
if(DTC_WITH_CGAL)
  target_link_libraries(dtc_dtc PRIVATE dtc::cgal_mesher)
  target_compile_definitions(dtc_dtc PRIVATE DTC_WITH_CGAL)
endif()

# Connects mobility to a core of any backend.
dtc_library(core_mobility SOURCES mobility/connect.cpp PUBLIC dtc::facade dtc::mobility)

# Likewise the environment.
dtc_library(core_environment SOURCES environment/connect.cpp PUBLIC dtc::core_mobility dtc::environment)

# The sea's handle joins its service to a core, an environment and the types of the hulls' commands.
dtc_library(core_sea SOURCES sea/sea.cpp sea/seabed.cpp sea/shipping.cpp sea/state.cpp PUBLIC dtc::core_environment dtc::sea)
