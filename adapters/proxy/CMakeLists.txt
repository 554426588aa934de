set(generated ${PROJECT_BINARY_DIR}/generated)
set(stubs ${generated}/proto/proxy.pb.cc ${generated}/proto/proxy.grpc.pb.cc)
add_custom_command(
  OUTPUT ${stubs} ${generated}/proto/proxy.pb.h ${generated}/proto/proxy.grpc.pb.h
  COMMAND protobuf::protoc --proto_path=${PROJECT_SOURCE_DIR} --cpp_out=${generated} --grpc_out=${generated}
          --plugin=protoc-gen-grpc=${DTC_GRPC_PLUGIN} proto/proxy.proto
  DEPENDS ${PROJECT_SOURCE_DIR}/proto/proxy.proto)
# Each end has its own, since no shared library exports generated code.
foreach(end proxy server)
  add_library(dtc_${end}_stubs STATIC ${stubs})
  target_link_libraries(dtc_${end}_stubs PUBLIC dtc::proto PkgConfig::dtc_grpc)
endforeach()
add_dependencies(dtc_server_stubs dtc_proxy_stubs)

# What the two ends share.
dtc_library(proxy_wire
  SOURCES codec.cpp endpoint.cpp messages.cpp news.cpp
  PUBLIC dtc::local dtc::modification dtc::distribution)

add_subdirectory(client)
add_subdirectory(server)
