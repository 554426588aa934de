#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "adapters/cli/live/controller.hpp"
#include "adapters/cli/live/roll.hpp"
#include "adapters/cli/reports.hpp"

namespace dtc::cli {
namespace {

Result<Controller> join(const ControlRequest& request) {
  const Result<Settings> settings = controller_settings(request);
  if (!settings) return settings.error();
  return Controller::join(request, *settings);
}

}  // namespace

Status exercise_status(const ControlRequest& request) {
  Result<Controller> controller = join(request);
  if (!controller) return controller.status();
  Result<std::vector<Peer>> peers = controller->call_roll();
  if (!peers) return peers.status();
  std::ranges::sort(*peers, {}, [](const Peer& peer) { return std::tie(peer.name, peer.writer); });
  const Core& core = controller->core();
  const Result<std::string> digest = core.digest();
  if (!digest) return digest.status();
  fmt::print("{}",
             request.json ? status_report(*peers, *digest, core.statistics().epoch) : peer_table(*peers));
  return {};
}

Status exercise_reset(const ControlRequest& request) {
  Result<Controller> controller = join(request);
  if (!controller) return controller.status();
  if (Status caught = controller->catch_up(); !caught) return caught;
  Core& core = controller->core();
  if (Status reset = request.area ? core.reset(*request.area) : core.reset(); !reset) return reset;
  return controller->spread(request.area ? "The area was reset" : "The exercise was reset");
}

}  // namespace dtc::cli
