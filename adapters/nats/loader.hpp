#pragma once

#include <atomic>
#include <map>
#include <set>

#include "adapters/nats/watch.hpp"

namespace dtc::nats {

/// Reads the head and a region's tiles from the bucket, on a thread of its own, as fast as they are taken.
class Loader {
 public:
  Loader(const Bucket& bucket, std::string head, std::size_t max_queue);

  /// Replaces the patterns of the tiles' keys.
  void watch(std::set<std::string> patterns);
  std::optional<Parcel> take();

  /// Until all has been taken that the bucket held when the patterns were given.
  bool loading() const;
  std::string trouble() const { return worker_.trouble(); }

 private:
  using Patterns = std::shared_ptr<const std::set<std::string>>;

  Result<bool> step();
  /// Returns whether anything had arrived.
  Result<bool> read(Watch& watch);

  const Bucket& bucket_;
  Watch head_;
  std::map<std::string, Watch> tiles_;
  ByteQueue queue_;
  std::uint64_t queued_ = 0;  // In all.
  std::uint64_t taken_ = 0;
  mutable std::mutex mutex_;  // Of the next three.
  Patterns wanted_;
  Patterns caught_up_;
  std::uint64_t queued_by_then_ = 0;
  Worker worker_;
};

}  // namespace dtc::nats
