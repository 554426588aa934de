#pragma once

#include <cstdio>
#include <string>

namespace dtc::test {

/// Prints a line that report.py sets beside its baseline.
inline void print_figure(const std::string& benchmark, const char* what, double value) {
  std::printf("figure\t%s\t%s\t%.6g\n", benchmark.c_str(), what, value);
  std::fflush(stdout);
}

}  // namespace dtc::test
