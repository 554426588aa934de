#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/process.hpp"

namespace dtc::test {

/// A port on loopback that is ours, and on which nothing listens.
class Port {
 public:
  Port();
  Port(const Port&) = delete;
  Port& operator=(const Port&) = delete;
  ~Port();

  const std::string& number() const { return number_; }
  std::string url() const { return "nats://127.0.0.1:" + number_; }

 private:
  int socket_ = -1;
  std::string number_;
};

/// A real nats-server on loopback.
class Server {
 public:
  explicit Server(std::vector<std::string> arguments = {"-js"});

  /// On the same port, with the same files.
  void start();
  /// With SIGKILL.
  void kill() { process_.reset(); }
  void signal(int number) const { process_->signal(number); }
  std::string url() const { return port_.url(); }

 private:
  std::vector<std::string> arguments_;
  TemporaryFolder folder_;
  Port port_;
  std::optional<Process> process_;
};

/// Three servers with JetStream, named "0", "1" and "2".
struct Cluster {
  Cluster();

  Port routes[3];
  std::optional<Server> servers[3];
};

}  // namespace dtc::test
