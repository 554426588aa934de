#pragma once

// Runs the samples in C, and checks what they print against theory.

#include <string>
#include <vector>

#include "tests/support/process.hpp"

namespace dtc::test {

/// The path of one of the build's programs.
std::string program(const std::string& name);
/// What a process printed. It must end well.
std::string output_of(Process&& process);
/// The rest of the line, or its first number.
std::string text_after(const std::string& output, const std::string& words);
double number_after(const std::string& output, const std::string& words);

/// mm, by Cooper's relation for a charge on sand or loam: half of 0.385 (2 E W)^(1/3) m, with E = 0.5.
double crater_depth(double tnt);

void check_hello(const std::string& output);
void check_dynamics(const std::string& output);
void check_ig(const std::string& output);

}  // namespace dtc::test
