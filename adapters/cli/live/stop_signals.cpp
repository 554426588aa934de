#include "adapters/cli/live/stop_signals.hpp"

#include <csignal>

namespace dtc::cli {
namespace {

volatile std::sig_atomic_t stop = 0;

void note_signal(int /*number*/) {
  stop = 1;
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, SIG_DFL);
}

}  // namespace

void catch_stop_signals() {
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, note_signal);
}

bool asked_to_stop() {
  return stop != 0;
}

}  // namespace dtc::cli
