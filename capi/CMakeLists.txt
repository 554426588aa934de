# All of the headers here but the creation of a core, so that the proxy's client can link it without a mesher.
dtc_library(capi
  SOURCES connection.cpp core.cpp defaults.cpp environment.cpp environment_agents.cpp environment_messages.cpp
          environment_models.cpp errors.cpp feature_twins.cpp features.cpp ground.cpp link.cpp mesher.cpp metar.cpp
          mobility.cpp modification.cpp movers.cpp network.cpp queries.cpp relays.cpp sea.cpp sea_queries.cpp
          sea_vessels.cpp settings.cpp snow.cpp standard_axes.cpp storage.cpp
          terrain.cpp view_commands.cpp views.cpp weather.cpp
  PUBLIC dtc::local dtc::core_environment dtc::core_mobility dtc::core_sea
  PRIVATE dtc::distribution)

target_sources(dtc_dtc PRIVATE create.cpp)
target_link_libraries(dtc_dtc PUBLIC dtc::capi)
