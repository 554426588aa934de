// Runs the `exercise` workload as fast as it goes, and prints a row of figures for each period.

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <map>

#include "tests/bench/exercise/exercise.hpp"

namespace dtc::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* usage =
    "usage: dtc_exercise [vehicles=1000] [seconds=60] [rows=4] [threads=2] [megabytes=1000] [side=METRES]";

double wall_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::map<std::string, double> read_arguments(std::span<char*> words) {
  std::map<std::string, double> values{{"vehicles", 1000}, {"seconds", 60},     {"rows", 4},
                                       {"threads", 2},     {"megabytes", 1000}, {"side", infinity}};
  for (const std::string word : words) {
    const std::size_t sign = word.find('=');
    const auto known = values.find(word.substr(0, sign));
    char* end = nullptr;
    const double value = std::strtod(word.c_str() + sign + 1, &end);
    if (known == values.end() || *end != '\0' || !(value >= 1 && value <= 1e6))
      throw std::runtime_error(usage);
    known->second = value;
  }
  return values;
}

/// Runs so many frames, and prints their row.
void run_period(Exercise& exercise, std::size_t frames, double until) {
  const double start = wall_seconds();
  const std::clock_t own_start = std::clock();
  const double listener_start = exercise.listener().seconds();
  const std::uint64_t sent = exercise.core().statistics().bytes_sent;
  std::vector<double> times(frames);
  std::size_t cut_short = 0;
  for (double& time : times) {
    const double before = wall_seconds();
    exercise.run_frame();
    time = (wall_seconds() - before) * 1e3;
    cut_short += exercise.picked().unfinished ? 1 : 0;
    exercise.pass_messages();
  }
  std::ranges::sort(times);
  const auto count = static_cast<double>(frames);
  const double simulated = count / Exercise::frames_per_second;
  const Statistics now = exercise.core().statistics();
  const auto number = [](auto value) { return static_cast<double>(value); };
  rusage used{};
  getrusage(RUSAGE_SELF, &used);
  std::printf("%6.0f %6.2f %7.2f %7.2f %7.1f %7.2f %7.2f %7.0f %7.0f %8.0f %8.0f %6.2f %9zu %5.0f\n", until,
              simulated / (wall_seconds() - start), times[frames / 2], times[frames * 99 / 100], times.back(),
              number(std::clock() - own_start) / CLOCKS_PER_SEC / count * 1e3,
              (exercise.listener().seconds() - listener_start) / count * 1e3, number(now.ground_bytes) / 1e6,
              number(used.ru_maxrss) * 1024 / 1e6, number(now.packed_tiles), number(now.spilled_tiles),
              number(now.bytes_sent - sent) / simulated / 1e6, exercise.picked().triangles,
              100 * number(cut_short) / count);
  std::fflush(stdout);
}

int run(std::map<std::string, double> values, const fs::path& folder) {
  Exercise exercise({fs::path(DTC_TEST_DATA) / "data/terrain/quebec/j5gr_dtm.tif", folder / "ground.sqlite",
                     static_cast<std::size_t>(values["vehicles"]), values["side"],
                     static_cast<std::size_t>(values["megabytes"] * 1e6), values["threads"] > 1});
  std::puts(
      "                 frame, ms              CPU a frame, ms  memory, MB      tiles              sent  "
      "view");
  std::puts(
      "     s  speed  median    99 % longest     own    peer  ground    peak   packed  spilled   MB/s "
      "triangles  % cut");
  const double period = values["seconds"] / values["rows"];
  for (int row = 1; row <= values["rows"]; ++row)
    run_period(exercise, static_cast<std::size_t>(std::ceil(period * Exercise::frames_per_second)),
               row * period);
  std::printf(
      "The ground bore %.2f %% of the wheels' steps, at a mean sinkage of %.3f m. %d jobs of digging wait.\n",
      100 * exercise.fleet().borne(), exercise.fleet().sinkage(),
      static_cast<int>(exercise.core().statistics().pending_work));
  const bool agrees = exercise.listener_agrees();
  std::puts(agrees ? "The peer holds the same ground." : "The peer has NOT come to hold the same ground.");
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
