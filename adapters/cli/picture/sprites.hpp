#pragma once

#include <span>
#include <vector>

#include "adapters/cli/picture/illumination.hpp"

namespace dtc::cli {

/// Smoke, dust, clouds, flares and what is falling, laid over the solid things of a picture.
class Sprites {
 public:
  /// The camera and the illumination outlive it.
  Sprites(const Outlook& outlook, const Camera& camera, const Illumination& illumination);

  /// `depths` are as in `Picture`. Any thread may call it.
  void draw_row(int row, std::span<Vec3> light, std::span<const float> depths) const;

 private:
  /// An ellipsoid, in whose own space it is a sphere of radius 1 about the origin.
  struct Billow {
    Box2 pixels;
    Vec3 eye;    ///< In that space, as are the next two.
    Basis rays;  ///< The camera's right, up and forward.
    Vec3 sun;
    Vec2 shift;        ///< Into the texture.
    double depth = 0;  ///< The optical one, through its centre.
    Vec3 shaded;
    Vec3 sunlit;  ///< What its side towards the sun has more.
  };
  struct Glare {
    Vec2 pixel;
    double depth = 0;   ///< m
    double radius = 0;  ///< pixels
    Vec3 peak;
  };

  void add_billow(const Sprite& sprite);
  void add_glare(const Sprite& sprite);
  void draw_falling(int row, std::span<Vec3> light) const;

  const Camera& camera_;
  const Illumination& illumination_;
  Weather weather_;
  std::vector<Billow> billows_;  ///< From front to back.
  std::vector<Glare> glares_;
  std::vector<float> texture_;
};

}  // namespace dtc::cli
