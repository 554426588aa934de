// A frame of the `wheel` workload: local, and through a server process on loopback. See docs/figures.md.

#include <doctest/doctest.h>

#include <chrono>
#include <thread>

#include "tests/adapters/proxy/served.hpp"
#include "tests/bench/figure.hpp"
#include "tests/bench/thread_time.hpp"
#include "tests/support/workloads.hpp"

namespace dtc::test {
namespace {

using Watch = std::chrono::steady_clock;

void measure(const char* name, std::size_t wheels, std::optional<proxy::Mode> mode) {
  constexpr int warm_up = 200;
  const int frames = wheels < 100 ? 3000 : 500;
  // Frames come at a simulator's pace, so the other threads have gone to sleep, and the caches cool.
  const std::chrono::milliseconds period(wheels < 100 ? 2 : 20);
  const Served server;
  RollingWheels scene(wheels, radians(30), {.grid = {0.05}}, [&](const Settings& settings) {
    return mode ? proxy::connect(settings, server.client(*mode)) : create_core(settings);
  });
  sure(scene.core().set_command(heights_from([](double /*x*/, double /*y*/) { return 0; })));
  std::vector<double> times;
  double processor = 0;
  std::uint64_t exchanges = 0;
  Watch::time_point due = Watch::now();
  for (int frame = -warm_up; frame < frames; ++frame) {
    std::this_thread::sleep_until(due = std::max(due + period, Watch::now()));
    if (frame == 0) exchanges = scene.core().statistics().exchanges;
    const double spent = thread_seconds();
    const Watch::time_point start = Watch::now();
    scene.step();
    if (frame < 0) continue;
    times.push_back(std::chrono::duration<double, std::micro>(Watch::now() - start).count());
    processor += thread_seconds() - spent;
  }
  std::ranges::sort(times);
  const std::string benchmark = "proxy/" + std::to_string(wheels) + "/" + name;
  print_figure(benchmark, "median_us", times[times.size() / 2]);
  print_figure(benchmark, "p99_us", times[times.size() * 99 / 100]);
  print_figure(benchmark, "cpu_us", 1e6 * processor / frames);
  print_figure(benchmark, "exchanges",
               static_cast<double>(scene.core().statistics().exchanges - exchanges) / frames);
  print_figure(benchmark, "force_per_wheel", scene.force().z / static_cast<double>(wheels));
}

void compare(std::size_t wheels) {
  measure("local", wheels, std::nullopt);
  measure("blocking", wheels, proxy::Mode::blocking);
  measure("pipelined", wheels, proxy::Mode::pipelined);
}

TEST_CASE("4 wheels") {
  compare(4);
}

TEST_CASE("400 wheels") {
  compare(400);
}

}  // namespace
}  // namespace dtc::test
