#pragma once

#include <mutex>
#include <utility>

namespace dtc {

/// A value that any thread may read or replace. A command is run on the copy that `get` returns, so it runs
/// under no lock, and may replace itself.
template <class T>
class Shared {
 public:
  T get() const {
    const std::scoped_lock lock(mutex_);
    return value_;
  }

  void set(T value) {
    const std::scoped_lock lock(mutex_);
    std::swap(value_, value);  // The old one is destroyed after the lock is released.
  }

 private:
  mutable std::mutex mutex_;
  T value_{};
};

}  // namespace dtc
