# NEEDS and SHOWS name libraries in dtc/cmake/dependencies.cmake. An adapter's public headers include what it SHOWS.
dtc_adapter(gdal "the adapter for rasters and soil maps" NEEDS gdal)
dtc_adapter(assimp "the adapter for meshes" NEEDS assimp)
dtc_adapter(sqlite "the store" NEEDS sqlite protobuf threads)
dtc_adapter(bullet "the adapter for Bullet" SHOWS bullet)
dtc_adapter(nats "the adapter for NATS" NEEDS nats threads)
dtc_adapter(osg "the adapter for OpenSceneGraph" SHOWS osg)
dtc_adapter(udp "the adapter for UDP" NEEDS sodium threads)

dtc_optional(dtcsim "the program dtcsim" NEEDS program ADAPTERS gdal assimp sqlite udp)
if(dtc_builds_dtcsim)
  add_subdirectory(scenario)
  add_subdirectory(cli)
endif()
