#pragma once

#include "adapters/scenario/environment.hpp"
#include "adapters/viewer/talk/reports.hpp"

namespace dtc::viewer {

/// A scenario's scripted actors and weather, of all its peers, on one core.
class Troupe {
 public:
  /// Appends the model of each of its vehicles, in their order, as pages know them.
  static void add_models(const scenario::Scenario& script, std::vector<scenario::VehicleModel>& models);
  /// `first_model` is the place of the first of those.
  static Result<std::unique_ptr<Troupe>> cast(const scenario::Scenario& script,
                                              const scenario::Terrain& terrain, std::size_t first_model,
                                              Core& core, Environment& environment);
  Troupe(const Troupe&) = delete;
  Troupe& operator=(const Troupe&) = delete;
  ~Troupe() { retire(); }

  /// Where they will touch the ground.
  std::vector<Vec2> places() const;
  /// Sends the weather of time zero, which the first step would otherwise do.
  Status start_weather();
  /// Before the step that ends at this time. At the script's end they retire, and so does one that fails.
  Status act(double time);
  /// Lowers those that have retired onto what now shows under them.
  void reseat(const Core& core);
  /// Those that have retired stay where they stopped.
  void draw(std::vector<Likeness>& vehicles);

 private:
  struct Player {
    std::unique_ptr<scenario::Actor> actor;
    const scenario::VehicleModel* model = nullptr;
    std::size_t model_index = 0;
    std::optional<Likeness> likeness;
  };

  Troupe(double duration, Environment& environment) : duration_(duration), environment_(environment) {}
  static void retire(Player& player);
  void retire();

  double duration_;
  Environment& environment_;
  std::vector<Player> players_;
  std::size_t first_of_weather_ = 0;
};

}  // namespace dtc::viewer
