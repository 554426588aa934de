#pragma once

#include <functional>

#include "adapters/cli/live/transport.hpp"
#include "adapters/scenario/network.hpp"

namespace dtc::cli {

struct JoinRequest {
  TransportRequest transport;
  std::size_t peer = 0;  ///< Whose actors to play.
  std::string name;
  double stay = 0;   ///< s after the script's end.
  double wait = 10;  ///< s after that, at most, for the peers to agree.
};

/// Attaches a core's own store, if it has one, and gives its `Save`.
using AttachStore = std::function<Result<Save>(Core&)>;

/// One of a scenario's peers in a live exercise, in real time and by the system's clock.
Result<std::unique_ptr<scenario::Network>> join_live(const JoinRequest& request,
                                                     const scenario::Scenario& scenario,
                                                     AttachStore attach_store);

}  // namespace dtc::cli
