#include "tests/adapters/cli/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace dtc::test {

Ending run_program(std::vector<std::string> words) {
  const TemporaryFolder folder;
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (folder / "out").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (folder / "err").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  pid_t child = 0;
  const int error = posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  REQUIRE_MESSAGE(error == 0, "cannot start ", words[0]);
  int status = 0;
  rusage usage{};
  REQUIRE(wait4(child, &status, 0, &usage) == child);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(folder / "out"), read_file(folder / "err"),
          static_cast<double>(usage.ru_maxrss) / 1024};
}

Ending dtcsim(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), DTCSIM);
  return run_program(std::move(arguments));
}

Ending must_run(std::vector<std::string> arguments) {
  Ending ending = dtcsim(std::move(arguments));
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
