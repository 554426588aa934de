#include "tests/support/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <thread>

namespace dtc::test {

bool eventually(const std::function<bool()>& condition) {
  const char* slowness = std::getenv("DTC_TEST_SLOWNESS");
  const auto deadline =
      std::chrono::steady_clock::now() + std::chrono::minutes(slowness ? std::stoi(slowness) : 1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return true;
}

Process::Process(std::vector<std::string> words) {
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
  const int out = open(folder_.write("out", "").c_str(), O_WRONLY | O_CLOEXEC);
  const int err = open(folder_.write("err", "").c_str(), O_WRONLY | O_CLOEXEC);
  const pid_t parent = getpid();
  id_ = fork();
  if (id_ == 0) {
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent) _exit(126);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    execv(argv[0], argv.data());
    _exit(127);
  }
  close(out);
  close(err);
  if (id_ < 0) throw std::runtime_error("cannot start " + words[0]);
}

Process::~Process() {
  signal(SIGKILL);
  wait();
}

bool Process::prints(std::string_view words) const {
  return eventually([&] { return output().find(words) != std::string::npos; });
}

std::string Process::line_after(std::string_view words) const {
  std::string text;
  const auto has_line = [&] {
    text = output();
    return text.find('\n', text.find(words)) != std::string::npos;
  };
  if (!eventually(has_line)) throw std::runtime_error("it printed only: " + text);
  const std::size_t start = text.find(words) + words.size();
  return text.substr(start, text.find('\n', start) - start);
}

Ending Process::wait() {
  int status = 0;
  rusage usage{};
  const bool ended = id_ > 0 && wait4(id_, &status, 0, &usage) == id_;
  id_ = 0;
  return {ended && WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(folder_ / "out"),
          read_file(folder_ / "err"), static_cast<double>(usage.ru_maxrss) / 1024};
}

void Process::signal(int number) const {
  if (id_ > 0) kill(id_, number);
  // Its threads run on until one of them has taken the signal.
  siginfo_t change{};
  if (id_ > 0 && number == SIGSTOP) waitid(P_PID, id_, &change, WSTOPPED | WEXITED | WNOWAIT);
}

}  // namespace dtc::test
