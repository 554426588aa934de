#include <dtc/dis/socket.hpp>

#include "tests/adapters/dis/exercise.hpp"
#include "tests/support/process.hpp"

namespace dtc::test {
namespace {

// docs/dis.md shows this function.
Result<dis::Gateway> join(Core& core, const dis::SocketSettings& network, Vec2 lonlat) {
  const Result<dis::Socket> socket = dis::Socket::open(network);
  if (!socket) return socket.error();
  dis::GatewaySettings settings{.placement = {.lonlat = lonlat}, .carry_ground = true};
  settings.munitions.push_back({.name = "rocket", .types = {{2, 9, 222, dis::any, 7}}, .tnt = 6});
  return dis::Gateway::create(core, settings, socket->receive(), socket->send());
}

TEST_CASE("two cores and an outside simulator meet by multicast or broadcast on loopback") {
  dis::SocketSettings network;
  SUBCASE("multicast") {
    network.listen = "239.255.68.84:0";
  }
  SUBCASE("broadcast") {
    network = {.listen = "127.255.255.255:0", .broadcast = true};
  }
  const dis::Socket outsider = must(dis::Socket::open(network));
  network.listen = outsider.address();
  std::array cores{loam_core(), loam_core()};
  std::array gateways{must(join(cores[0], network, {})), must(join(cores[1], network, {}))};
  dis::Detonation rocket = shell({5, 5});
  rocket.type = {2, 9, 222, 2, 7};
  must(outsider.send()(must(dis::write_pdu({6, 1, 0, rocket})), {}));
  REQUIRE(eventually([&] {
    for (std::size_t i = 0; i < 2; ++i) {
      must(gateways[i].update(0.05));
      must(cores[i].update(0.05));
    }
    const bool idle = cores[0].statistics().pending_work + cores[1].statistics().pending_work == 0;
    return idle && change_at(cores[0], {5, 5}) < 0 && must(cores[0].digest()) == must(cores[1].digest());
  }));
  check_crater(cores[1], {{5, 5}, 6});
  CHECK(gateways[0].counts().craters + gateways[1].counts().craters == 1);
}

TEST_CASE("a socket sends to each address that it is given, and one with none only listens") {
  const std::array ears{must(dis::Socket::open({.listen = "0"})), must(dis::Socket::open({.listen = "0"}))};
  CHECK_FALSE(ears[0].send());
  const auto mouth =
      must(dis::Socket::open({.listen = "0", .send_to = {ears[0].address(), ears[1].address()}}));
  const std::vector<std::byte> large(14'064, std::byte{7});
  must(mouth.send()({}, {}));
  must(mouth.send()(large, {}));
  for (const dis::Socket& ear : ears) {
    std::vector<std::byte> heard;
    CHECK(eventually([&] { return ear.receive()(heard) && heard == large; }));
  }
  CHECK(mouth.counts().sent == 4);
  check_error(dis::Socket::open({.listen = ears[0].address()}), ErrorCode::invalid_argument, "in use");
}

TEST_CASE("addresses that make no sense are refused") {
  const auto refused = [](const dis::SocketSettings& settings, std::string_view words) {
    check_error(dis::Socket::open(settings), ErrorCode::invalid_argument, words);
  };
  for (const char* text : {"", "127.0.0.1", "127.0.0.1:65536", "127.0.0:1"})
    refused({.listen = text}, "no address");
  refused({.listen = "0", .send_to = {"0"}}, "port 0");
  refused({.listen = "0", .interface_address = "lo"}, "interface");
  refused({.listen = "0", .ttl = 256}, "ttl");
}

}  // namespace
}  // namespace dtc::test
