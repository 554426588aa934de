#pragma once

#include <numbers>
#include <optional>
#include <vector>

#include "adapters/cli/picture/materials.hpp"
#include "adapters/cli/picture/outlook.hpp"

namespace dtc::cli {

inline Vec3 as_light(const Colour& colour) {
  return {colour[0], colour[1], colour[2]};
}

/// The light that falls on a scene, the sky and the haze. All is scaled to the picture's exposure.
class Illumination {
 public:
  /// The sun, the moon, a flare or a fire.
  struct Source {
    Vec3 at;     ///< Its place if it is near, and otherwise a unit vector towards it.
    Vec3 light;  ///< On a surface that faces it, and if it is near, 1 m away.
    bool is_near = false;
    double cone = -1;  ///< The cosine of the angle from straight down within which it shines.
  };
  struct Beam {
    Vec3 toward;  ///< A unit vector.
    Vec3 light;
  };

  /// A fine day, with the sun where it shows the subject's relief best.
  Illumination(const Subject& subject, const Camera& camera, const Winter& winter);
  /// The environment's. The exposure follows the light on the subject, but not so far that night is day.
  Illumination(const Subject& subject, const Camera& camera, const Winter& winter, const Outlook& outlook);

  /// The first is the brightest of those above the subject, and casts the shadows.
  const std::vector<Source>& sources() const { return sources_; }
  Beam beam(const Source& source, const Vec3& place) const;
  /// From the sky and the ground, on a surface with this unit normal.
  Vec3 ambient(const Vec3& normal) const { return mix(groundlight_, skylight_, (1 + normal.z) / 2); }
  /// The light on a level surface, unshaded, as a share of a fine day's.
  Vec3 dimming(const Vec3& place) const;
  /// The light from a unit direction.
  Vec3 sky(const Vec3& direction) const;
  /// The share of a place's light that the haze lets through to the eye, and what takes the rest's place.
  double clearness(const Vec3& place) const;
  Vec3 haze(const Vec3& place) const;
  /// What a luminance in cd/m2 comes to.
  Vec3 exposed(const Vec3& luminance) const { return luminance * (std::numbers::pi * per_lux_); }

 private:
  Vec3 horizon(const Vec3& direction) const;
  double fog_depth(const Vec3& from, const Vec3& to) const;
  double clearness(const Vec3& from, const Vec3& to) const;

  Vec3 eye_;
  std::vector<Source> sources_;
  Vec3 skylight_;
  Vec3 groundlight_;
  HazeLook haze_;
  double ground_level_ = 0;
  std::optional<Sky> sky_;
  double per_lux_ = 1;
};

}  // namespace dtc::cli
