#pragma once

#include <map>

#include "tests/adapters/cli/program.hpp"

namespace dtc::test {

/// A CSV file's columns by name, with NaN in the gaps.
using Columns = std::map<std::string, std::vector<double>>;

/// Runs `dtcsim rig` with these words, split at spaces, and then the rest as they are.
std::vector<std::string> rig(const std::string& words, const std::vector<std::string>& rest = {});

struct RigOutput {
  std::string text;
  Columns columns;
  std::string svg;
};

/// Runs it into a new folder, and reads NAME.csv and NAME.svg.
RigOutput run_rig(std::vector<std::string> arguments, const std::string& name);

/// The number after the words, which must be there.
double number_after(const std::string& text, const std::string& words);

std::string rig_sample(const std::string& name);

}  // namespace dtc::test
