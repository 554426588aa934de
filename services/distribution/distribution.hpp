#pragma once

#include <atomic>
#include <map>

#include <dtc/network.hpp>

#include "services/base/first_error.hpp"
#include "services/distribution/codec.hpp"
#include "services/ground/ground.hpp"

namespace dtc {

Status validate(const NetworkSettings& settings);

struct Traffic {
  std::uint64_t posts_sent = 0;
  std::uint64_t bytes_sent = 0;
  std::uint64_t messages_sent = 0;
  std::uint64_t messages_received = 0;
  std::uint64_t messages_refused = 0;
};

/// Sends the resulting state of local changes, and merges the peers', post by post: the last writer wins.
class Distribution {
 public:
  Distribution(Ground& ground, std::string_view terrain_name, const NetworkSettings& settings);

  void set(Send command) { send_ = std::move(command); }
  void set(Receive command) { receive_ = std::move(command); }
  void set(Clock command) { clock_ = std::move(command); }

  /// Decodes a message, and keeps it for `merge`. Any thread.
  Status receive(std::span<const std::byte> message);
  /// Polls the receive command, and writes what has arrived into the ground.
  void merge(FirstError& errors);

  /// Hears of changes. Only the local ones are kept to be sent.
  void note(std::span<const TileChange> changes);
  /// Lets simulated time pass, and sends if the interval is over.
  Status advance(double step);
  Status send();

  Traffic traffic() const;

 private:
  using Posts = std::vector<StampedPost>;

  void poll(FirstError& errors);
  Status merge(const Posts& posts, std::uint64_t now);
  Status refuse(Status why);
  /// In microseconds.
  Result<std::uint64_t> read_clock() const;
  /// Stamps the first of the unsent posts, enough for many messages.
  Posts take_unsent(const Stamp& stamp);
  Status send(const Send& command, std::span<const StampedPost> posts);

  Ground& ground_;
  NetworkSettings settings_;
  World world_;
  Sender sender_;
  Send send_;
  Receive receive_;
  Clock clock_;

  std::uint64_t logical_time_ = 0;  // The latest stamp given or seen.
  double since_send_ = 0;
  std::unordered_map<TileIndex, TileStamps, IndexHash> stamps_;
  std::pmr::map<TileIndex, PostMask> unsent_{ground_.memory()};  // These get their stamp when they are sent.
  Traffic traffic_;
  std::vector<std::byte> buffer_;

  std::mutex inbox_mutex_;
  std::vector<Posts> inbox_;
  std::size_t inbox_bytes_ = 0;
  std::atomic<std::uint64_t> refused_ = 0;
};

}  // namespace dtc
