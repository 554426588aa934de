find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
add_test(NAME doc_snippets COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/snippets.py ${PROJECT_SOURCE_DIR})

dtc_test(doc_snow SOURCES snow_test.cpp LIBRARIES dtc::dtc)
