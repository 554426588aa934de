// A vehicle host with a core of its own. It keeps its ground in a store, and shares it with an IG.
#include <iostream>

#include <dtc/exceptions.hpp>
#include <dtc/sqlite/store.hpp>
#include <dtc/udp/link.hpp>

#include "drive.hpp"

using dtc::or_throw;

int main(int argc, char** argv) try {
  if (argc < 3 || argc > 4) throw std::runtime_error("usage: vehicle TERRAIN STORE [IG_ADDRESS]");
  const dtc::gdal::RasterTerrain terrain = or_throw(dtc::gdal::open_raster_terrain(argv[1]));
  dtc::Core core = or_throw(dtc::create_core(settings_for(terrain)));
  set_up(core, terrain);
  std::cout << "terrain " << terrain.name << '\n';
  if (argc == 4) or_throw(or_throw(dtc::udp::Link::open(dtc::udp::Unicast{.peers = {argv[3]}})).attach(core));

  dtc::sqlite::Store store = or_throw(dtc::sqlite::Store::open(argv[2]));
  or_throw(store.attach(core));
  or_throw(store.resume(core));
  drive(core);
  or_throw(core.save());
  or_throw(store.sync());
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
