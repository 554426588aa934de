#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <dtc/core.hpp>
#include <dtc/udp/key.hpp>

namespace dtc::udp {

/// An address is `HOST:PORT`, `[IPV6]:PORT`, or `PORT` alone for 127.0.0.1. Names are looked up when it
/// opens.
struct Unicast {
  /// Our address; port 0 takes a free one. By default that, on loopback unless a peer is elsewhere.
  std::string listen;
  std::vector<std::string> peers;  ///< Each gets every message.
  /// Whoever sends an authentic datagram becomes a client, and is then like a peer. Beyond loopback, this
  /// needs a key.
  bool serve = false;
  bool relay = false;  ///< A server without `peers` passes each client's datagrams on to the others.
  std::size_t max_clients = 256;
  double client_expiry = 30;  ///< s of real time without a datagram, after which a client is forgotten.
};

struct Multicast {
  std::string group = "239.255.68.84:7684";  ///< IPv4.
  std::string interface_address = "127.0.0.1";
  int ttl = 0;  ///< 0 stays on this machine, 1 on its network; each more passes a router.
};

struct Counts {
  std::uint64_t sent = 0;       ///< Datagrams, relayed ones too.
  std::uint64_t unsent = 0;     ///< The system would not take them at once. Repair makes up for them.
  std::uint64_t received = 0;   ///< Handed to the core.
  std::uint64_t wrong_key = 0;  ///< Dropped: of another key or none, or altered.
  std::uint64_t bad_size = 0;   ///< Dropped: empty, or longer than any message.
  std::uint64_t strangers = 0;  ///< Dropped: from an address that is no peer, and cannot become a client.
  std::size_t clients = 0;
  std::size_t receive_buffer = 0;  ///< Bytes that the system granted, of the 8 MiB asked for.
  std::string last_fault;          ///< Why a datagram was last unsent.
};

class Channel;

/// Carries a core's messages, one to a datagram. It has no thread, and only opening it can wait. Any thread;
/// copies are the same link, whose sockets close with the last copy or command.
class Link {
 public:
  /// With a key, each datagram carries a tag of 16 bytes. It is not encrypted.
  static Result<Link> open(const Unicast& settings, const std::optional<Key>& key = {});
  static Result<Link> open(const Multicast& settings, const std::optional<Key>& key = {});

  /// Sets the core's `Send` and `Receive`.
  Status attach(Core& core) const;
  Send send() const;
  Receive receive() const;

  /// Where it listens, as `HOST:PORT`.
  std::string address() const;
  Counts counts() const;

 private:
  explicit Link(std::shared_ptr<Channel> channel) : channel_(std::move(channel)) {}

  std::shared_ptr<Channel> channel_;
};

}  // namespace dtc::udp
