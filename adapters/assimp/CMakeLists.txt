dtc_library(assimp
  SOURCES c_api.cpp closing_files.cpp glb_writer.cpp gltf_numbers.cpp import.cpp mesh_terrain.cpp obj_text.cpp
          ply_data.cpp recentred.cpp
  PUBLIC dtc::types dtc::base dtc::capi
  PRIVATE assimp::assimp)
