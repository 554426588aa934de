dtc_test(viewer_http SOURCES guards_test.cpp outbox_test.cpp LIBRARIES dtc::viewer_http)

# These run dtcsim view, and call it as a page would.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
set(environment DTCSIM=$<TARGET_FILE:dtcsim>)
if(TARGET dtc::nats AND NATS_SERVER)
  list(APPEND environment NATS_SERVER=${NATS_SERVER})
endif()
foreach(name requests tabs saving stealth winter weather sea)
  dtc_add_test(viewer_${name} ${Python3_EXECUTABLE} -B -m unittest -v test_${name}
    FOLDER ${CMAKE_CURRENT_SOURCE_DIR} ENVIRONMENT ${environment})
endforeach()

# These use the page in Chromium. They take longest of all, and so start first.
dtc_add_test(viewer_browser ${DTC_NPM} test --silent --no-update-notifier
  FOLDER ${PROJECT_SOURCE_DIR}/adapters/viewer ENVIRONMENT ${environment})
set_tests_properties(viewer_browser PROPERTIES COST 300)
