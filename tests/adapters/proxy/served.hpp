#pragma once

#include <dtc/proxy.hpp>

#include "tests/support/process.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {

/// The words that run a command of `dtcsim`.
std::vector<std::string> dtcsim(const std::string& command, const std::vector<std::string>& options);

/// `dtcsim serve`, on a free port of loopback.
class Served {
 public:
  explicit Served(std::vector<std::string> options = {});

  const std::string& address() const { return address_; }
  /// The deadline is long, so that a busy machine is not taken for an outage.
  proxy::ConnectionSettings client(proxy::Mode mode = proxy::Mode::blocking, double deadline = 60) const {
    return {address_, mode, deadline};
  }
  Core connect(const Settings& settings = {}, proxy::Mode mode = proxy::Mode::blocking,
               double deadline = 60) const {
    return sure(proxy::connect(settings, client(mode, deadline)));
  }

  Process& process() { return *process_; }
  void kill() { process_.reset(); }
  /// At the same address.
  void start();

 private:
  std::vector<std::string> options_;
  std::string address_ = "127.0.0.1:0";
  std::unique_ptr<Process> process_;
};

/// A loaded wheel that rolls east at 2 m/s, a fiftieth of a second at a time.
class Driver {
 public:
  static constexpr double load = 5000;

  explicit Driver(Core& core, Vec2 start = {});
  Status step();
  void drive(int steps);
  Reaction reaction() const { return sure(core_.reaction(id_)); }
  ModifierId id() const { return id_; }
  Vec2 at() const { return at_; }

 private:
  Core& core_;
  ModifierId id_;
  Vec2 at_;
};

/// Updates until no work is pending and the server has answered for all of it. Returns the digest.
std::string settled(Core& core);

}  // namespace dtc::test
