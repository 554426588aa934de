#pragma once

#include <sys/types.h>

#include <dtc/dtc.hpp>

namespace dtc::test {

/// A peer that takes all the ground, in a process of its own, so that its memory and time count apart. It
/// has a lower priority, and holds the exercise up once it is a megabyte behind.
class Listener {
 public:
  /// Call it before any thread is started.
  Listener(const Settings& settings, double step);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener();

  void attach(Core& core);
  /// Hands over the messages of a frame, and gives the core those that have come back.
  void end_frame(Core& core);
  /// Of the processor, so far.
  double seconds() const;

 private:
  pid_t process_ = 0;
  int out_ = -1;
  int in_ = -1;
  std::vector<std::byte> frame_;
};

/// Has a core's clock read the simulated time.
void use_clock(Core& core, const double& now);

}  // namespace dtc::test
