#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <dtc/network.hpp>

namespace dtc::dis {

/// An address is `IPV4:PORT`, or `PORT` alone for 127.0.0.1.
struct SocketSettings {
  /// Our own address, a multicast group, or a network's broadcast address. Port 0 takes a free one.
  std::string listen = "127.0.0.1:3000";
  /// Each gets every datagram. Without any, a group or a broadcast address gets them.
  std::vector<std::string> send_to;
  bool broadcast = false;  ///< Allows sending to a broadcast address, and shares the port.
  std::string interface_address = "127.0.0.1";  ///< For multicast: this machine's address on the network.
  int ttl = 0;  ///< For multicast: 0 stays on this machine, 1 on its network; each more passes a router.
};

struct SocketCounts {
  std::uint64_t sent = 0;
  std::uint64_t unsent = 0;  ///< The system would not take them at once.
  std::uint64_t received = 0;
  std::string last_fault;  ///< Why a datagram was last unsent.
};

/// Carries plain datagrams over UDP, and hears anyone. It has no thread and never waits. Any thread; copies
/// are the same socket, which closes with the last copy or command.
class Socket {
 public:
  static Result<Socket> open(const SocketSettings& settings = {});

  /// Empty, if there is nobody to send to.
  Send send() const;
  Receive receive() const;

  /// Where it listens, as `IPV4:PORT`.
  std::string address() const;
  SocketCounts counts() const;

 private:
  class State;
  explicit Socket(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

}  // namespace dtc::dis
