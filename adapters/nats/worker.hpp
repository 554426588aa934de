#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

#include <dtc/result.hpp>

#include "services/base/guard.hpp"

namespace dtc::nats {

using Time = std::chrono::steady_clock;

inline Time::time_point after(double seconds) {
  return Time::now() + std::chrono::duration_cast<Time::duration>(std::chrono::duration<double>(seconds));
}

inline constexpr std::chrono::milliseconds retry_pause{100};

/// Turns an exception into an error: memory or threads may run out.
auto guarded(auto&& work) -> decltype(work()) {
  return guarded_in("the NATS link", work);
}

/// A thread that repeats a step: at once while that finds work, and otherwise when woken or after a pause.
/// Declare it after all that the step uses.
class Worker {
 public:
  using Step = std::function<Result<bool>()>;

  Worker(Step step, std::chrono::milliseconds pause)
      : step_(std::move(step)), pause_(pause), thread_([this](const std::stop_token& stop) { run(stop); }) {}

  void wake() {
    const std::scoped_lock lock(mutex_);
    woken_ = true;
    signal_.notify_one();
  }

  /// Why the last step failed, if it did.
  std::string trouble() const {
    const std::scoped_lock lock(mutex_);
    return trouble_;
  }

 private:
  void run(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      const Result<bool> worked = nats::guarded(std::cref(step_));
      std::unique_lock lock(mutex_);
      trouble_ = worked ? "" : worked.error().message;
      if (!worked) {
        signal_.wait_for(lock, stop, retry_pause, [] { return false; });
      } else if (!*worked) {
        signal_.wait_for(lock, stop, pause_, [this] { return woken_; });
      }
      woken_ = false;
    }
  }

  Step step_;
  std::chrono::milliseconds pause_;
  mutable std::mutex mutex_;
  std::condition_variable_any signal_;
  bool woken_ = false;
  std::string trouble_;
  std::jthread thread_;
};

}  // namespace dtc::nats
