#pragma once

#include <dtc/sea_surface.hpp>

#include "services/sea/shoal.hpp"

namespace dtc::sea {

/// Wakes or ripples at one moment. It does not change, and any thread may read it.
class Disturbance {
 public:
  virtual ~Disturbance() = default;
  /// Adds to the z, the normal, the velocity and the foam of samples, by their places in plan. It leaves out
  /// the wake of one vessel, unless that is zero. For the spacings, see `SeaSurface::displace`.
  virtual void add_to(std::span<WaterSample> samples, std::span<const float> spacings,
                      std::uint64_t but_vessel) const = 0;
};

struct WeighedWaves {
  std::shared_ptr<const WaveSet> waves;
  std::shared_ptr<const Shoal> shoal;  ///< Null, or ready.
  double weight = 1;                   ///< On its amplitudes. The squares add up to 1.
};

/// The sea at one moment, with its mean at its level. It does not change, and any thread may read it. It
/// fills in all of a sample but the depth, and never says that one is dry.
class SeaSurface {
 public:
  /// There is at least one set. The ice may be null.
  SeaSurface(std::vector<WeighedWaves> sets, double clock, std::shared_ptr<const IceMap> ice = {},
             std::vector<std::shared_ptr<const Disturbance>> disturbances = {});
  ~SeaSurface();

  /// The sets' levels, by the squares of their weights.
  double level() const;

  /// Where the particles are that rest at these places, which must be finite. If there are spacings, one for
  /// each place, a train fades out as its length falls from four of those to two, and adds to the roughness.
  void displace(std::span<const Vec2> rests, std::span<const float> spacings,
                std::span<WaterSample> samples) const;
  /// The surface straight above or below each place, to within 0.1 mm. All have one spacing, which may be
  /// zero.
  void find(std::span<const Vec2> at, std::span<WaterSample> samples, float spacing = 0,
            std::uint64_t but_vessel = 0) const;

 private:
  struct Parts;
  std::unique_ptr<const Parts> parts_;
};

}  // namespace dtc::sea
