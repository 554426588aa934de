#pragma once

#include <map>

#include "adapters/scenario/outsiders.hpp"
#include "adapters/viewer/talk/reports.hpp"

namespace dtc::viewer {

/// The vehicles of a DIS exercise, live or recorded.
class Visitors {
 public:
  /// Appends a model for each row of the scenario's table of running gear.
  static void add_models(const scenario::Scenario& script, std::vector<scenario::VehicleModel>& models);
  /// `first_model` is the place of the first of those. A viewer that `watches` other cores leaves the digging
  /// to them, and hears on their `port` if they have one.
  static Result<Visitors> admit(scenario::Scenario script, const scenario::Terrain& terrain,
                                std::size_t first_model, Core& core, bool watches,
                                std::optional<scenario::DisPort> port);

  /// For their dust, and the exercise's weather and smoke. It outlives this.
  Status attach(Environment& environment) { return outsiders_->attach(environment); }
  std::vector<Vec2> places() const { return outsiders_->places(infinity); }
  Status step(double seconds) { return outsiders_->act(time_ += seconds); }
  void draw(std::vector<Likeness>& vehicles);

 private:
  std::unique_ptr<scenario::Outsiders> outsiders_;
  std::map<std::string, std::size_t> models_;  // By the gear's name.
  std::map<std::string, Likeness> drawn_;
  double time_ = 0;
};

}  // namespace dtc::viewer
