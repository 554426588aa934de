#pragma once

#include <optional>

#include <dtc/dis/capture.hpp>

#include "adapters/scenario/actor.hpp"
#include "adapters/scenario/network.hpp"
#include "adapters/scenario/pace.hpp"
#include "adapters/scenario/terrain.hpp"

namespace dtc::scenario {

/// The simulators of a DIS exercise, live or recorded, as one actor.
class Outsiders final : public Actor {
 public:
  /// Only on a live network does the gateway speak, and stand for election. Otherwise it keeps a live
  /// exercise to real time itself. A network that runs over DIS lends it its port.
  static Result<std::unique_ptr<Outsiders>> create(const Scenario& scenario, const Terrain& terrain,
                                                   Core& core, const Network& network);
  Outsiders(Role role, Core& core) : Actor(std::move(role)), core_(core) {}

  std::vector<Vec2> places(double /*duration*/) const override { return places_; }
  Status act(double time) override;
  Status read(std::vector<Reading>& readings) const override;
  Status retire(Scenery& scenery) override;

  /// Joins the core's environment, which outlives this, to the exercise.
  Status attach(Environment& environment) { return gateway_->attach(environment); }

  /// Until it retires.
  std::vector<dis::Entity> entities() const { return gateway_->entities(); }

  /// These are known once it has retired.
  const dis::Counts& counts() const { return counts_; }
  std::vector<std::string> warnings() const;

 private:
  Core& core_;
  std::optional<dis::Capture> capture_;
  std::optional<dis::Gateway> gateway_;
  std::vector<Vec2> places_;
  bool paces_ = false;
  Pace pace_;
  double time_ = 0;
  double ended_ = infinity;  ///< When the capture did.
  dis::Counts counts_;
};

}  // namespace dtc::scenario
