#pragma once

#include <mutex>

#include <dtc/udp/link.hpp>

#include "adapters/udp/endpoints.hpp"

namespace dtc::udp {

/// What unicast and multicast share: the listening socket, the key and the counts.
class Channel {
 public:
  explicit Channel(const std::optional<Key>& key);
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  virtual ~Channel() = default;

  Status send(std::span<const std::byte> message);
  void receive(std::vector<std::byte>& message);
  const std::string& address() const { return address_; }
  Counts counts();

 protected:
  using Socket = boost::asio::ip::udp::socket;
  using Datagram = std::span<const std::byte>;

  // These run under the lock.

  virtual void spread(Datagram datagram) = 0;
  /// Whether to pass on an authentic datagram.
  virtual bool admit(const Endpoint& from, Datagram datagram) = 0;
  virtual std::size_t clients() { return 0; }

  /// A socket that never waits, with large buffers. With `shared`, other processes may bind the address too.
  Socket bound(const Endpoint& at, bool shared = false);
  void listen(const Endpoint& at, bool shared = false);
  Socket& listener() { return listener_; }
  void transmit(Socket& socket, Datagram datagram, const Endpoint& to);
  void count_stranger() { ++counts_.strangers; }

 private:
  /// Counts a datagram that is not.
  bool is_sound(Datagram datagram);
  std::size_t overhead() const;

  std::mutex mutex_;
  boost::asio::io_context context_;
  Socket listener_{context_};
  std::string address_;
  std::optional<Key> key_;
  std::vector<std::byte> incoming_;
  std::vector<std::byte> outgoing_;
  std::size_t dropped_in_poll_ = 0;
  Counts counts_;
};

/// These may throw what Asio does.
Result<std::shared_ptr<Channel>> open_channel(const Unicast& settings, const std::optional<Key>& key);
Result<std::shared_ptr<Channel>> open_channel(const Multicast& settings, const std::optional<Key>& key);

}  // namespace dtc::udp
