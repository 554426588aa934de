// Runs the `wheel` workload for Callgrind, which counts the instructions in `counted_steps`.
#include <cstdio>
#include <cstdlib>

#include "tests/support/workloads.hpp"

extern "C" [[gnu::noinline]] void counted_steps(dtc::test::RollingWheels& scene, long steps) {
  for (long i = 0; i < steps; ++i) scene.step();
}

int main(int argc, char** argv) {
  if (argc != 4) {
    std::fputs("usage: dtc_count WHEELS STEPS HEADING_IN_DEGREES\n", stderr);
    return 2;
  }
  dtc::test::RollingWheels scene(std::strtoul(argv[1], nullptr, 10),
                                 dtc::radians(std::strtod(argv[3], nullptr)));
  for (int i = 0; i < 100; ++i) scene.step();  // Until it rolls steadily.
  counted_steps(scene, std::strtol(argv[2], nullptr, 10));
  return scene.force().z > 0 ? 0 : 1;
}
