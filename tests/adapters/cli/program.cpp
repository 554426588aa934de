#include "tests/adapters/cli/program.hpp"

namespace dtc::test {

Ending run_program(std::vector<std::string> words) {
  return Process(std::move(words)).wait();
}

Process start_dtcsim(std::vector<std::string> arguments) {
  if (!arguments.empty() && (arguments[0] == "run" || arguments[0] == "replay"))
    arguments.insert(arguments.begin() + 1, "--picture-width=320");
  arguments.insert(arguments.begin(), DTCSIM);
  return Process(std::move(arguments));
}

Ending dtcsim(std::vector<std::string> arguments) {
  return start_dtcsim(std::move(arguments)).wait();
}

Ending must_run(std::vector<std::string> arguments) {
  Ending ending = dtcsim(std::move(arguments));
  REQUIRE_MESSAGE(ending.status == 0, ending.err);
  return ending;
}

Ending must_draw(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), DTCSIM);
  Ending ending = run_program(std::move(arguments));
  REQUIRE_MESSAGE(ending.status == 0, ending.err);
  return ending;
}

void check_failure(std::vector<std::string> arguments, int status, std::string_view words) {
  const Ending ending = dtcsim(std::move(arguments));
  INFO("expected '", words, "', and got: ", ending.err);
  CHECK(ending.status == status);
  CHECK(ending.err.find(words) != std::string::npos);
  CHECK(ending.out.empty());
}

std::filesystem::path samples_folder() {
  return DTC_SOURCE "/samples/scenarios";
}

}  // namespace dtc::test
