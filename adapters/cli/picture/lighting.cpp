#include "adapters/cli/picture/lighting.hpp"

#include "adapters/scenario/noise.hpp"
#include "services/base/curves.hpp"

namespace dtc::cli {

Hit hit_on(const Model& model, const Facet& facet, const Camera& camera, const Vec3& ray) {
  const Vec3& eye = camera.eye;
  const Point& a = model.points[facet.corners[0]];
  const Point& b = model.points[facet.corners[1]];
  const Point& c = model.points[facet.corners[2]];
  // Moller and Trumbore, "Fast, minimum storage ray/triangle intersection", 1997.
  const Vec3 ab = b.position - a.position;
  const Vec3 ac = c.position - a.position;
  const Vec3 normal = cross(ab, ac);
  const Vec3 swing = cross(eye - a.position, ray) * (-1 / dot(ray, normal));
  const double u = dot(ac, swing);
  const double v = -dot(ab, swing);
  const auto blend = [&](auto member) { return a.*member * (1 - u - v) + b.*member * u + c.*member * v; };

  Hit hit{.facet = &facet, .flat_normal = normalized(dot(normal, ray) > 0 ? normal * -1 : normal)};
  const Vec3 place = blend(&Point::position);
  const double slant = std::max(-dot(hit.flat_normal, normalized(ray)), 0.05);
  hit.spot = {place,
              facet.finish == Finish::paint || facet.finish == Finish::snow
                  ? hit.flat_normal
                  : normalized(blend(&Point::normal)),
              length(place - eye) / camera.focal_length() / std::sqrt(slant)};
  if (facet.finish == Finish::changed_ground && normal.z != 0) {
    // Some of the facet's own slope keeps the walls of a rut crisp.
    const Vec2 own = (left_of(plan(ab)) * (c.change - a.change) - left_of(plan(ac)) * (b.change - a.change)) *
                     (1 / normal.z);
    // A sliver can be steep by the mesh's error alone, and would look like a crack.
    const auto [low, high] = std::minmax({a.change, b.change, c.change});
    const double crisp = 0.4 * smoothstep(0.02, 0.05, high - low);
    hit.wear = {blend(&Point::change), blend(&Point::disturbance),
                blend(&Point::tilt) * (1 - crisp) + own * crisp};
  }
  return hit;
}

Lighting::Lighting(const Model& model, const Subject& subject, const Camera& camera, double reach,
                   std::span<const scenario::Lake> lakes, std::span<const Soil> soils, Season season,
                   const Illumination& illumination, const Conditions& conditions,
                   const AirShadows& air_shadows)
    : eye_(camera.eye),
      centre_(subject.centre),
      reach_(reach),
      season_(season),
      illumination_(illumination),
      conditions_(conditions),
      air_shadows_(air_shadows),
      shadows_(model, subject, std::min(camera.width * 2048 / 1600, 4096),
               normalized(illumination.beam(illumination.sources()[0], centre_ - Vec3{0, 0, 0.01}).toward),
               reach),
      lakes_(lakes),
      soils_(soils) {}

Vec3 Lighting::lit(const Hit& hit, const Look& look) const {
  Vec3 light = illumination_.ambient(look.normal) * look.openness;
  for (const Illumination::Source& source : illumination_.sources()) {
    const Illumination::Beam beam = illumination_.beam(source, hit.spot.place);
    const double facing = dot(look.normal, beam.toward);
    if (facing <= 0) continue;
    const bool casts = &source == illumination_.sources().data();
    const double veiled = source.is_near ? 1 : air_shadows_.light(plan(hit.spot.place));
    light = light +
            beam.light * (facing * veiled * (casts ? shadows_.light(hit.spot.place, hit.flat_normal) : 1));
  }
  return filtered(light, look.colour);
}

Vec3 Lighting::from_soil(const Hit& hit, const Look& look, const Wear& wear) const {
  const Condition condition = conditions_.at(plan(hit.spot.place));
  const Vec3 light = lit(hit, weathered(look, hit.spot, condition));
  const double puddle = puddled(hit.spot, wear, condition);
  if (puddle == 0) return light;
  const Vec3 ray = normalized(hit.spot.place - eye_);
  const Vec3 bed = condition.frost_depth > 0 ? lit(hit, ice_look(hit.spot, 0.1)) : light * 0.6;
  const double fresnel = 0.1 + 0.6 * std::pow(1 - std::abs(ray.z), 5);
  return mix(light, mix(bed, illumination_.sky({ray.x, ray.y, std::abs(ray.z)}), fresnel), puddle);
}

Vec3 Lighting::through_water(const Vec3& light, const Spot& bed, double depth) const {
  for (const scenario::Lake& lake : lakes_) {
    if (eye_.z > lake.level && overlap(lake.area, around(plan(bed.place), 0)))
      depth = std::max(depth, lake.level - bed.place.z);
  }
  if (depth <= 0 || eye_.z <= bed.place.z) return light;
  const Vec3 ray = normalized(bed.place - eye_);
  const Vec3 normal = water_normal(plan(bed.place + ray * (depth / ray.z)), bed.width);
  const double facing = std::max(-dot(ray, normal), 0.0);
  const Vec3 deep = filtered(illumination_.dimming(bed.place), {0.02, 0.08, 0.15});
  // Schlick's approximation, held down since ripples turn their steeper sides to a low eye.
  const double fresnel = 0.02 + 0.55 * std::pow(1 - facing, 5);
  return mix(mix(deep, light * 0.7, std::exp(-2.2 * depth)), illumination_.sky(ray + normal * (2 * facing)),
             fresnel * smoothstep(0, 0.12, depth));
}

Vec3 Lighting::from_bare_ground(const Hit& hit, Cover cover, const SnowSample& snow) const {
  if (snow.ice > 0) {
    const Vec3 ray = normalized(hit.spot.place - eye_);
    return mix(lit(hit, ice_look(hit.spot, snow.ice)), illumination_.sky({ray.x, ray.y, std::abs(ray.z)}),
               0.05 + 0.45 * std::pow(1 - std::abs(ray.z), 5));
  }
  const Soil& topsoil = soils_[cover.topsoil];
  const Soil& made = soils_[hit.facet->soil];
  // Where only the snow has moved, the soil is as it was.
  const bool under_snow = snow.original_depth > 0 && made.material == material::snow;
  Wear wear = hit.wear;
  if (snow.original_depth > 0)
    wear = {snow.height - snow.depth - (snow.original_height - snow.original_depth), 0, wear.tilt};
  const Soil& turned_up = hit.facet->finish == Finish::changed_ground && !under_snow ? made : topsoil;
  return through_water(from_soil(hit, ground_look(hit.spot, topsoil, turned_up, wear, season_), wear),
                       hit.spot, cover.water);
}

Vec3 Lighting::from_ground(const Hit& hit, Cover cover, const SnowSpot& snow) const {
  const double hidden = hidden_by_snow(hit.spot, snow.sample);
  if (hidden == 0) return from_bare_ground(hit, cover, snow.sample);
  const Vec3 white = lit(hit, snow_look(hit.spot, snow, hit.wear.tilt));
  return hidden == 1 ? white : mix(from_bare_ground(hit, cover, snow.sample), white, hidden);
}

Vec3 Lighting::from_thing(const Hit& hit) const {
  const Facet& facet = *hit.facet;
  Look look{linear(facet.colour), hit.spot.normal};
  if (facet.finish == Finish::foliage)
    look = snowed_on(foliage_look(hit.spot, look.colour), hit.spot, facet.snow);
  if (facet.finish == Finish::snow) look = snow_look(hit.spot, {}, {});
  return through_water(lit(hit, look), hit.spot, 0);
}

Vec3 Lighting::light_from(const Hit& hit, Cover cover, const SnowSpot& snow) const {
  const Vec3 light = is_ground(*hit.facet) ? from_ground(hit, cover, snow) : from_thing(hit);
  const double clear = illumination_.clearness(hit.spot.place) *
                       smoothstep(reach_, 0.8 * reach_, length(plan(hit.spot.place - centre_)));
  return mix(illumination_.haze(hit.spot.place), light, clear);
}

}  // namespace dtc::cli
