// Makes a crater, and prints its depth.
#include <cstdio>

#include <dtc/dtc.hpp>

void call_adapters();

int main() {
  call_adapters();
  auto core = dtc::create_core({.strata = {{"dry-sand"}}});
  if (!core || !core->detonate({.at = {3, 4}, .tnt = 100})) return 1;
  for (int frame = 0; frame < 100; ++frame) {
    if (!core->update(0.02)) return 1;
  }
  const auto height = core->height({3, 4});
  if (!height) return 1;
  std::printf("depth %.3f m\n", -*height);
}
