// Runs the `exercise` workload as fast as it goes, and prints a row of figures for each period.

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <map>

#include "services/base/clocks.hpp"
#include "tests/bench/exercise/exercise.hpp"
#include "tests/bench/figure.hpp"

namespace dtc::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* usage =
    "usage: dtc_exercise [vehicles=1000] [seconds=60] [rows=4] [threads=2] [megabytes=1000] [side=METRES] "
    "[rut_lag=0.05]";

std::map<std::string, double> read_arguments(std::span<char*> words) {
  std::map<std::string, double> values{{"vehicles", 1000}, {"seconds", 60},     {"rows", 4},
                                       {"threads", 2},     {"megabytes", 1000}, {"side", infinity},
                                       {"rut_lag", 0.05}};
  for (const std::string word : words) {
    const std::size_t sign = word.find('=');
    const auto known = values.find(word.substr(0, sign));
    char* end = nullptr;
    const double value = std::strtod(word.c_str() + sign + 1, &end);
    if (known == values.end() || *end != '\0' ||
        !(value >= (known->first == "rut_lag" ? 0 : 1) && value <= 1e6))
      throw std::runtime_error(usage);
    known->second = value;
  }
  return values;
}

/// A figure of a period, and its name.
using Figures = std::vector<std::pair<const char*, double>>;

Figures run_period(Exercise& exercise, std::size_t frames) {
  const double start = steady_seconds();
  const std::clock_t own_start = std::clock();
  const double listener_start = exercise.listener().seconds();
  const std::uint64_t sent = exercise.core().statistics().bytes_sent;
  std::vector<double> times(frames);
  std::size_t cut_short = 0;
  for (double& time : times) {
    const double before = steady_seconds();
    exercise.run_frame();
    time = (steady_seconds() - before) * 1e3;
    cut_short += exercise.picked().unfinished ? 1 : 0;
    exercise.pass_messages();
  }
  std::ranges::sort(times);
  const auto number = [](auto value) { return static_cast<double>(value); };
  const double simulated = number(frames) / Exercise::frames_per_second;
  const Statistics now = exercise.core().statistics();
  rusage used{};
  getrusage(RUSAGE_SELF, &used);
  return {{"times_real_time", simulated / (steady_seconds() - start)},
          {"median_ms", times[frames / 2]},
          {"p99_ms", times[frames * 99 / 100]},
          {"worst_ms", times.back()},
          {"cpu_ms", number(std::clock() - own_start) / CLOCKS_PER_SEC / number(frames) * 1e3},
          {"peer_cpu_ms", (exercise.listener().seconds() - listener_start) / number(frames) * 1e3},
          {"ground_MB", number(now.ground_bytes) / 1e6},
          {"peak_MB", number(used.ru_maxrss) * 1024 / 1e6},
          {"packed", number(now.packed_tiles)},
          {"spilled", number(now.spilled_tiles)},
          {"pending_work", number(now.pending_work)},
          {"sent_MB_s", number(now.bytes_sent - sent) / simulated / 1e6},
          {"triangles", number(exercise.picked().triangles)},
          {"cut_short_%", 100 * number(cut_short) / number(frames)}};
}

void print_row(double seconds, const Figures& figures, bool is_first) {
  for (std::size_t i = 0; is_first && i < figures.size(); ++i)
    std::printf("%s  %s%s", i == 0 ? "     s" : "", figures[i].first, i + 1 == figures.size() ? "\n" : "");
  std::printf("%6.0f", seconds);
  for (const auto& [name, value] : figures)
    std::printf("  %*.*f", static_cast<int>(std::strlen(name)), value < 100 ? 2 : 0, value);
  std::puts("");
  std::fflush(stdout);
}

int run(std::map<std::string, double> values, const fs::path& folder) {
  const auto vehicles = static_cast<std::size_t>(values["vehicles"]);
  Exercise exercise({fs::path(DTC_TEST_DATA) / "data/terrain/quebec/j5gr_dtm.tif", folder / "ground.sqlite",
                     vehicles, values["side"], static_cast<std::size_t>(values["megabytes"] * 1e6),
                     values["threads"] > 1, values["rut_lag"]});
  const double period = values["seconds"] / values["rows"];
  Figures figures;
  for (int row = 1; row <= values["rows"]; ++row) {
    figures = run_period(exercise, static_cast<std::size_t>(std::ceil(period * Exercise::frames_per_second)));
    print_row(row * period, figures, row == 1);
  }
  if (values["rows"] == 1) {
    for (const auto& [name, value] : figures)
      print_figure("exercise/" + std::to_string(vehicles), name, value);
  }
  std::printf("The ground bore %.2f %% of the wheels' steps, at a mean sinkage of %.3f m.\n",
              100 * exercise.fleet().borne(), exercise.fleet().sinkage());
  const bool agrees = exercise.listener_agrees();
  std::puts(agrees ? "The peer holds the same ground."
                   : "The core is at rest, and the peer's ground DIFFERS.");
  return agrees ? 0 : 1;
}

}  // namespace
}  // namespace dtc::test

int main(int count, char** words) {
  namespace fs = std::filesystem;
  const fs::path folder = fs::temp_directory_path() / ("dtc-exercise-" + std::to_string(getpid()));
  fs::create_directory(folder);
  int status = 2;
  try {
    status = dtc::test::run(dtc::test::read_arguments({words + 1, words + count}), folder);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  fs::remove_all(folder);
  return status;
}
