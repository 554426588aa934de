#pragma once

#include "adapters/scenario/scenario.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"

namespace dtc::test {

/// Reads these bytes as the file s.toml.
inline Result<scenario::Scenario> read_text(std::string_view bytes) {
  const TemporaryFolder folder;
  return scenario::read_scenario(folder.write("s.toml", bytes));
}

}  // namespace dtc::test
