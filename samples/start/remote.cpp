// The vehicle host again, with its core on a server.
#include <iostream>

#include <dtc/exceptions.hpp>
#include <dtc/proxy.hpp>

#include "drive.hpp"

using dtc::or_throw;

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: remote TERRAIN SERVER_ADDRESS");
  const dtc::gdal::RasterTerrain terrain = or_throw(dtc::gdal::open_raster_terrain(argv[1]));
  dtc::Core core = or_throw(dtc::proxy::connect(settings_for(terrain), {.address = argv[2]}));
  set_up(core, terrain);
  drive(core);
  or_throw(core.save());
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
