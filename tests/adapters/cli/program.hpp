#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/checks.hpp"
#include "tests/support/process.hpp"

namespace dtc::test {

/// Pictures are drawn small, since they would take most of the time.
Process start_dtcsim(std::vector<std::string> arguments);
/// The first word is the program's path.
Ending run_program(std::vector<std::string> words);
Ending dtcsim(std::vector<std::string> arguments);
/// Ends the test case, with the messages, unless dtcsim succeeds.
Ending must_run(std::vector<std::string> arguments);
/// The same, with pictures as the arguments ask for them.
Ending must_draw(std::vector<std::string> arguments);
/// Checks the exit status, that standard error holds the words, and that standard output is empty.
void check_failure(std::vector<std::string> arguments, int status, std::string_view words);

std::filesystem::path samples_folder();

}  // namespace dtc::test
