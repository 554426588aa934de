set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
add_custom_command(
  OUTPUT ${generated}/proto/wire.pb.cc ${generated}/proto/wire.pb.h
  COMMAND protobuf::protoc --proto_path=${PROJECT_SOURCE_DIR} --cpp_out=${generated} proto/wire.proto
  DEPENDS wire.proto)

add_library(dtc_proto STATIC ${generated}/proto/wire.pb.cc)
add_library(dtc::proto ALIAS dtc_proto)
target_compile_features(dtc_proto PUBLIC cxx_std_20)
target_include_directories(dtc_proto SYSTEM PUBLIC $<BUILD_INTERFACE:${generated}>)
target_link_libraries(dtc_proto PUBLIC protobuf::libprotobuf-lite)
