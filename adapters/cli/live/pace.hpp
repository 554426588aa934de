#pragma once

#include <chrono>
#include <optional>

namespace dtc::cli {

/// Holds simulated time to real time, from the first call on. What has fallen behind runs flat out.
class Pace {
 public:
  void wait_until(double time);

 private:
  std::optional<std::chrono::steady_clock::time_point> start_;
};

/// From now on, a first SIGINT or SIGTERM only asks the program to stop. A second ends it.
void catch_stop_signals();
bool asked_to_stop();

}  // namespace dtc::cli
