#pragma once

#include "services/sea/shoal_fields.hpp"
#include "services/sea/surface.hpp"

namespace dtc::sea {

/// What all sets do at one place.
struct Stir {
  Motion motion;
  double breaking = 0;
  double surf = 0;  ///< The share that breakers whiten.

  /// Adds a motion whose amplitudes are scaled by a share that varies with the place.
  void add(const Motion& more, const Graded& share);
};

/// One set of trains at one moment, in the open sea and within its coast.
class MovingWaves {
 public:
  MovingWaves(const WeighedWaves& set, double clock);

  void add_to(Stir& stir, Vec2 rest, float spacing, const Graded& share) const;

  /// Of all its trains in the open sea, as in `Motion`.
  double mean_square_slope() const { return tails_.front().slope; }
  double mean_square_squeeze() const { return tails_.front().squeeze; }

 private:
  /// The trains from one block on.
  struct Tail {
    double least_wavenumber = 0;
    double slope = 0;
    double squeeze = 0;
  };

  Motion sum(Vec2 rest, float spacing, const ShoalPatch* shoal) const;

  std::shared_ptr<const Shoal> shoal_;
  const Shoal::Fields* fields_;
  double weight_;
  Box2 area_ = nowhere;
  double margin_ = 0;  // m inside that, over which the open sea gives way.
  std::vector<TrainBlock> blocks_;
  std::vector<Tail> tails_;  // One more than blocks.
};

}  // namespace dtc::sea
