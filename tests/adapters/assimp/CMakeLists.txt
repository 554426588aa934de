find_package(assimp REQUIRED)

dtc_test(assimp SOURCES gltf_test.cpp obj_test.cpp ply_test.cpp LIBRARIES dtc::assimp assimp::assimp)
dtc_c_adapter_test(assimp SOURCES c_test.cpp)
