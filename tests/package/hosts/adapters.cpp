// Calls each adapter that the test links, and names those that answered as they should.
#include <cstdio>
#include <fstream>

#include <dtc/dtc.hpp>

#ifdef WITH_ASSIMP
#include <dtc/assimp/mesh_terrain.hpp>
#endif
#ifdef WITH_BULLET
#include <btBulletDynamicsCommon.h>

#include <dtc/bullet/coupler.hpp>
#endif
#ifdef WITH_CTDB
#include <dtc/ctdb/store.hpp>
#endif
#ifdef WITH_DIS
#include <dtc/dis/geodesy.hpp>
#endif
#ifdef WITH_GDAL
#include <dtc/gdal/raster_terrain.hpp>
#endif
#ifdef WITH_NATS
#include <dtc/nats/link.hpp>
#endif
#ifdef WITH_OSG
#include <dtc/osg/attachment.hpp>
#include <osg/Group>
#endif
#ifdef WITH_PROXY
#include <dtc/proxy.hpp>
#include <dtc/proxy/server.hpp>
#endif
#ifdef WITH_SQLITE
#include <dtc/sqlite/store.hpp>
#endif
#ifdef WITH_UDP
#include <dtc/udp/link.hpp>
#endif

void call_adapters() {
  [[maybe_unused]] auto core = dtc::create_core();
  std::printf("adapters:");
#ifdef WITH_ASSIMP
  std::ofstream("field.obj") << "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n";
  const auto mesh = dtc::assimp::open_mesh_terrain("field.obj");
  if (mesh && mesh->triangles.size() == 1) std::printf(" assimp");
#endif
#ifdef WITH_BULLET
  btSphereShape ball(1);
  btRigidBody body(10, nullptr, &ball, {4, 4, 4});
  auto coupler = dtc::bullet::Coupler::create(*core);
  if (coupler && coupler->attach(body, dtc::Wheel{.radius = 1, .width = 1})) std::printf(" bullet");
#endif
#ifdef WITH_CTDB
  const auto posts =
      dtc::ctdb::build({{{0, 0}, {90, 90}}, {}, dtc::heights_from([](double x, double) { return x; })});
  double elevation = 0;
  if (posts && dtc::ctdb::attach(*posts, *core)) dtc_ctdb_elevation(posts->get(), {15, 0}, &elevation);
  if (elevation == 15) std::printf(" ctdb");
#endif
#ifdef WITH_DIS
  const auto geodesy = dtc::dis::Geodesy::create({.lonlat = dtc::Vec2{11, 50}});
  if (geodesy && geodesy->to_geocentric({})) std::printf(" dis");
#endif
#ifdef WITH_GDAL
  std::ofstream("field.asc") << "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 5\n1 2\n3 4\n";
  const auto raster = dtc::gdal::open_raster_terrain("field.asc");
  if (raster && raster->step.x == 5) std::printf(" gdal");
#endif
#ifdef WITH_NATS
  // With no server to try, it refuses before it connects.
  if (!dtc::nats::Link::open(*core, {}, {.servers = {}})) std::printf(" nats");
#endif
#ifdef WITH_OSG
  const osg::ref_ptr<osg::Group> terrain = new osg::Group;
  if (dtc::scene::Attachment::create(*core, *terrain, {.supply_base = false})) std::printf(" osg");
#endif
#ifdef WITH_PROXY
  if (auto server = dtc::proxy::Server::start({.address = "127.0.0.1:0"})) {
    auto remote = dtc::proxy::connect({}, {.address = server->address(), .deadline = 60});
    if (remote && remote->update(0.02)) std::printf(" proxy server");
  }
#endif
#ifdef WITH_SQLITE
  auto store = dtc::sqlite::Store::open("ground.db");
  if (store && store->attach(*core)) std::printf(" sqlite");
#endif
#ifdef WITH_UDP
  const auto link = dtc::udp::Link::open(dtc::udp::Unicast{.listen = "127.0.0.1:0", .serve = true});
  if (link && link->attach(*core)) std::printf(" udp");
#endif
  std::printf("\n");
}
