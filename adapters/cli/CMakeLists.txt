add_executable(dtcsim
  changes.cpp inputs.cpp main.cpp observation.cpp output_folder.cpp probe.cpp progress.cpp reports.cpp run.cpp
  text_outputs.cpp
  picture/air_shadows.cpp
  picture/camera.cpp picture/ground_model.cpp picture/illumination.cpp picture/lighting.cpp picture/markings.cpp
  picture/materials.cpp picture/outlook.cpp picture/overlay.cpp picture/picture.cpp picture/render.cpp
  picture/scenery_model.cpp picture/sea_layer.cpp picture/sea_model.cpp picture/shadows.cpp picture/snow_look.cpp
  picture/snow_model.cpp picture/sprites.cpp picture/structure_model.cpp picture/tree_model.cpp picture/weathering.cpp)
dtc_configure(dtcsim)
target_link_libraries(dtcsim PRIVATE dtc::scenario CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
set_property(SOURCE main.cpp PROPERTY COMPILE_DEFINITIONS DTC_VERSION="${PROJECT_VERSION}")
# These two run once and are slow to optimise.
set_property(SOURCE main.cpp reports.cpp PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
add_subdirectory(live)
add_subdirectory(rig)
add_subdirectory(store)
if(TARGET dtc::server)
  target_sources(dtcsim PRIVATE serve/remote.cpp serve/serve.cpp)
  target_link_libraries(dtcsim PRIVATE dtc::proxy dtc::server)
else()
  target_sources(dtcsim PRIVATE serve/without_grpc.cpp)
endif()
if(TARGET dtc::viewer)
  target_sources(dtcsim PRIVATE view/view.cpp)
  target_link_libraries(dtcsim PRIVATE dtc::viewer dtc::viewer_http)
else()
  target_sources(dtcsim PRIVATE view/without_viewer.cpp)
endif()
