#include "tests/adapters/nats/server.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>
#include <thread>

namespace dtc::test {

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return true;
}

Process::Process(std::vector<std::string> words) {
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
  const int output = open(folder_.write("output", "").c_str(), O_WRONLY | O_CLOEXEC);
  const pid_t parent = getpid();
  id_ = fork();
  if (id_ == 0) {
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent) _exit(126);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    execv(argv[0], argv.data());
    _exit(127);
  }
  close(output);
  if (id_ < 0) throw std::runtime_error("cannot start " + words[0]);
}

Process::~Process() {
  signal(SIGKILL);
  wait();
}

bool Process::prints(std::string_view words) const {
  return eventually([&] { return output().find(words) != std::string::npos; });
}

int Process::wait() {
  int status = 0;
  const bool ended = id_ > 0 && waitpid(id_, &status, 0) == id_;
  id_ = 0;
  return ended && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void Process::signal(int number) const {
  if (id_ > 0) kill(id_, number);
}

Port::Port() : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  // While we hold the port the system gives it to no other program, but Linux lets a server bind it by
  // number.
  const int yes = 1;
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* const general = reinterpret_cast<sockaddr*>(&address);
  if (bind(socket_, general, size) != 0 || getsockname(socket_, general, &size) != 0 ||
      setsockopt(socket_, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0) {
    throw std::runtime_error("there is no free port");
  }
  number_ = std::to_string(ntohs(address.sin_port));
}

Port::~Port() {
  close(socket_);
}

Server::Server(std::vector<std::string> arguments) : arguments_(std::move(arguments)) {
  arguments_.insert(arguments_.begin(),
                    {NATS_SERVER, "-a", "127.0.0.1", "-p", port_.number(), "-sd", folder_ / "store"});
  start();
}

void Server::start() {
  process_.emplace(arguments_);
  if (!process_->prints("Server is ready")) throw std::runtime_error(process_->output());
}

Cluster::Cluster() {
  for (int i = 0; i < 3; ++i) {
    servers[i].emplace(std::vector<std::string>{"-js", "-n", std::to_string(i), "--cluster_name", "test",
                                                "--cluster", routes[i].url(), "--routes",
                                                routes[(i + 1) % 3].url() + "," + routes[(i + 2) % 3].url()});
  }
}

}  // namespace dtc::test
