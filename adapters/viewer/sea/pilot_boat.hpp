#pragma once

#include <memory>

#include <dtc/sea.hpp>

#include "adapters/viewer/talk/reports.hpp"
#include "adapters/viewer/talk/requests.hpp"

namespace dtc::viewer {

/// The boat that pages steer: one rigid body, which the sea's hull forces hold up, and the bed stops.
class PilotBoat {
 public:
  static constexpr const char* name = "boat";
  static constexpr Vec3 size{9, 3, 1.7};  ///< Its length, beam and height.

  /// In the nearest water that is deep enough; null if there is none. The core and the sea outlive it.
  static Result<std::unique_ptr<PilotBoat>> launch(const Core& core, Sea& sea, Vec2 near);
  virtual ~PilotBoat() = default;

  virtual void set_controls(const Controls& controls) = 0;
  /// Upright and still. Without a place, one that is aground is towed to the nearest deep water.
  virtual Status recover(std::optional<Vec2> at) = 0;
  /// Moves it by the forces of the sea's last update.
  virtual Status step(double seconds) = 0;
  /// Without its model.
  virtual Likeness likeness() const = 0;
};

}  // namespace dtc::viewer
