#pragma once

#include "adapters/proxy/messages.hpp"
#include "services/distribution/inbox.hpp"

namespace dtc::proxy {

/// The messages of a host's peers, on their way to its core on the server.
class Mail {
 public:
  Mail(const Ground& ground, const Settings& settings);

  /// Says what a local core would say of it. Any thread.
  Status receive(std::span<const std::byte> message);
  /// What was handed in, and what the command has, if any.
  std::vector<Change> collect(const Receive& command, FirstError& errors);

 private:
  Inbox checker_;
  std::size_t max_size_;
  std::mutex mutex_;
  std::vector<Change> messages_;
  std::size_t size_ = 0;
};

}  // namespace dtc::proxy
