#pragma once

#include <atomic>
#include <mutex>
#include <set>

#include "services/base/first_error.hpp"
#include "services/distribution/codec.hpp"

namespace dtc {

/// Decodes messages on the thread that hands them in, and keeps them for the next update.
class Inbox {
 public:
  Inbox(const World& world, std::uint64_t writer, std::size_t soil_count, std::size_t max_bytes)
      : world_(world), writer_(writer), soil_count_(soil_count), max_bytes_(max_bytes) {}

  /// Any thread. Of a message from another world, it keeps the sender and the reason.
  Status receive(std::span<const std::byte> bytes);
  /// Calls the command until it runs dry, or the inbox is full.
  void poll(const Receive& command, FirstError& errors);
  bool empty() const { return bytes_ == 0; }
  std::vector<Message> take();

  void count_refusal() { ++refused_; }
  std::uint64_t refused() const { return refused_; }

 private:
  Status keep(Message message, std::size_t size);

  World world_;
  std::uint64_t writer_;
  std::size_t soil_count_;
  std::size_t max_bytes_;
  std::mutex mutex_;
  std::vector<Message> messages_;
  std::set<TileIndex> tiles_;  // That they have posts in.
  std::atomic<std::size_t> bytes_ = 0;
  std::atomic<std::uint64_t> refused_ = 0;
};

}  // namespace dtc
