#pragma once

#include <atomic>
#include <map>
#include <set>

#include "adapters/nats/byte_queue.hpp"
#include "adapters/nats/connection.hpp"
#include "adapters/nats/worker.hpp"

namespace dtc::nats {

/// Publishes and subscribes on a thread of its own, since the client may block in either.
class Messenger {
 public:
  Messenger(natsConnection* connection, std::size_t max_queue);

  /// Replaces the subjects.
  void listen(std::set<std::string> subjects);
  void send(std::string subject, std::span<const std::byte> message);
  /// Leaves the buffer empty if nothing has arrived.
  void receive(Bytes& message);

  /// Whether the client has been given every subject and message.
  bool idle() const { return done_ == asked_; }
  bool connected() const { return connected_; }
  std::uint64_t dropped() const { return shared_->dropped; }
  std::string trouble() const { return worker_.trouble(); }

 private:
  /// With the client's thread, which may deliver after a subscription has been destroyed.
  struct Shared {
    explicit Shared(std::size_t limit) : inbox(limit) {}
    ByteQueue inbox;
    std::atomic<std::uint64_t> dropped = 0;
  };

  Result<bool> step();
  Status subscribe(const std::set<std::string>& subjects);
  Result<Subscription> subscription_to(const std::string& subject);

  natsConnection* connection_;
  std::shared_ptr<Shared> shared_;
  ByteQueue outbox_;
  std::mutex mutex_;
  std::shared_ptr<const std::set<std::string>> wanted_;  // Under the mutex.
  std::shared_ptr<const std::set<std::string>> subscribed_;
  std::map<std::string, Subscription> subscriptions_;
  std::atomic<std::uint64_t> asked_ = 0;
  std::atomic<std::uint64_t> done_ = 0;
  std::atomic<bool> connected_ = true;
  Worker worker_;
};

}  // namespace dtc::nats
