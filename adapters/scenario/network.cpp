#include "adapters/scenario/network.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "services/base/text.hpp"

namespace dtc::scenario {
namespace {

constexpr double check_interval = 0.1;  // s. A digest costs as much as the area that has changed.

class SimulatedNetwork final : public Network {
 public:
  SimulatedNetwork(const Scenario& scenario, SimulatedLink link)
      : count_(scenario.peers + 1), plan_(scenario.network), link_(std::move(link)) {}

  std::vector<std::size_t> peers() const override {
    std::vector<std::size_t> all(count_);
    std::iota(all.begin(), all.end(), 0);
    return all;
  }

  void adjust(std::size_t peer, NetworkSettings& settings) const override { settings.writer = peer + 1; }

  Status attach(Core& core, const Settings& /*settings*/) override {
    const SimulatedLink::End& end = ends_.emplace_back(link_.join());
    return first_failure({core.set_command(end.send()), core.set_command(end.receive()),
                          core.set_command(Clock([this](double& time) { time = time_; }))});
  }

  Status advance_to(double time) override {
    link_.advance(time - time_);
    time_ = time;
    if (plan_.partitions.empty()) return {};
    // Two peers hear each other when they are on the same side of every partition.
    std::vector<std::uint64_t> sides(ends_.size());
    for (const Partition& partition : plan_.partitions) {
      for (std::size_t peer = 0; peer < sides.size(); ++peer)
        sides[peer] = sides[peer] * 2 + (partition.cuts_off(peer, time) ? 1 : 0);
    }
    for (std::size_t peer = 0; peer < sides.size(); ++peer)
      link_.set_group(ends_[peer], static_cast<int>(std::ranges::find(sides, sides[peer]) - sides.begin()));
    return {};
  }

  Result<bool> settled(std::span<const Core> cores) override {
    first_asked_ = std::min(first_asked_, time_);
    if (time_ < next_check_) return false;
    next_check_ = time_ + check_interval;
    const Result<std::vector<std::size_t>> behind = out_of_step(cores);
    if (!behind) return behind.error();
    if (behind->empty()) {
      // An order that is still on its way to an authority shows in no digest.
      equal_since_ = std::min(equal_since_, time_);
      const double flight = plan_.link.latency + plan_.link.jitter + plan_.delay + check_interval;
      return !plan_.authority || time_ - equal_since_ > flight;
    }
    equal_since_ = infinity;
    if (time_ - first_asked_ < plan_.max_repair_time) return false;
    return fail(ErrorCode::limit_exceeded,
                {"the peers did not settle within ", plan_.max_repair_time,
                 " s of the end; out of step: ", fmt::format("peer {}", fmt::join(*behind, ", peer ")),
                 ". Raise network.max_repair_time, or ease network.loss, max_bandwidth or the partitions"});
  }

 private:
  /// The peers that are busy, or whose ground is not the first one's.
  static Result<std::vector<std::size_t>> out_of_step(std::span<const Core> cores) {
    std::vector<std::size_t> behind;
    std::string first;
    for (std::size_t peer = 0; peer < cores.size(); ++peer) {
      const Result<std::string> digest = cores.size() > 1 ? cores[peer].digest() : first;
      if (!digest) return digest.error();
      if (peer == 0) first = *digest;
      if (*digest != first || !is_idle(cores[peer])) behind.push_back(peer);
    }
    return behind;
  }

  std::size_t count_;
  NetworkPlan plan_;
  SimulatedLink link_;
  std::vector<SimulatedLink::End> ends_;
  double time_ = 0;
  double first_asked_ = infinity;
  double next_check_ = 0;
  double equal_since_ = infinity;
};

}  // namespace

bool Partition::cuts_off(std::size_t peer, double time) const {
  return time >= from && time < to && std::ranges::count(peers, peer) > 0;
}

Result<std::unique_ptr<Network>> simulate_network(const Scenario& scenario) {
  Result<SimulatedLink> link = SimulatedLink::create(scenario.network.link);
  if (!link) return link.error();
  return {std::make_unique<SimulatedNetwork>(scenario, *std::move(link))};
}

Settings settings_for(const Scenario& scenario, const std::string& terrain_name, std::size_t peer) {
  Settings settings{.terrain_name = terrain_name, .grid = scenario.grid, .soils = scenario.soils};
  settings.physics = scenario.physics;
  const NetworkPlan& plan = scenario.network;
  NetworkSettings& network = settings.network;
  network.name = fmt::format("peer {}", peer);
  network.exercise = plan.exercise;
  network.delay = plan.delay;
  network.max_bandwidth = plan.max_bandwidth;
  if (plan.authority) network.role = peer == 0 ? NetworkRole::authority : NetworkRole::client;
  return settings;
}

bool is_idle(const Core& core) {
  const Statistics statistics = core.statistics();
  return statistics.pending_work == 0 && statistics.unsent_tiles == 0;
}

}  // namespace dtc::scenario
