#pragma once

#include <dtc/core.hpp>
#include <dtc/settings.hpp>

#include "adapters/scenario/terrain.hpp"

namespace dtc::viewer {

inline constexpr double view_distance = 8000;  ///< m

/// The world before anything has happened in it. Any thread may read it.
class Land {
 public:
  static Result<std::unique_ptr<Land>> open(const scenario::Scenario& script,
                                            std::vector<std::string>& warnings);

  /// A core on it, which no one else has changed.
  Result<Core> make_core(const Settings& settings) const;

  const scenario::Terrain& terrain() const { return terrain_; }
  /// Those of the scenario's first peer.
  const Settings& settings() const { return settings_; }
  /// `no_height` where there is none.
  std::vector<double> heights(std::span<const Vec2> at) const;
  std::vector<SoilProfile> profiles(std::span<const Vec2> at) const;

 private:
  scenario::Terrain terrain_;
  Settings settings_;
  SupplyConditions conditions_;
  SupplyProfiles profiles_;
  std::optional<Core> undisturbed_;
};

}  // namespace dtc::viewer
