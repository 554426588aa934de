#pragma once

#include <functional>
#include <map>

#include "adapters/cli/live/control.hpp"
#include "adapters/scenario/pace.hpp"

namespace dtc::cli {

/// Those of a controller's core. It needs no base surface, as posts hold only changes.
Result<Settings> controller_settings(const ControlRequest& request);

/// A core that joins a live exercise to watch or change it, and runs only while it waits.
class Controller {
 public:
  static Result<Controller> join(const ControlRequest& request, Settings settings);

  Core& core() { return *core_; }

  /// Listens until each peer's lag is known and its ground is here, or the time is up. Fails if none is
  /// heard.
  Result<std::vector<Peer>> call_roll();
  /// Waits until it has held all of each member's ground.
  Status catch_up();
  /// Waits until each member has held this core's ground, and says so. The message starts with `deed`.
  Status spread(const std::string& deed);

 private:
  using Test = std::function<bool(const Peer&)>;

  Controller(std::unique_ptr<Transport> transport, std::unique_ptr<Core> core, std::optional<double> wait)
      : core_(std::move(core)), transport_(std::move(transport)), wait_(wait) {}

  /// Runs until each member has passed the test once, since a busy one soon differs again. Gives the others.
  Result<std::vector<Peer>> await(const Test& test, double limit);
  Error nobody() const;

  std::unique_ptr<Core> core_;
  std::unique_ptr<Transport> transport_;
  std::optional<double> wait_;
  scenario::Pace pace_;
  double time_ = 0;
  std::map<std::uint64_t, Peer> members_;  ///< All that were ever heard, as they last were.
};

}  // namespace dtc::cli
