#pragma once

#include <list>

#include <dtc/simulated_link.hpp>

#include "tests/support/scenes.hpp"

namespace dtc::test {

inline constexpr SimulatedLinkSettings bad_link{
    .loss = 0.3, .latency = 0.05, .jitter = 0.15, .duplication = 0.1};

/// Cores on one simulated link and one clock. Loose, their soil weighs 1,000 kg/m3, so that 0.1 mm of it is
/// one unit of mass, and queries show its mass exactly.
class Range {
 public:
  static constexpr double step = 0.02;

  struct Node {
    Core core;
    SimulatedLink::End end;
    std::string warnings;
    Core* operator->() { return &core; }
  };

  explicit Range(const SimulatedLinkSettings& link = {}) : link_(sure(SimulatedLink::create(link))) {}

  static Settings settings(NetworkRole role);
  Node& join(const Settings& settings);
  Node& join(NetworkRole role) { return join(settings(role)); }
  /// As in a crash.
  void kill(Node& node);
  SimulatedLink& link() { return link_; }

  /// Calls `each(seconds so far)` before each step.
  void run(double seconds, const std::function<void(double)>& each = {});
  /// Runs until no work is pending and all digests are equal, and says whether that came within two minutes.
  bool settle();

 private:
  SimulatedLink link_;
  std::list<Node> nodes_;
  double now_ = 1;
};

struct Mass {
  std::int64_t gained = 0;  ///< Grams, since the ground was undisturbed.
  std::int64_t dug = 0;     ///< Grams taken from the strata.
};

Mass mass_of(const Core& core);

/// A dozer: a blade, and two tracks behind it.
class Dozer {
 public:
  Dozer(Core& core, Vec2 from, double angle);
  /// Puts it so many metres along its line, at 1 m/s, with the blade 0.15 m deep.
  void place(double distance);
  void remove();

 private:
  Core& core_;
  Vec2 from_;
  double angle_;
  ModifierId blade_;
  std::array<ModifierId, 2> tracks_;
};

}  // namespace dtc::test
