#pragma once

#include <memory>

#include "adapters/viewer/talk/reports.hpp"
#include "adapters/viewer/talk/requests.hpp"

namespace dtc::viewer {

/// The truck, the tank and the dozer that pages drive, in a Bullet world of their own.
class Fleet {
 public:
  /// Parks those for which there is room near a place, away from some others, and above a water level.
  static Result<std::unique_ptr<Fleet>> park(Core& core, Vec2 near, std::span<const Vec2> away_from,
                                             double waterline);
  virtual ~Fleet() = default;

  virtual Status drive(const Drive& request) = 0;
  virtual Status recover(const Recover& request) = 0;
  /// Sets them all at rest on what now shows under them.
  virtual void reseat() = 0;
  /// Updates the core.
  virtual Status step(double seconds) = 0;
  /// Their models are places in `standard_vehicles`.
  virtual void draw(std::vector<Likeness>& vehicles) const = 0;
};

}  // namespace dtc::viewer
