// The simulated network.

#include "capi/relays.hpp"

using namespace dtc;
using namespace dtc::capi;

// NOLINTBEGIN(readability-identifier-naming)
struct dtc_simulated_link {
  SimulatedLink link;
};

struct dtc_simulated_link_end {
  SimulatedLink::End end;
  Send send = end.send();
  Receive receive = end.receive();
};
// NOLINTEND(readability-identifier-naming)

dtc_status dtc_create_simulated_link(const dtc_simulated_link_settings* settings, dtc_simulated_link** link) {
  return guarded([&] {
    dtc_simulated_link*& handle = cleared(link, "link");
    const Result<SimulatedLink> made =
        SimulatedLink::create(read_optional<SimulatedLinkSettings>(settings, "settings"));
    if (made) handle = new dtc_simulated_link{*made};
    return made.status();
  });
}

dtc_status dtc_simulated_link_set(dtc_simulated_link* link, const dtc_simulated_link_settings* settings) {
  return guarded(
      [&] { return not_null(link, "link")->link.set(read<SimulatedLinkSettings>(settings, "settings")); });
}

dtc_status dtc_simulated_link_advance(dtc_simulated_link* link, double seconds) {
  return guarded([&] { not_null(link, "link")->link.advance(seconds); });
}

dtc_status dtc_simulated_link_join(dtc_simulated_link* link, dtc_simulated_link_end** end) {
  return guarded([&] {
    dtc_simulated_link_end*& handle = cleared(end, "end");
    handle = new dtc_simulated_link_end{not_null(link, "link")->link.join()};
  });
}

dtc_status dtc_simulated_link_set_group(dtc_simulated_link* link, const dtc_simulated_link_end* end,
                                        int32_t group) {
  return guarded([&] { not_null(link, "link")->link.set_group(not_null(end, "end")->end, group); });
}

dtc_status dtc_simulated_link_leave(dtc_simulated_link_end* end) {
  return guarded([&] { not_null(end, "end")->end.leave(); });
}

dtc_status dtc_simulated_link_traffic(const dtc_simulated_link_end* end, uint64_t* bytes_sent,
                                      uint64_t* bytes_received) {
  return guarded([&] {
    not_null(end, "end");
    not_null(bytes_received, "bytes_received");
    *not_null(bytes_sent, "bytes_sent") = end->end.bytes_sent();
    *bytes_received = end->end.bytes_received();
  });
}

dtc_status dtc_simulated_link_send(void* end, const void* message, size_t size, const dtc_address* address) {
  return guarded(
      [&] { return relay(context_of<dtc_simulated_link_end>(end, "end").send, message, size, address); });
}

dtc_status dtc_simulated_link_receive(void* end, dtc_byte_list* message) {
  return guarded([&] { return relay(context_of<dtc_simulated_link_end>(end, "end").receive, message); });
}

void dtc_destroy_simulated_link_end(dtc_simulated_link_end* end) {
  if (end) dtc_simulated_link_leave(end);
  delete end;
}

void dtc_destroy_simulated_link(dtc_simulated_link* link) {
  delete link;
}
