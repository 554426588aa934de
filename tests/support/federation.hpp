#pragma once

#include <deque>

#include <dtc/simulated_link.hpp>

#include "tests/support/scenes.hpp"

namespace dtc::test {

/// Cores on dry sand, joined by a simulated link, each with a clock of its own.
class Federation {
 public:
  static constexpr double step = 0.05;

  struct Federate {
    Core core;
    SimulatedLink::End end;
    double skew = 0;          ///< s by which its clock is ahead.
    double paused_until = 0;  ///< It runs no frame before this time.
    bool gone = false;
    double behind = 0;  ///< s that its next frame has to make up.
  };

  explicit Federation(const SimulatedLinkSettings& link = {}) : link_(sure(SimulatedLink::create(link))) {}
  Federation(const Federation&) = delete;
  Federation& operator=(const Federation&) = delete;

  Federate& join(Settings settings = {});
  void kill(Federate& federate);
  SimulatedLink& link() { return link_; }
  std::deque<Federate>& federates() { return federates_; }
  Core& operator[](std::size_t index) { return federates_[index].core; }
  double time() const { return time_; }

  void run(double seconds);
  /// Runs until all that are left have finished their work, and have equal digests. Returns how long that
  /// took, or throws at the limit.
  double converge(double limit = 120);
  /// Rolls a loaded wheel along a line at 4 m/s, while all run.
  void drive(Core& core, Vec2 from, Vec2 to, double load = 5000);

 private:
  SimulatedLink link_;
  std::deque<Federate> federates_;
  double time_ = 0;
};

/// What a run of `ordeal` came to.
struct Ordeal {
  double catch_up_time = 0;     ///< s from the last change until all digests were equal.
  double bytes_per_second = 0;  ///< Sent by each peer until then.
  double quiet_sent = 0;        ///< Bytes a second, by each peer afterwards.
  double quiet_received = 0;
  std::size_t changed_tiles = 0;
};

/// For 12 s, peers drive and blast on common ground, over a link with 30 % loss, reordering and duplication.
/// There is a partition, a restart and a late joiner. With `unsteady`, clocks are up to 30 s apart, and peers
/// pause. It throws unless they converge, and keep a crater that only one of them made and sent while it was
/// cut off.
Ordeal ordeal(unsigned seed, std::size_t peers, bool unsteady);

}  // namespace dtc::test
