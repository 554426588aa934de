#pragma once

#include <chrono>
#include <optional>
#include <thread>

namespace dtc::scenario {

/// Holds simulated time to real time, from the first call on. What has fallen behind runs flat out.
class Pace {
 public:
  void wait_until(double time) {
    if (!start_) start_ = std::chrono::steady_clock::now();
    std::this_thread::sleep_until(*start_ + std::chrono::duration<double>(time));
  }

 private:
  std::optional<std::chrono::steady_clock::time_point> start_;
};

}  // namespace dtc::scenario
