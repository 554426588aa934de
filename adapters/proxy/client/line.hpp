#pragma once

// The host's end of the wire. Nothing else of the client knows gRPC.

#include <chrono>
#include <memory>
#include <mutex>

#include <dtc/proxy.hpp>

#include "adapters/proxy/news.hpp"

namespace dtc::proxy {

using Moment = std::chrono::steady_clock::time_point;
inline constexpr Moment at_once{};
inline constexpr Moment at_length = Moment::max();
Moment after(double seconds);

Status validate(const ConnectionSettings& settings);

/// One attempt to reach a server, which a host's lines share. Once it has failed it stays so. Any thread.
class Connection {
 public:
  /// The settings must be valid.
  Connection(const ConnectionSettings& settings, std::size_t soil_count);
  ~Connection();

  /// The first cause is kept.
  void fail(Error cause);
  Status status() const;
  /// The failure, for the first to ask: an outage costs the host one error.
  Status report();

 private:
  friend class Line;
  struct Channel;

  std::unique_ptr<Channel> channel_;
  mutable std::mutex mutex_;
  Status status_;
  bool reported_ = false;
};

struct Heard {
  ToHost message;
  std::vector<StampedPost> posts;  ///< Its news, unpacked and checked.
};

/// One stream, whose own threads do all the waiting and coding. For one thread at a time.
class Line {
 public:
  explicit Line(std::shared_ptr<Connection> connection);
  /// Breaks it off.
  ~Line();

  const std::shared_ptr<Connection>& connection() const { return connection_; }
  void send(ToServer message);
  /// None if nothing came in time, or if the connection has failed. It fails when a server that owes a reply
  /// has been silent for the deadline.
  std::optional<Heard> receive(Moment until);
  /// Lets the server take in what was sent, for up to the deadline.
  void finish();

 private:
  class Threads;

  std::shared_ptr<Connection> connection_;
  std::unique_ptr<Threads> threads_;
};

}  // namespace dtc::proxy
