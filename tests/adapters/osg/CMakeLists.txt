# The tests draw the sample's meadow.
if(NOT TARGET dtc::osg_stage)
  return()
endif()

dtc_test(osg SOURCES frames_test.cpp geometry_test.cpp graph_test.cpp scenes.cpp LIBRARIES dtc::osg_stage)

# The suite `frames` skips itself unless asked for. It draws on an X server of its own, which listens to no network.
find_program(XVFB_RUN xvfb-run)
if(NOT XVFB_RUN)
  message(WARNING "There is no xvfb-run, so OpenSceneGraph's frames are not tested")
  return()
endif()
# A server that resets between two contexts refuses the second.
set(under_xvfb ${XVFB_RUN} -a -s "-screen 0 640x480x24 -noreset")
dtc_add_test(osg_frames ${under_xvfb} $<TARGET_FILE:test_osg> --test-suite=frames --no-skip)
dtc_add_test(osg_sample ${under_xvfb} $<TARGET_FILE:osg_sample> --png osg_sample.png)
set_tests_properties(osg_sample PROPERTIES PASS_REGULAR_EXPRESSION "[1-9][0-9][0-9][0-9]+ triangles added")
# Two servers that start at once may pick one display. Mesa keeps memory until the process ends.
set_tests_properties(osg_frames osg_sample PROPERTIES RESOURCE_LOCK xvfb
  ENVIRONMENT_MODIFICATION ASAN_OPTIONS=path_list_append:detect_leaks=0)
