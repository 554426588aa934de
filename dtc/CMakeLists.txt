add_library(dtc_dtc INTERFACE)
add_library(dtc::dtc ALIAS dtc_dtc)
target_include_directories(dtc_dtc INTERFACE include)
target_link_libraries(dtc_dtc INTERFACE dtc::types dtc::base)
