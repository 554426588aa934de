#pragma once

#include <dtc/core_environment.hpp>
#include <dtc/dis/environment_link.hpp>

#include "tests/adapters/dis/exercise.hpp"

namespace dtc::test {

/// An exercise whose nodes have environments.
struct OpenAir {
  explicit OpenAir(const SimulatedLinkSettings& network = {}) : exercise(network) {}

  /// The first to join computes, and so does one that is given a ground of its own.
  Environment& join(const dis::EnvironmentLink& link = {}, dis::GatewaySettings settings = on_the_equator(),
                    const WeatherGrid& grid = {{{-400, -400, 0}, {400, 400, 400}}, 4, 4}) {
    if (airs.empty() || settings.datum_id != on_the_equator().datum_id) settings.duty = dis::Duty::always;
    DisExercise::Node& node = exercise.join(settings);
    Environment& air = airs.emplace_back(must(connect_environment(node.core, {.grid = grid})));
    must(node.gateway->attach(air, link));
    return air;
  }

  void run(double seconds) {
    for (long frames = std::lround(seconds / DisExercise::step); frames > 0; --frames) {
      exercise.run(DisExercise::step);
      for (Environment& air : airs) must(air.update());
    }
  }

  dis::Counts counts(std::size_t node = 0) const { return exercise.nodes[node].counts(); }

  /// What the outside simulator has heard of one kind, since it last asked.
  template <class Kind>
  std::vector<Kind> overheard() const {
    std::vector<Kind> all;
    for (const std::string& datagram : exercise.overheard()) {
      dis::ReadCounts ignored;
      for (const dis::Pdu& pdu : dis::read_datagram(std::as_bytes(std::span(datagram)), 0, ignored)) {
        if (const auto* body = std::get_if<Kind>(&pdu.body)) all.push_back(*body);
      }
    }
    return all;
  }

  std::deque<Environment> airs;
  DisExercise exercise;
};

inline dis::GatewaySettings on_another_ground() {
  dis::GatewaySettings settings = on_the_equator();
  ++settings.datum_id;
  return settings;
}

}  // namespace dtc::test
