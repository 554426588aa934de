#pragma once

#include <filesystem>

#include <dtc/sqlite/store.hpp>

#include "tests/bench/exercise/fleet.hpp"
#include "tests/bench/exercise/listener.hpp"
#include "tests/bench/exercise/second_thread.hpp"

namespace dtc::test {

struct ExercisePlan {
  std::filesystem::path terrain;
  std::filesystem::path store;  ///< A new file.
  std::size_t vehicles = 1000;
  double side = infinity;  ///< m. A small square is soon as churned as the whole terrain is after an hour.
  std::size_t memory_limit = 1'000'000'000;
  bool second_thread = true;
  double rut_lag = 0;
};

/// The `exercise` workload: a fleet, a crater a second, an IG's view, a listening peer and a store.
class Exercise {
 public:
  static constexpr int frames_per_second = 60;

  explicit Exercise(const ExercisePlan& plan);

  /// All of the simulator's own work in a frame, the pick-up included.
  void run_frame();
  /// Waits for the listener, if that is far behind.
  void pass_messages() { listener_.end_frame(core_); }
  /// Stops the vehicles, and waits up to ten minutes for the listener to hold the same ground. Throws if
  /// digging or sending has not ended by then.
  bool listener_agrees();

  const Core& core() const { return core_; }
  const Fleet& fleet() const { return fleet_; }
  const Listener& listener() const { return listener_; }
  /// Of the last pick-up.
  const PickUp& picked() const { return *picked_; }

 private:
  Box2 lay_terrain(const ExercisePlan& plan);
  void add_view();

  Listener listener_;
  Core core_;
  SupplyTriangles triangles_;
  Box2 area_;
  sqlite::Store store_;
  Fleet fleet_;
  Dice dice_{2};
  std::uint64_t frames_ = 0;
  double now_ = 0;
  ViewId view_;
  std::vector<MeshTriangle> drawn_;
  Result<PickUp> picked_ = PickUp{};
  std::optional<SecondThread> second_;
};

}  // namespace dtc::test
