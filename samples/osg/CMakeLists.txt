find_package(OpenSceneGraph 3.6 QUIET COMPONENTS osgDB osgGA osgUtil osgViewer)
if(NOT OPENSCENEGRAPH_FOUND)
  return()
endif()

# The tests draw the same meadow in the same way.
dtc_library(osg_stage SOURCES meadow.cpp picture.cpp PUBLIC dtc::osg dtc::dtc ${OPENSCENEGRAPH_LIBRARIES})

add_executable(osg_sample main.cpp)
dtc_configure(osg_sample)
target_link_libraries(osg_sample PRIVATE dtc::osg_stage)
