#include "adapters/scenario/actor.hpp"

namespace dtc::scenario {
namespace {

class Charge final : public Actor {
 public:
  Charge(const Detonation& detonation, Core& core)
      : Actor(detonation.role), core_(core), time_(detonation.time), explosion_(detonation.explosion) {}

  std::vector<Vec2> places(double /*duration*/) const override { return {explosion_.at}; }

  Status act(double time) override {
    if (spent_ || time < time_) return {};
    spent_ = true;
    // The exercise has warned of a charge with no ground under it.
    return core_.height(explosion_.at).is(ErrorCode::no_ground) ? Status{} : core_.detonate(explosion_);
  }

 private:
  Core& core_;
  double time_;
  Explosion explosion_;
  bool spent_ = false;
};

}  // namespace

Result<std::unique_ptr<Actor>> make_actor(const Detonation& detonation, Core& core) {
  return {std::make_unique<Charge>(detonation, core)};
}

}  // namespace dtc::scenario
