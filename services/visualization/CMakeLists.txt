dtc_library(visualization
  SOURCES change_field.cpp delta_builder.cpp mailbox.cpp mesh_view.cpp parent.cpp parent_store.cpp refiner.cpp scan.cpp
          simple_mesher.cpp view.cpp visualization.cpp
  PUBLIC dtc::ground)
# The forms other than deltas.
target_sources(dtc_visualization PRIVATE cell_meshes.cpp height_sampler.cpp height_view.cpp held_cell.cpp)

if(DTC_WITH_CGAL)
  add_subdirectory(cgal)
endif()
