#pragma once

#include <dtc/simulated_link.hpp>

#include "tests/behaviour/stage.hpp"

namespace dtc::test {

/// Two cores on one link and one clock.
struct Pair {
  Pair(Stage& on, const NetworkSettings& first, const NetworkSettings& second,
       const SimulatedLinkSettings& settings = {})
      : stage(on),
        link(must(SimulatedLink::create(settings))),
        a(stage.core({.network = first})),
        b(stage.core({.network = second})) {
    for (Core* core : {&a, &b}) {
      const SimulatedLink::End end = link.join();
      must(core->set_command(end.send()));
      must(core->set_command(end.receive()));
      must(core->set_command(Clock([this](double& time) { time = now; })));
    }
  }

  void run(double seconds) {
    for (const double end = now + seconds; now < end; now += 0.05) {
      stage.update(a, 0.05);
      stage.update(b, 0.05);
      link.advance(0.05);
    }
  }

  Stage& stage;
  double now = 100;
  SimulatedLink link;
  Core a;
  Core b;
};

}  // namespace dtc::test
