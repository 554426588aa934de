#include "adapters/cli/live/pace.hpp"

#include <csignal>
#include <thread>

namespace dtc::cli {
namespace {

volatile std::sig_atomic_t stop = 0;

void note_signal(int /*number*/) {
  stop = 1;
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, SIG_DFL);
}

}  // namespace

void Pace::wait_until(double time) {
  if (!start_) start_ = std::chrono::steady_clock::now();
  std::this_thread::sleep_until(*start_ + std::chrono::duration<double>(time));
}

void catch_stop_signals() {
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, note_signal);
}

bool asked_to_stop() {
  return stop != 0;
}

}  // namespace dtc::cli
