dtc_library(visualization
  SOURCES assessor.cpp backlog.cpp cell_meshes.cpp change_field.cpp delta_builder.cpp gauge.cpp height_sampler.cpp
    height_view.cpp held_cell.cpp horizon.cpp mailbox.cpp mender.cpp mesh.cpp mesh_view.cpp on_snow.cpp paging.cpp parent.cpp
    parent_store.cpp planner.cpp refiner.cpp scan.cpp seams.cpp shading.cpp shedder.cpp shown_cells.cpp simple_mesher.cpp
    smooth_lattice.cpp snow_view.cpp supply_log.cpp survey.cpp view.cpp visualization.cpp
  PUBLIC dtc::ground PRIVATE Boost::headers)

if(DTC_WITH_CGAL)
  add_subdirectory(cgal)
endif()
