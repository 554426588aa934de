#pragma once

#include <span>

#include "adapters/cli/picture/air_shadows.hpp"
#include "adapters/cli/picture/illumination.hpp"
#include "adapters/cli/picture/markings.hpp"
#include "adapters/cli/picture/materials.hpp"
#include "adapters/cli/picture/shadows.hpp"
#include "adapters/cli/picture/snow_look.hpp"
#include "adapters/cli/picture/weathering.hpp"

namespace dtc::cli {

/// Where a ray from the eye meets a facet.
struct Hit {
  const Facet* facet = nullptr;
  Spot spot;
  Vec3 flat_normal;  ///< The facet's own, on the eye's side.
  Wear wear;
};

Hit hit_on(const Model& model, const Facet& facet, const Camera& camera, const Vec3& ray);

/// Sun, sky, water and haze.
class Lighting {
 public:
  /// The model fades out at `reach` metres from the subject, where it ends. All but the model outlive this.
  Lighting(const Model& model, const Subject& subject, const Camera& camera, double reach,
           std::span<const scenario::Lake> lakes, std::span<const Soil> soils, Season season,
           const Illumination& illumination, const Conditions& conditions, const AirShadows& air_shadows);

  /// The light that reaches the eye from a hit, on ground that is covered so.
  Vec3 light_from(const Hit& hit, Cover cover, const SnowSpot& snow) const;

 private:
  Vec3 lit(const Hit& hit, const Look& look) const;
  Vec3 from_bare_ground(const Hit& hit, Cover cover, const SnowSample& snow) const;
  Vec3 from_soil(const Hit& hit, const Look& look, const Wear& wear) const;
  Vec3 from_ground(const Hit& hit, Cover cover, const SnowSpot& snow) const;
  Vec3 from_thing(const Hit& hit) const;
  Vec3 through_water(const Vec3& light, const Spot& bed, double depth) const;

  Vec3 eye_;
  Vec3 centre_;
  double reach_;
  Season season_;
  const Illumination& illumination_;
  const Conditions& conditions_;
  const AirShadows& air_shadows_;
  Shadows shadows_;
  std::span<const scenario::Lake> lakes_;
  std::span<const Soil> soils_;
};

}  // namespace dtc::cli
