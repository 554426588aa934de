#pragma once

#include <span>
#include <vector>

#include <dtc/core.hpp>

#include "adapters/scenario/scenario.hpp"
#include "adapters/scenario/scenery.hpp"

namespace dtc::cli {

/// A level camera with square pixels.
struct Camera {
  Vec3 eye;
  Vec3 right;
  Vec3 up;
  Vec3 forward;
  int width = 1600;  ///< pixels
  int height = 900;

  Vec2 size() const { return {static_cast<double>(width), static_cast<double>(height)}; }
  /// In pixels: 43 degrees from top to bottom.
  double focal_length() const { return width * (1150.0 / 1600); }
  /// In the camera's axes: right, up and forward.
  Vec3 seen(const Vec3& place) const {
    const Vec3 from = place - eye;
    return {dot(from, right), dot(from, up), dot(from, forward)};
  }
  /// Where in the picture something that is `seen` so lies, in pixels from the top left.
  Vec2 pixel_of(const Vec3& seen) const;
  /// The direction through a place in the picture, in pixels from its top left. It is one unit deep.
  Vec3 ray(Vec2 pixel) const;
};

/// What a picture is to show.
struct Subject {
  std::vector<Vec3> places;  ///< There is at least one.
  Vec3 centre;
  Vec3 normal{0, 0, 1};  ///< Of the ground there, on average.
};

/// Outlines the changed areas and the vehicles among them. Where they are too far apart for ruts to show, it
/// keeps those near the largest change; where there are none, it takes the ground about the origin. The
/// landmarks are held however far apart they are.
Result<Subject> find_subject(const Core& core, std::span<const Box2> changed,
                             std::span<const scenario::Block> vehicles, std::span<const Vec2> landmarks);

/// Comes as close as it can, from the side that shows the subject largest and least hidden by the ground.
Result<Camera> frame(const Subject& subject, const Core& core, const scenario::PictureSettings& settings);

}  // namespace dtc::cli
