#include "adapters/scenario/sea.hpp"

#include <dtc/environment.hpp>

namespace dtc::scenario {
namespace {

class SeaChanger final : public Actor {
 public:
  SeaChanger(const SeaPlan& script, const Terrain& terrain, Sea& sea, Environment& environment)
      : Actor(script.changes.empty() ? Role{} : script.changes[0].role),
        left_(script.changes),
        first_(left_.data()),
        terrain_(terrain),
        sea_(sea),
        environment_(environment) {}

  std::vector<Vec2> places(double /*duration*/) const override { return {}; }

  Status act(double time) override {
    for (; !left_.empty() && left_[0].time <= time; left_ = left_.subspan(1)) {
      const SeaChange& change = left_[0];
      // Weather that was sent in this frame takes effect at an update.
      Status status = environment_.update();
      if (status)
        status =
            sea_.set_state(state_of(change, terrain_, environment_.settings().geo_origin.north), change.fade);
      if (status.is(ErrorCode::pending)) return {};
      if (!status) return &change == first_ ? status : blamed(change.role, status.error());
    }
    return {};
  }

 private:
  std::span<const SeaChange> left_;
  const SeaChange* first_;
  const Terrain& terrain_;
  Sea& sea_;
  Environment& environment_;
};

}  // namespace

std::unique_ptr<Actor> make_sea_changer(const SeaPlan& script, const Terrain& terrain, Sea& sea,
                                        Environment& environment) {
  return std::make_unique<SeaChanger>(script, terrain, sea, environment);
}

}  // namespace dtc::scenario
