dtc_library(osg
  SOURCES arrays.cpp attachment.cpp batch.cpp branch.cpp level.cpp mesh.cpp patch.cpp soil_looks.cpp stand_in.cpp tree.cpp
  PUBLIC dtc::facade dtc_outside::osg)
