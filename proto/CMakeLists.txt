set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
set(sources)
foreach(name environment feature notes patch sea stirring wire)
  add_custom_command(
    OUTPUT ${generated}/proto/${name}.pb.cc ${generated}/proto/${name}.pb.h
    COMMAND protobuf::protoc --proto_path=${PROJECT_SOURCE_DIR} --cpp_out=${generated} proto/${name}.proto
    DEPENDS ${name}.proto)
  list(APPEND sources ${generated}/proto/${name}.pb.cc)
endforeach()

add_library(dtc_proto STATIC ${sources})
add_library(dtc::proto ALIAS dtc_proto)
target_compile_features(dtc_proto PUBLIC cxx_std_20)
target_include_directories(dtc_proto SYSTEM PUBLIC $<BUILD_INTERFACE:${generated}>)
target_link_libraries(dtc_proto PUBLIC protobuf::libprotobuf-lite)
