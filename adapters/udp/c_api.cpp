#include <dtc/udp.h>

#include <dtc/udp/link.hpp>

#include "capi/adapters.hpp"

namespace dtc::capi {

DTC_ALIKE(udp::Key, dtc_udp_key);
DTC_TWINS(udp::Multicast, dtc_udp_multicast_settings, group, interface_address, ttl);

/// Pairs all but the peers.
template <>
struct Twin<udp::Unicast> {
  using C = dtc_udp_unicast_settings;
  static void each(auto& own, auto& c, const auto& pair) {
    [[maybe_unused]] auto& [listen, peers, serve, relay, max_clients, client_expiry] = own;
    DTC_RESCAN(DTC_PAIR_FIELD(listen, serve, relay, max_clients, client_expiry))
  }
};

}  // namespace dtc::capi

using namespace dtc;
using namespace dtc::capi;

struct dtc_udp_link {  // NOLINT(readability-identifier-naming)
  udp::Link link;
  Send send = link.send();
  Receive receive = link.receive();
  std::string address = link.address();
};

namespace {

std::optional<udp::Key> optional_key(const dtc_udp_key* key) {
  return key ? std::optional(to_own<udp::Key>(*key)) : std::nullopt;
}

}  // namespace

dtc_status dtc_udp_default_unicast_settings(dtc_udp_unicast_settings* settings, size_t size) {
  return give_defaults<udp::Unicast>(settings, size, "settings");
}

dtc_status dtc_udp_default_multicast_settings(dtc_udp_multicast_settings* settings, size_t size) {
  return give_defaults<udp::Multicast>(settings, size, "settings");
}

dtc_status dtc_udp_read_key(const char* path, dtc_udp_key* key) {
  return capi::guarded([&] { return deliver(udp::read_key(not_null(path, "path")), not_null(key, "key")); });
}

dtc_status dtc_udp_open_unicast(const dtc_udp_unicast_settings* settings, const dtc_udp_key* key,
                                dtc_udp_link** link) {
  return make_handle(link, "link", [&] {
    const dtc_udp_unicast_settings c = read_sized(settings, defaults<udp::Unicast>(), "settings");
    auto own = to_own<udp::Unicast>(c);
    own.peers = read_texts(c.peers, c.peer_count, "peers");
    return udp::Link::open(own, optional_key(key));
  });
}

dtc_status dtc_udp_open_multicast(const dtc_udp_multicast_settings* settings, const dtc_udp_key* key,
                                  dtc_udp_link** link) {
  return make_handle(link, "link", [&] {
    return udp::Link::open(capi::read<udp::Multicast>(settings, "settings"), optional_key(key));
  });
}

void dtc_udp_destroy(dtc_udp_link* link) {
  delete link;
}

dtc_status dtc_udp_attach(dtc_udp_link* link, dtc_core* core) {
  return with_core(core, [&](Core& own) { return not_null(link, "link")->link.attach(own); });
}

dtc_status dtc_udp_send(void* link, const void* message, size_t size, const dtc_address* address) {
  return capi::guarded(
      [&] { return relay(context_of<dtc_udp_link>(link, "link").send, message, size, address); });
}

dtc_status dtc_udp_receive(void* link, dtc_byte_list* message) {
  return capi::guarded([&] { return relay(context_of<dtc_udp_link>(link, "link").receive, message); });
}

dtc_status dtc_udp_get_address(const dtc_udp_link* link, const char** address) {
  return capi::guarded([&] { *not_null(address, "address") = not_null(link, "link")->address.c_str(); });
}

dtc_status dtc_udp_get_counts(const dtc_udp_link* link, dtc_udp_counts* counts, size_t size) {
  return capi::guarded([&] {
    const auto [sent, unsent, received, wrong_key, bad_size, strangers, clients, receive_buffer, last_fault] =
        not_null(link, "link")->link.counts();
    dtc_udp_counts c{sizeof c, sent,      unsent,  received,      wrong_key,
                     bad_size, strangers, clients, receive_buffer};
    copy_cut(last_fault, c.last_fault);
    Room(counts, size, "counts").fill(c);
  });
}
