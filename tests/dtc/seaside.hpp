#pragma once

#include <dtc/sea.hpp>

#include "tests/services/environment/fieldwork.hpp"

namespace dtc::test {

/// Deep water with no coast, under a wind from the west.
inline SeaState open_sea(double wind) {
  return {.wind = Vec2{wind, 0}, .coast = {.spacing = 0}};
}

inline std::vector<double> heights_of(const Sea& sea, const std::vector<Vec2>& at) {
  std::vector<double> heights(at.size());
  sure(sea.heights(at, heights));
  return heights;
}

/// A sea and an environment, by default over a level bed 1 km down.
struct Seaside : Fieldwork {
  explicit Seaside(const HeightFunction& bed = [](double, double) { return -1000; })
      : Fieldwork({.grid = {.columns = 1, .rows = 1}, .ground_level = 0}, "dry-sand", bed) {}

  void pass(double seconds, int frames = 1) {
    for (int i = 0; i < frames; ++i) {
      run(seconds / frames);
      sure(sea.update());
    }
  }
  WaterSample water(Vec2 at) const {
    WaterSample found;
    sure(sea.samples({&at, 1}, {&found, 1}));
    return found;
  }

  Sea sea = sure(connect_sea(core, &air));
};

}  // namespace dtc::test
