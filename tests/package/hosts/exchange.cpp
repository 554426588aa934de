#include <dtc/dtc.hpp>

#ifdef WITH_PROXY
#include <dtc/proxy.hpp>
#include <dtc/proxy/server.hpp>
#endif

/// Whether one core's crater reaches another, which takes both writing and parsing our messages.
extern "C" bool exchange() {
#ifdef WITH_PROXY
  auto server = dtc::proxy::Server::start({.address = "127.0.0.1:0"});
  if (!server) return false;
  auto remote = dtc::proxy::connect({}, {.address = server->address(), .deadline = 60});
  if (!remote || !remote->update(0.02)) return false;
#endif
  auto near = dtc::create_core();
  auto far = dtc::create_core();
  if (!near || !far) return false;
  const dtc::Send send(
      [&](std::span<const std::byte> message, const dtc::Address& /*to*/) { return far->receive(message); });
  if (!near->set_command(send) || !near->detonate({.at = {0, 0}, .tnt = 5})) return false;
  for (int frame = 0; frame < 100; ++frame) {
    if (!near->update(0.02) || !near->flush() || !far->update(0.02)) return false;
  }
  const auto height = far->height({0, 0});
  return height && *height < -0.1 && *near->digest() == *far->digest();
}
