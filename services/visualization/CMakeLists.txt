dtc_library(visualization
  SOURCES change_field.cpp delta_builder.cpp mailbox.cpp mesh_view.cpp parent.cpp parent_store.cpp refiner.cpp scan.cpp
          simple_mesher.cpp view.cpp visualization.cpp
  PUBLIC dtc::ground)

if(DTC_WITH_CGAL)
  add_subdirectory(cgal)
endif()
