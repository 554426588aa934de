#pragma once

#include "tests/services/environment/fieldwork.hpp"
#include "tests/support/federation.hpp"

namespace dtc::test {

inline Condition condition_of(const Core& core, Vec2 at = {}) {
  Condition found;
  sure(core.conditions({&at, 1}, {&found, 1}));
  return found;
}

/// Environments on the cores of a federation.
struct Exercise {
  explicit Exercise(const SimulatedLinkSettings& link = {}) : cores(link) {}
  Environment& join(const Settings& settings = {}) {
    return airs.emplace_back(sure(connect_environment(cores.join(settings).core)));
  }
  void run(double seconds) {
    for (auto left = std::lround(seconds / 0.25); left > 0; --left) {
      cores.run(0.25);
      for (std::size_t i = 0; i < airs.size(); ++i) {
        if (!cores.federates()[i].gone) sure(airs[i].update());
      }
    }
  }
  Federation cores;
  std::deque<Environment> airs;
};

}  // namespace dtc::test
