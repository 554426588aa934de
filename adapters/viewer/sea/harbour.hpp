#pragma once

#include "adapters/scenario/boat.hpp"
#include "adapters/viewer/sea/pilot_boat.hpp"

namespace dtc::viewer {

/// The world's sea, and the boats on it. It has no water unless a script, a store or a peer gives it some.
class Harbour {
 public:
  /// The core and the environment outlive it.
  static Result<std::unique_ptr<Harbour>> open(const Core& core, Environment& environment);

  /// Any thread may query it.
  const Sea& sea() const { return sea_; }
  /// Minus infinity if there is no sea.
  double level() const;
  std::optional<SeaReading> reading() const;
  /// The length, beam and height of each boat.
  std::vector<Vec3> hulls() const;
  /// Null unless it has that name.
  PilotBoat* boat(std::string_view name) const { return name == PilotBoat::name ? boat_.get() : nullptr; }

  /// Starts the script's sea and boats, or else the sea that there first was, and launches the pages' boat.
  Status populate(const scenario::Scenario& script, const scenario::Terrain& terrain, Vec2 near);
  /// Moves the boats, in the step that ends at this time. One of the script's that fails is taken away.
  Status act(double time, double step);
  Status update() { return sea_.update(); }
  /// Over so many seconds.
  Status change(const SetSea& request, double fade);
  /// A charge on the bed is lifted to just under the surface, where a page has clicked, but still deep
  /// enough for the sea to smother its smoke.
  Explosion near_surface(Explosion explosion) const;
  /// `first_model` is the place of the first of the `hulls` among the pages' models.
  void draw(std::size_t first_model, std::vector<Likeness>& vehicles) const;

 private:
  Harbour(const Core& core, Environment& environment, Sea sea)
      : core_(core), environment_(environment), sea_(std::move(sea)) {}

  const Core& core_;
  Environment& environment_;
  Sea sea_;
  std::optional<SeaState> first_;
  std::unique_ptr<scenario::Actor> changer_;
  std::span<const scenario::Voyage> voyages_;
  std::vector<std::unique_ptr<scenario::Boat>> scripted_;  // One for each voyage, or null.
  std::unique_ptr<PilotBoat> boat_;
};

}  // namespace dtc::viewer
