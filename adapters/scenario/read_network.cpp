#include <array>

#include "adapters/scenario/read_parts.hpp"

namespace dtc::scenario {
namespace {

constexpr std::size_t max_scenario_peers = 32;
constexpr std::size_t max_partitions = 64;  // One bit each tells a peer's side.
constexpr double max_time = 1e6;            // s

Partition read_partition(const Value& table, std::size_t peers) {
  Partition partition;
  assign(partition.from, table["from"].number({0, max_time}));
  assign(partition.to, table["to"].required().number({partition.from, max_time}));
  for (const Value& peer : table["peers"].required().list(1, max_scenario_peers))
    partition.peers.push_back(peer.whole_number({0, static_cast<double>(peers)}).value_or(0));
  return partition;
}

}  // namespace

void read_network(const Value& table, Scenario& scenario) {
  NetworkPlan& plan = scenario.network;
  assign(scenario.peers, table["peers"].whole_number({0, max_scenario_peers}));
  assign(plan.link.loss, table["loss"].number({0, 1}));
  assign(plan.link.latency, table["latency"].number({0, 10}));
  assign(plan.link.jitter, table["jitter"].number({0, 10}));
  assign(plan.link.duplication, table["duplication"].number({0, 1}));
  assign(plan.link.seed, table["seed"].whole_number({0, 1e15}));
  for (const Value& partition : table["partition"].list(0, max_partitions))
    plan.partitions.push_back(read_partition(partition, scenario.peers));
  constexpr std::array<std::string_view, 2> modes{"peer-to-peer", "authority"};
  plan.authority = table["mode"].choice("mode", modes) == 1U;
  assign(plan.exercise, table["exercise"].whole_number({0, 4'294'967'295}));
  assign(plan.delay, table["delay"].number({0, 10}));
  assign(plan.max_bandwidth, table["max_bandwidth"].number({2000, infinity}));
  assign(plan.max_repair_time, table["max_repair_time"].number({1, 3600}));
}

}  // namespace dtc::scenario
