#include "adapters/cli/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

namespace dtc::cli {

Progress::Progress() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (!shown_.empty()) std::fprintf(stderr, "\r%*s\r", static_cast<int>(shown_.size()), "");
}

void Progress::show(std::string_view task, double done, double total) {
  if (!on_terminal_) return;
  constexpr int width = 40;
  const int percent = total > 0 ? static_cast<int>(100 * std::min(done / total, 1.0)) : 100;
  std::string line =
      fmt::format("{:<8} [{:<{}}] {:3}%", task, std::string(percent * width / 100, '#'), width, percent);
  if (line == shown_) return;
  shown_ = std::move(line);
  fmt::print(stderr, "\r{}", shown_);
}

}  // namespace dtc::cli
