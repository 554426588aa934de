#pragma once

// A remote host's parcels, as they were on the wire. A packet's source is twice the number of its stream,
// and one more if the server sent it.

#include <functional>
#include <string>

#include "adapters/proxy/messages.hpp"
#include "tests/compatibility/capture.hpp"

namespace dtc::test {

inline bool is_from_host(const Packet& packet) {
  return packet.source % 2 == 0;
}

/// Throws unless it decodes.
proxy::ToHost to_host(const Packet& packet);

/// Gives `host` an address that leads to the server, and returns all that passed. The host must be blocking.
Capture overhear(const std::string& server, const std::function<void(const std::string&)>& host);

/// Sends the host's parcels again, byte for byte, and returns them with the server's new ones.
Capture say_again(const std::string& server, const Capture& conversation);

}  // namespace dtc::test
