#include "adapters/scenario/actor.hpp"

namespace dtc::scenario {
namespace {

/// The middle comes first.
std::vector<Vec2> places_of(const auto& line) {
  return {(line.from + line.to) * 0.5, line.from, line.to};
}

std::vector<Vec2> places_of(const FightingPosition& position) {
  return {position.at};
}

class WorkParty final : public Actor {
 public:
  WorkParty(const Order& order, Core& core)
      : Actor(order.role), core_(core), time_(order.time), earthwork_(order.earthwork) {}

  std::vector<Vec2> places(double /*duration*/) const override {
    return std::visit([](const auto& work) { return places_of(work); }, earthwork_);
  }

  Status act(double time) override {
    if (ordered_ || time < time_) return {};
    ordered_ = true;
    // The exercise has warned of an order with no ground under it.
    return core_.height(places(time).front()).is(ErrorCode::no_ground) ? Status{} : core_.order(earthwork_);
  }

 private:
  Core& core_;
  double time_;
  Earthwork earthwork_;
  bool ordered_ = false;
};

}  // namespace

Result<std::unique_ptr<Actor>> make_actor(const Order& order, Core& core) {
  return {std::make_unique<WorkParty>(order, core)};
}

}  // namespace dtc::scenario
