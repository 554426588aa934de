#include "tests/adapters/nats/server.hpp"

#include <arpa/inet.h>
#include <unistd.h>

#include <stdexcept>

namespace dtc::test {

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
