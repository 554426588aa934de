#pragma once

#include "adapters/nats/bucket.hpp"
#include "adapters/nats/worker.hpp"

namespace dtc::nats {

/// Gives the values of the keys that match a pattern: those in the bucket, and then each new one.
/// After a gap or a silence it goes on from where it was, with a new consumer. The watcher of client 3.4
/// would wait for ever on a consumer whose server has died.
class Watch {
 public:
  Watch(const Bucket& bucket, std::string pattern) : bucket_(bucket), pattern_(std::move(pattern)) {}

  /// The next value with its key, if one has arrived. It waits for the server only to start a consumer.
  Result<std::optional<Parcel>> next();
  /// Whether it has given all that the bucket held when its consumer started.
  bool caught_up() const { return goal_ && revision_ >= *goal_; }

 private:
  Status start();
  /// These return false if a message was lost.
  bool note_value(natsMsg* message);
  bool note_signal(natsMsg* message) const;

  const Bucket& bucket_;
  std::string pattern_;
  Subscription subscription_;
  std::uint64_t revision_ = 0;   // Of the last value.
  std::uint64_t delivered_ = 0;  // By this consumer.
  std::optional<std::uint64_t> goal_;
  Time::time_point heard_;
};

}  // namespace dtc::nats
