#include "adapters/cli/picture/picture.hpp"

#include "adapters/cli/picture/feature_model.hpp"
#include "adapters/cli/picture/lighting.hpp"
#include "adapters/cli/picture/overlay.hpp"
#include "adapters/cli/picture/render.hpp"
#include "adapters/cli/picture/sea_layer.hpp"
#include "adapters/cli/picture/sea_model.hpp"
#include "adapters/cli/picture/snow_model.hpp"
#include "adapters/cli/picture/sprites.hpp"

namespace dtc::cli {
namespace {

/// The scenario's area; or else the changes, the damage, the smoke, the flares and the boats, and the routes
/// whole.
Result<Subject> subject_of(const scenario::Exercise& exercise, std::span<const Box2> changed) {
  std::vector<Box2> areas(changed.begin(), changed.end());
  std::vector<Vec2> landmarks;
  if (const std::optional<Box2>& area = exercise.scenario().picture.area) {
    const auto [low, high] = *area;
    return find_subject(exercise.cores()[0], {}, {},
                        std::array{low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}, (low + high) * 0.5});
  }
  for (const auto& [id, change] : exercise.damage()) {
    const Feature& feature = change.feature;
    for (const Opening& breach : feature.state.breaches) areas.push_back(around(breach.at, breach.width));
    if (feature.state.destroyed && !feature.points.empty())
      areas.push_back(around(feature.points[0], feature.height));
  }
  if (const Environment* environment = exercise.environment()) {
    for (const Effect& effect : environment->effects()) areas.push_back(around(plan(effect.at), 15));
  }
  std::ranges::copy(stirred_areas(exercise), std::back_inserter(areas));
  for (const scenario::RouteAnswer& answer : exercise.answers().routes)
    landmarks.insert(landmarks.end(), answer.route.points.begin(), answer.route.points.end());
  return find_subject(exercise.cores()[0], areas, exercise.scenery().blocks, landmarks);
}

/// Takes the lakes that are still there out of the features. In winter they are left, since a hole in the ice
/// has water in it though it is not drawn down to the bed.
std::vector<scenario::Lake> take_lakes(const scenario::Terrain& terrain, std::vector<Feature>& features,
                                       bool winter) {
  std::vector<scenario::Lake> lakes;
  for (const scenario::Lake& lake : terrain.lakes) {
    const auto is_it = [&](const Feature& each) { return each.id == lake.feature && !each.state.destroyed; };
    if (std::ranges::any_of(features, is_it)) lakes.push_back(lake);
    if (!winter) std::erase_if(features, is_it);
  }
  return lakes;
}

/// Undisturbed, and NaN where there is none.
double ground_of(const scenario::Exercise& exercise, Vec2 at) {
  if (const SupplyHeights& heights = exercise.terrain().heights) {
    double height = no_height;
    return heights({&at, 1}, {&height, 1}) ? height : no_height;
  }
  const Result<GroundSample> sample = exercise.cores()[0].sample(at);
  return sample ? sample->height - sample->change : no_height;
}

double snow_on(const Core& core, Vec2 at) {
  const Result<SnowSample> sample = core.snow(at);
  return sample ? sample->original_depth : 0;
}

Status add_bare_ground(Model& model, const scenario::Patch& patch, const scenario::Exercise& exercise,
                       const Box2& area) {
  std::vector<Triangle> triangles;
  const Status read = exercise.terrain().triangles(area, triangles);
  if (read) add_ground(model, patch, std::move(triangles));
  return read;
}

}  // namespace

Result<Picture> draw_picture(const scenario::Exercise& exercise, const scenario::Patch& patch,
                             std::span<const Box2> changed, int width) {
  const Core& core = exercise.cores()[0];
  Result<Subject> subject = subject_of(exercise, changed);
  if (!subject) return subject.error();
  const SeaSummary sea = exercise.sea() ? exercise.sea()->summary() : SeaSummary{};
  raise_to_surface(*subject, sea);
  Result<Camera> camera = frame(*subject, core, exercise.scenario().picture);
  if (!camera) return camera.error();
  camera->width = width;
  camera->height = width * 9 / 16;
  keep_above_waves(*camera, sea);

  // The setting is at most 400,000 triangles. A very fine terrain has little of it beyond the patch.
  const double size = exercise.terrain().triangle_size;
  const double distance = length(camera->eye - subject->centre);
  const double setting = std::min(220 * size, std::max({900.0, 20 * size, 2 * distance}));
  const Box2 area = around(plan(subject->centre), setting);
  const Winter winter = core.winter();
  Model model;
  const Status laid = winter.has_rules ? add_snowy_ground(model, patch, exercise, area, *camera)
                                       : add_bare_ground(model, patch, exercise, area);
  if (!laid) return laid.error();
  Result<std::vector<Feature>> features = core.features(area);
  if (!features) return features.error();
  const std::vector<scenario::Lake> lakes = take_lakes(exercise.terrain(), *features, winter.has_rules);
  const Markings markings(*features, area, core.soils());
  // Woods all over the setting would be 160,000 trees.
  const Site site{area,
                  camera->eye,
                  setting / 200,
                  markings,
                  [&](Vec2 at) { return ground_of(exercise, at); },
                  [&](Vec2 at) { return winter.has_rules ? snow_on(core, at) : 0; },
                  winter};
  add_trees(model, *features, site);
  add_structures(model, *features, site);
  add_scenery(model, exercise.scenery());
  add_boats(model, exercise.boats());

  Environment* const environment = exercise.environment();
  Result<Outlook> outlook = environment ? look_out(*environment, *camera) : Outlook{};
  if (!outlook) return outlook.error();
  if (sea.exists) add_spouts(outlook->sprites, *exercise.sea());
  const Result<Conditions> conditions =
      environment ? Conditions::read(core, area, sea.exists ? sea.level : -infinity) : Conditions();
  if (!conditions) return conditions.error();
  const Result<AirShadows> air_shadows =
      environment ? AirShadows::read(*environment, core, *subject, area) : AirShadows();
  if (!air_shadows) return air_shadows.error();
  const Illumination illumination = environment ? Illumination(*subject, *camera, winter, *outlook)
                                                : Illumination(*subject, *camera, winter);
  const Lighting lighting(model, *subject, *camera, std::max(setting, 2 * distance), lakes, core.soils(),
                          winter.season, illumination, *conditions, *air_shadows);
  const Sprites sprites(*outlook, *camera, illumination);
  SeaLayer water(*camera, illumination);
  if (const Status drawn = sea.exists
                               ? water.draw(*exercise.sea(), std::bind_front(ground_of, std::cref(exercise)))
                               : Status{};
      !drawn)
    return drawn.error();
  Result<Picture> picture =
      render({model, *camera, illumination, lighting, sprites, exercise.profiles(), markings,
              winter.has_rules ? &core : nullptr, water, std::exp2(exercise.scenario().picture.exposure)});
  if (picture) draw_answers(*picture, exercise.answers(), *camera, core);
  return picture;
}

}  // namespace dtc::cli
