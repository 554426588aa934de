#include "adapters/cli/live/joined_network.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "adapters/cli/inputs.hpp"
#include "adapters/cli/live/roll.hpp"
#include "adapters/cli/live/stop_signals.hpp"
#include "adapters/scenario/pace.hpp"
#include "services/base/text.hpp"

namespace dtc::cli {
namespace {

/// s of agreement before leaving, which holds a heartbeat: the peers may be waiting to hear that we agree.
constexpr double farewell_time = 1.3;
constexpr double gone_time = 2 * roll_call_time;  // s of silence, after which a peer is not waited for.

class JoinedNetwork final : public scenario::Network {
 public:
  JoinedNetwork(JoinRequest request, std::unique_ptr<Transport> transport, AttachStore attach_store)
      : request_(std::move(request)),
        transport_(std::move(transport)),
        attach_store_(std::move(attach_store)) {}

  std::vector<std::size_t> peers() const override { return {request_.peer}; }
  bool is_live() const override { return true; }
  std::optional<scenario::DisPort> share_dis_port() const override { return transport_->share_dis_port(); }

  void adjust(std::size_t /*peer*/, NetworkSettings& settings) const override {
    if (!request_.name.empty()) settings.name = request_.name;
    transport_->adjust(settings);
  }

  Status attach(Core& core, const Settings& settings) override {
    const Result<Save> save = attach_store_(core);
    return save ? transport_->attach(core, settings, *save) : save.status();
  }

  Status advance_to(double time) override {
    if (!std::exchange(started_, true)) {
      catch_stop_signals();
      fmt::print(stderr, "Live on {}\n", transport_->place());
    }
    time_ = time;
    pace_.wait_until(time);
    return transport_->poll();
  }

  bool interrupted() const override { return asked_to_stop(); }

  Result<bool> settled(std::span<const Core> cores) override {
    end_ = std::min(end_, asked_to_stop() ? time_ : time_ + request_.stay);
    const std::vector<Peer> heard = cores[0].peers();
    std::vector<Peer> others = heard;
    std::erase_if(others, [](const Peer& peer) { return !is_member(peer) || peer.silence > gone_time; });
    met_ = met_ || !others.empty();
    std::erase_if(others, [](const Peer& peer) { return peer.agreement == Agreement::agreed; });
    const bool idle = scenario::is_idle(cores[0]);
    agreed_since_ = others.empty() && idle ? std::min(agreed_since_, time_) : infinity;
    const bool agreed = time_ >= roll_call_time && time_ - agreed_since_ >= farewell_time;
    if (time_ < (agreed ? end_ : end_ + request_.wait)) return false;
    if (const Status synced = transport_->sync(); !synced) warn({synced.error().message});
    warn(transport_->troubles());
    warn(refusals(heard));
    if (!met_) warn({"no other simulator of this exercise was heard at the end"});
    if (!idle) warn({"left with changes that were not yet sent; --wait gives longer"});
    if (!others.empty()) warn({"left without agreement, for which --wait gives longer: " + listed(others)});
    return true;
  }

 private:
  JoinRequest request_;
  std::unique_ptr<Transport> transport_;
  AttachStore attach_store_;
  scenario::Pace pace_;
  bool started_ = false;
  bool met_ = false;
  double time_ = 0;
  double end_ = infinity;
  double agreed_since_ = infinity;
};

}  // namespace

Result<std::unique_ptr<scenario::Network>> join_live(const JoinRequest& request,
                                                     const scenario::Scenario& scenario,
                                                     AttachStore attach_store) {
  if (request.peer > scenario.peers) {
    return fail(ErrorCode::invalid_argument,
                {"--peer is ", request.peer, ", but the scenario's network.peers is ", scenario.peers});
  }
  Result<std::unique_ptr<Transport>> transport = open_transport(request.transport, scenario.dis);
  if (!transport) return transport.error();
  return {std::make_unique<JoinedNetwork>(request, *std::move(transport), std::move(attach_store))};
}

}  // namespace dtc::cli
