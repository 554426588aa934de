dtc_library(osg
  SOURCES arrays.cpp attachment.cpp batch.cpp branch.cpp level.cpp mesh.cpp patch.cpp soil_looks.cpp stand_in.cpp tree.cpp
  PUBLIC dtc::facade ${OSG_LIBRARIES} ${OPENTHREADS_LIBRARIES})
target_include_directories(dtc_osg SYSTEM PUBLIC ${OPENSCENEGRAPH_INCLUDE_DIRS})
