#pragma once

#include <dtc/sea.hpp>

#include "adapters/scenario/actor.hpp"
#include "adapters/scenario/route.hpp"
#include "adapters/scenario/sea_plan.hpp"

namespace dtc::scenario {

/// A rigid body that the sea's forces carry, with a helmsman who holds its speed and its route. Update the
/// sea after each time that it acts.
class Boat final : public Actor {
 public:
  /// Of its one reading.
  static constexpr std::string_view part = "hull";

  /// It is put on the water once there is a sea. `wake_id` is as in `HullShape`. All arguments outlive it.
  static Result<std::unique_ptr<Boat>> launch(const Voyage& voyage, std::uint64_t wake_id, const Core& core,
                                              Sea& sea);

  const Voyage& voyage() const { return voyage_; }
  /// About its centre of mass, which the pose places. That is a fifth of its height below its middle.
  const HullShape& shape() const { return shape_; }
  const Pose& pose() const { return pose_; }
  /// As of the last time that it acted.
  const Reaction& reaction() const { return reaction_; }
  bool is_launched() const { return time_.has_value(); }
  /// m along its path.
  double distance() const { return distance_; }
  bool has_arrived() const;
  /// s at which it first touched the ground or ice.
  std::optional<double> aground() const { return aground_; }

  std::vector<Vec2> places(double /*duration*/) const override { return {}; }
  Status act(double time) override;
  Status read(std::vector<Reading>& readings) const override;
  Status retire(Scenery& scenery) override;
  std::string remark() const override;

 private:
  struct Helm {
    Vec2 thrust;      ///< m/s2
    double turn = 0;  ///< rad/s2 to the left.
  };

  Boat(const Voyage& voyage, HullShape shape, ModifierId hull, const Core& core, Sea& sea);

  Status put_on_water(double time);
  Helm steer(double time, double step);
  void move(double step, const Helm& helm);
  Status keep_off_bottom(double time);

  const Voyage& voyage_;
  HullShape shape_;
  ModifierId hull_;
  const Core& core_;
  Sea& sea_;
  Route route_;
  Pose pose_;
  Reaction reaction_;
  std::optional<double> time_;
  double distance_ = 0;
  double throttle_ = 0;  ///< m/s2 that the drag has been found to take.
  std::optional<double> aground_;
};

}  // namespace dtc::scenario
