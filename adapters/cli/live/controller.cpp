#include "adapters/cli/live/controller.hpp"

#include <fmt/format.h>

#include <set>

#include <dtc/dtc.hpp>

#include "adapters/cli/inputs.hpp"
#include "adapters/cli/live/roll.hpp"
#include "services/base/text.hpp"

namespace dtc::cli {
namespace {

constexpr double step = 0.01;        // s
constexpr double status_wait = 5;    // s
constexpr double control_wait = 60;  // s

bool is_held(const Peer& peer) {
  return peer.agreement == Agreement::agreed || peer.agreement == Agreement::behind;
}

Result<scenario::Scenario> script_of(const ControlRequest& request) {
  if (request.scenario.empty()) return scenario::Scenario{};
  return scenario::read_scenario(request.scenario);
}

}  // namespace

Result<Settings> controller_settings(const ControlRequest& request) {
  const Result<scenario::Scenario> script = script_of(request);
  if (!script) return script.error();
  Settings settings = scenario::settings_for(*script, request.terrain_name.value_or(""), 0);
  if (!request.terrain_name) {
    const auto terrain =
        scenario::open_terrain(chosen_terrain(script->terrain, request.terrain, request.options));
    if (!terrain) return terrain.error();
    settings.terrain_name = terrain->name;
  }
  settings.grid.spacing = request.spacing.value_or(settings.grid.spacing);
  settings.grid.cell_posts = request.cell_posts.value_or(settings.grid.cell_posts);
  settings.network.exercise = request.exercise.value_or(settings.network.exercise);
  settings.network.role = NetworkRole::controller;
  settings.network.name = "dtcsim exercise";
  settings.network.send_interval = 0;  // So that the list of peers, which is as of the last send, is fresh.
  // It does not know the slopes or the strata, so it must move no soil.
  settings.physics.slumping = false;
  return settings;
}

Result<Controller> Controller::join(const ControlRequest& request, Settings settings) {
  const Result<scenario::Scenario> script = script_of(request);
  if (!script) return script.error();
  Result<std::unique_ptr<Transport>> transport = open_transport(request.transport, script->dis);
  if (!transport) return transport.error();
  (*transport)->adjust(settings.network);
  Result<Core> core = create_core(settings);
  if (!core) return core.error();
  Controller made(*std::move(transport), std::make_unique<Core>(*std::move(core)), request.wait);
  Status status = made.transport_->attach(made.core(), settings, {});
  if (status) status = made.transport_->sync();
  if (!status) return status.error();
  return made;
}

Result<std::vector<Peer>> Controller::await(const Test& test, double limit) {
  const double end = time_ + limit;
  std::set<std::uint64_t> passed;
  for (;;) {
    pace_.wait_until(time_ += step);
    if (const Status status = first_failure({transport_->poll(), core_->update(step)}); !status)
      return status.error();
    for (const Peer& peer : core_->peers()) {
      if (!is_member(peer)) continue;
      members_[peer.writer] = peer;
      if (test(peer)) passed.insert(peer.writer);
    }
    if (time_ >= end || (time_ >= roll_call_time && passed.size() == members_.size())) break;
  }
  std::vector<Peer> others;
  for (const auto& [writer, peer] : members_) {
    if (!passed.contains(writer)) others.push_back(peer);
  }
  return others;
}

Error Controller::nobody() const {
  return fail(ErrorCode::invalid_argument,
              {"no simulator of this exercise was heard on ", transport_->place(),
               "; check the address, the key and the terrain"});
}

Result<std::vector<Peer>> Controller::call_roll() {
  const auto known = [](const Peer& peer) { return peer.lag && is_held(peer); };
  if (const auto others = await(known, wait_.value_or(status_wait)); !others) return others.error();
  warn(transport_->troubles());
  std::vector<Peer> peers = core_->peers();
  if (peers.empty()) return nobody();
  return peers;
}

Status Controller::catch_up() {
  const double limit = wait_.value_or(control_wait);
  const Result<std::vector<Peer>> others = await(is_held, limit);
  if (!others) return others.status();
  warn(transport_->troubles());
  warn(refusals(core_->peers()));
  if (members_.empty()) return nobody();
  if (others->empty()) return {};
  return fail(ErrorCode::limit_exceeded, {"nothing was done, as ", limit,
                                          " s (--wait) were too few to catch up with ", listed(*others)});
}

Status Controller::spread(const std::string& deed) {
  // Until the core is idle, a peer may agree with the ground as it was before the deed.
  const auto agrees = [&](const Peer& peer) {
    return peer.agreement == Agreement::agreed && scenario::is_idle(*core_);
  };
  const double limit = wait_.value_or(control_wait);
  const auto others = await(agrees, limit);
  if (!others) return others.error();
  if (Status synced = transport_->sync(); !synced) return synced;
  if (!others->empty()) {
    return fail(ErrorCode::limit_exceeded,
                {deed, ", but within ", limit, " s (--wait) these did not agree: ", listed(*others)});
  }
  fmt::print(stderr, "{}, and every simulator agrees ({} of them).\n", deed, members_.size());
  return {};
}

}  // namespace dtc::cli
