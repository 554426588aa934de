#pragma once

#include <functional>
#include <optional>

#include <dtc/sea.hpp>

#include "adapters/cli/picture/illumination.hpp"

namespace dtc::cli {

/// What some of a pixel's samples would see if there were no sea.
struct Glimpse {
  int column = 0;
  int count = 0;
  Vec3 light;
  std::optional<Vec3> place;  ///< None for the sky.
  bool is_ground = false;
};

/// The sea's mesh as a camera sees it, lit by the sea's own luminance.
class SeaLayer {
 public:
  /// It is empty until a sea is drawn. All arguments outlive it.
  SeaLayer(const Camera& camera, const Illumination& illumination)
      : camera_(camera), illumination_(illumination) {}

  /// `ground` gives the height of land that lies beyond the picture's own, on any thread.
  Status draw(const Sea& sea, std::function<double(Vec2)> ground);
  /// Lays the water over a row's glimpses. `depths` are as in `Picture`. Any thread may call it.
  Status cover(int row, std::span<Glimpse> glimpses, std::span<float> depths) const;

 private:
  /// The mean of a pixel's samples that see the sea.
  struct Pixel {
    double share = 0;
    double distance = 0;  ///< m ahead of the eye.
    WaterSample water;
  };

  Pixel pixel_at(int column, int row) const;
  void hide_far_land(std::span<const Glimpse> glimpses, std::span<Pixel> pixels) const;
  Vec3 blended(const Glimpse& glimpse, const Pixel& pixel, const Vec3& deep, const Vec3& shallow) const;

  const Camera& camera_;
  const Illumination& illumination_;
  const Sea* sea_ = nullptr;
  std::function<double(Vec2)> ground_;
  SeaSummary summary_;
  SeaMesh mesh_;
  std::vector<Vec3> projected_;  ///< Each vertex's column and row in samples, and 1 / its distance ahead.
  std::vector<std::uint32_t> nearest_;  ///< For each sample, where its triangle starts among the mesh's.
};

}  // namespace dtc::cli
