// Runs workloads for Callgrind, which counts the instructions in the functions whose names start `counted_`.
#include <cstdio>
#include <cstdlib>

#include "tests/bench/figure.hpp"
#include "tests/support/mesh_workloads.hpp"
#include "tests/support/workloads.hpp"

extern "C" [[gnu::noinline]] void counted_steps(dtc::test::RollingWheels& scene, long steps) {
  for (long i = 0; i < steps; ++i) scene.step();
}

extern "C" [[gnu::noinline]] bool counted_mesh(dtc::test::Plot& plot) {
  return !plot.mesh().unfinished;
}

namespace dtc::test {
namespace {

bool roll(std::size_t wheels, long steps, double heading, bool on_snow) {
  RollingWheels scene(wheels, radians(heading));
  if (on_snow) scene.lay_snow();
  for (int i = 0; i < 100; ++i) scene.step();  // Until it rolls steadily.
  counted_steps(scene, steps);
  return scene.force().z > 0;
}

/// Meshes each ground in turn, with one view.
bool mesh(const std::vector<HeightFunction>& grounds) {
  Plot plot(Plot::Ig::ignores);
  return std::ranges::all_of(grounds, [&](const HeightFunction& ground) {
    plot.lay(ground);
    return counted_mesh(plot);
  });
}

std::vector<HeightFunction> growing_ruts() {
  std::vector<HeightFunction> grounds;
  for (int step = 1; step <= rut_steps; ++step) grounds.push_back(ruts_until(step));
  return grounds;
}

/// The other figures of these workloads are dtc_bench's.
bool print_growth() {
  const RutGrowth growth = grow_ruts();
  print_figure("triangles/growing_ruts", "most", static_cast<double>(growth.most));
  print_figure("triangles/growing_ruts", "worst_ratio_to_new", growth.worst_ratio);
  return growth.error <= Budgets{}.max_error + error_slack;
}

int run(const std::vector<std::string>& words) {
  const std::string name = words.empty() ? "" : words[0];
  if ((name == "wheel" || name == "snow") && words.size() == 4)
    return roll(std::stoul(words[1]), std::stol(words[2]), std::stod(words[3]), name == "snow") ? 0 : 1;
  if (name == "crater") return mesh({crater}) ? 0 : 1;
  if (name == "ruts") return mesh({ruts}) ? 0 : 1;
  if (name == "growing-ruts") return mesh(growing_ruts()) ? 0 : 1;
  if (name == "triangles") return print_growth() ? 0 : 1;
  std::fputs(
      "usage: dtc_count wheel|snow WHEELS STEPS HEADING_IN_DEGREES | crater | ruts | growing-ruts | "
      "triangles\n",
      stderr);
  return 2;
}

}  // namespace
}  // namespace dtc::test

int main(int argc, char** argv) {
  try {
    return dtc::test::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "dtc_count: %s\n", error.what());
    return 1;
  }
}
