#include <dtc/udp.h>

#include "tests/capi/misuse.hpp"
#include "tests/support/process.hpp"

namespace dtc::test {
namespace {

struct CLink : Owned<dtc_udp_link, dtc_udp_destroy> {
  /// Without a server's address, it is the server.
  explicit CLink(const char* server = nullptr, const dtc_udp_key* key = nullptr) {
    dtc_udp_unicast_settings settings = by(dtc_udp_default_unicast_settings);
    settings.serve = server == nullptr;
    settings.peers = &server;
    settings.peer_count = server ? 1 : 0;
    ok(dtc_udp_open_unicast(&settings, key, &handle));
    ok(dtc_udp_get_address(handle, &address));
  }

  dtc_udp_counts counts() const {
    dtc_udp_counts counts;
    ok(dtc_udp_get_counts(handle, &counts, sizeof counts));
    return counts;
  }

  const char* address = nullptr;
};

struct Bench {
  std::vector<Call> calls() {
    dtc_udp_multicast_settings multicast = by(dtc_udp_default_multicast_settings);
    multicast.group = group.c_str();
    dtc_udp_unicast_settings unicast = by(dtc_udp_default_unicast_settings);
    unicast.serve = 1;
    void* const context = link.handle;
    return {
        DEFAULTS(dtc_udp_default_unicast_settings),
        DEFAULTS(dtc_udp_default_multicast_settings),
        CALL(dtc_udp_read_key, key.c_str(), Out{}),
        CALL(dtc_udp_open_unicast, unicast, nullptr, &made.handle),
        CALL(dtc_udp_open_multicast, multicast, nullptr, &made.handle),
        CALL(dtc_udp_attach, link.handle, static_cast<dtc_core*>(core)),
        CALL(dtc_udp_send, context, "word", Count{4}, dtc_address{sizeof(dtc_address)}),
        CALL(dtc_udp_receive, context, reinterpret_cast<dtc_byte_list*>(&bytes)),
        CALL(dtc_udp_get_address, link.handle, Out{}),
        CALL(dtc_udp_get_counts, link.handle, Out{}, Size{sizeof(dtc_udp_counts)}),
    };
  }

  static std::string free_port() {
    const std::string address = CLink().address;
    return address.substr(address.find(':'));
  }

  TemporaryFolder folder;
  std::string key = folder.write("key", std::string(64, 'a'));
  CLink link;
  std::string group = "239.255.68.85" + free_port();
  Owned<dtc_udp_link, dtc_udp_destroy> made;
  CCore core;
  std::vector<std::byte> bytes;
};

TEST_CASE("each function of udp.h takes a sound call, and refuses a spoilt argument by name") {
  check_misuse<Bench>(C_HEADER);
}

TEST_CASE("in C, a crater reaches the server that has its key, and a stranger's is counted") {
  const TemporaryFolder folder;
  dtc_udp_key key;
  ok(dtc_udp_read_key(folder.write("key", "01" + std::string(60, '0') + "fe\n").c_str(), &key));
  CHECK(std::pair<int, int>(key.bytes[0], key.bytes[31]) == std::pair(1, 254));
  const CLink server(nullptr, &key);
  const CLink client(server.address, &key);
  const CLink stranger(server.address);
  const CCore served;
  const CCore gunner;
  const CCore outsider;
  ok(dtc_udp_attach(server, served));
  ok(dtc_udp_attach(stranger, outsider));
  ok(dtc_set_send(gunner, dtc_udp_send, client.handle));
  ok(dtc_set_receive(gunner, dtc_udp_receive, client.handle));

  gunner.make_crater({0, 0});
  outsider.make_crater({30, 0});
  CHECK(eventually([&] {
    for (const CCore* core : {&served, &gunner, &outsider}) ok(dtc_update(*core, 0.05));
    return served.digest() == gunner.digest() && server.counts().wrong_key > 0 &&
           client.counts().received > 0;
  }));
  CHECK(served.height({0, 0}) < -0.1);
  CHECK(served.height({30, 0}) == 0);
  CHECK(server.counts().clients == 1);
}

}  // namespace
}  // namespace dtc::test
