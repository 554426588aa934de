dtc_test(viewer_http SOURCES guards_test.cpp outbox_test.cpp LIBRARIES dtc::viewer_http)

# These run dtcsim view, and call it as a page would.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
set(environment DTCSIM=$<TARGET_FILE:dtcsim>)
if(TARGET dtc::nats AND NATS_SERVER)
  list(APPEND environment NATS_SERVER=${NATS_SERVER})
endif()
foreach(name requests tabs saving stealth winter weather sea)
  add_test(NAME viewer_${name} COMMAND ${Python3_EXECUTABLE} -B -m unittest -v test_${name}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(viewer_${name} PROPERTIES TIMEOUT 900 ENVIRONMENT "${environment}")
endforeach()

# These use the page in Chromium. With no graphics card, that takes two processors.
add_test(NAME viewer_browser COMMAND ${DTC_NPM} test --silent --no-update-notifier
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/adapters/viewer)
set_tests_properties(viewer_browser PROPERTIES TIMEOUT 1200 PROCESSORS 2 ENVIRONMENT "${environment}")
