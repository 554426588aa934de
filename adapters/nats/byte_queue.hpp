#pragma once

#include <cstddef>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace dtc::nats {

using Bytes = std::vector<std::byte>;

struct Parcel {
  Bytes data;
  std::string subject;
};

/// A queue between threads, which is full once it holds a number of bytes.
class ByteQueue {
 public:
  explicit ByteQueue(std::size_t limit) : limit_(limit) {}

  /// Returns whether there was room.
  bool push(Parcel parcel) {
    const std::scoped_lock lock(mutex_);
    if (bytes_ >= limit_) return false;
    parcels_.push_back(std::move(parcel));
    bytes_ += weight(parcels_.back());
    return true;
  }

  std::optional<Parcel> pop() {
    const std::scoped_lock lock(mutex_);
    if (parcels_.empty()) return {};
    Parcel parcel = std::move(parcels_.front());
    parcels_.pop_front();
    bytes_ -= weight(parcel);
    return parcel;
  }

  bool full() const {
    const std::scoped_lock lock(mutex_);
    return bytes_ >= limit_;
  }

 private:
  static std::size_t weight(const Parcel& parcel) { return sizeof(Parcel) + parcel.data.size(); }

  std::size_t limit_;
  mutable std::mutex mutex_;
  std::deque<Parcel> parcels_;
  std::size_t bytes_ = 0;
};

}  // namespace dtc::nats
