#include "services/environment/queries.hpp"

#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/environment/data.hpp"
#include "services/environment/puffs.hpp"
#include "services/environment/shadows.hpp"
#include "services/environment/thermal.hpp"

namespace dtc::environment {
namespace {

constexpr std::size_t batch = 16;  // Under one lock, for which the driving thread may have to wait.
constexpr double longest_path = 1e6;
constexpr double faintest_light = 1e-5;  // lux; starlight is 50 times as much.
constexpr Transmission unknown{no_height, no_height, no_height, no_height, no_height, no_height};

Status validate(const AirPath& path) {
  return first_failure({validate_place("a path's start", path.from), validate_place("a path's end", path.to),
                        check_range("a path's length", length(path.to - path.from), 0, longest_path)});
}

/// Without its radiance.
Transmission pass(const Outdoors& outdoors, const Tableau& tableau, Band band, const Vec3& from,
                  const Vec3& to) {
  if (length(to - from) < 1e-9) return {};
  Transmission through = pass_veils(outdoors, tableau, band, from, to);
  if (const Medium* haze = outdoors.haze())
    through.haze = std::exp(-haze->depth(outdoors.atmosphere(), band, from, to));
  through.transmittance = through.haze * through.cloud * through.smoke * through.dust;
  return through;
}

/// Raises the ends that are above the ground, or makes them NaN.
Status place(const Outdoors& outdoors, std::span<AirPath> paths) {
  std::array<Vec2, 2 * batch> at;
  std::array<double, 2 * batch> heights{};
  std::size_t count = 0;
  for (const AirPath& path : paths) {
    if (!path.above_ground) continue;
    at[count++] = plan(path.from);
    at[count++] = plan(path.to);
  }
  if (count == 0) return {};
  Status status = outdoors.heights(std::span(at).first(count), std::span(heights).first(count));
  count = 0;
  for (AirPath& path : paths) {
    if (!path.above_ground) continue;
    path.from.z += heights[count++];
    path.to.z += heights[count++];
  }
  return status;
}

double light_at(const Outdoors& outdoors, const Tableau& tableau, const Vec3& at) {
  double lux = 0;
  for (const LocalLight& light : tableau.lights) {
    const double distance = std::max(length(light.at - at), 0.1);
    const double cosine = (light.at.z - at.z) / distance;
    const double clear = light.intensity * cosine / square(distance);
    if (clear > faintest_light && distance <= longest_path && cosine >= std::cos(radians(light.cone)))
      lux += clear * pass(outdoors, tableau, Band::visible, at, light.at).transmittance;
  }
  return lux;
}

AirSample sample(const Outdoors& outdoors, const Tableau& tableau, const Vec3& at) {
  AirSample found{.local_light = light_at(outdoors, tableau, at)};
  const Sky& sky = outdoors.sky();
  const double sun = beam_at(outdoors, tableau, sky.sun, at);
  const double moon = beam_at(outdoors, tableau, sky.moon, at);
  found.direct_light = sky.sun.illuminance >= sky.moon.illuminance ? sun : moon;
  found.natural_light =
      sky.diffuse + sun * std::max(sky.sun.direction.z, 0.0) + moon * std::max(sky.moon.direction.z, 0.0);
  if (const Medium* clouds = outdoors.clouds()) {
    const Atmosphere air = outdoors.atmosphere();
    found.cloud_water = clouds->water(air, at);
    found.cloud_above = clouds->depth(air, Band::visible, at, at + Vec3{0, 0, above_all_clouds});
  }
  for (const auto& [envelope, piece] : tableau.veils) {
    if (!envelope.holds(at)) continue;
    const Phenomenon& cloud = piece->phenomenon;
    double& sum = cloud.kind == PhenomenonKind::dust    ? found.dust
                  : cloud.kind == PhenomenonKind::cloud ? found.cloud_water
                                                        : found.smoke;
    sum += 1000 * concentration(cloud.puffs, at);
  }
  return found;
}

}  // namespace

Status query_transmittance(const Outdoors& outdoors, Band band, std::span<const AirPath> paths,
                           std::span<Transmission> results) {
  Status status = first_failure({check_room(paths.size(), "paths", results.size()),
                                 check_range("the band", static_cast<double>(band), 0, band_count - 1)});
  for (std::size_t i = 0; status && i < paths.size(); ++i) status = validate(paths[i]);
  if (!status) return status;
  const std::shared_ptr<const Tableau> tableau = outdoors.tableau();
  for (std::size_t first = 0; first < paths.size(); first += batch) {
    std::array<AirPath, batch> room;
    const std::span placed = std::span(room).first(std::min(batch, paths.size() - first));
    std::ranges::copy(paths.subspan(first, placed.size()), placed.begin());
    if (Status found = place(outdoors, placed); !found && (status || status.is(ErrorCode::pending)))
      status = found;
    const Outdoors::Reading lock = outdoors.read();
    for (std::size_t i = 0; i < placed.size(); ++i) {
      const auto& [from, to, above_ground] = placed[i];
      Transmission& result = results[first + i];
      result = finite(from) && finite(to) ? pass(outdoors, *tableau, band, from, to) : unknown;
      if (!(result.transmittance < 1)) continue;
      result.radiance = (1 - result.transmittance) *
                        airlight(outdoors.sky(), outdoors.weather().at(from), band, normalized(to - from));
    }
  }
  return status;
}

Status query_air(const Outdoors& outdoors, std::span<const Vec3> at, std::span<AirSample> samples) {
  Status status = check_room(at.size(), "places", samples.size());
  for (std::size_t i = 0; status && i < at.size(); ++i) status = validate_place("a place", at[i]);
  if (!status) return status;
  const std::shared_ptr<const Tableau> tableau = outdoors.tableau();
  for (std::size_t i = 0; i < at.size(); ++i) {
    const Outdoors::Reading lock = outdoors.read();
    samples[i] = sample(outdoors, *tableau, at[i]);
  }
  return {};
}

Status query_thermal(const Outdoors& outdoors, std::span<const Vec2> at, std::span<ThermalSample> samples) {
  Status status = check_room(at.size(), "places", samples.size());
  for (const Vec2 place : at) {
    if (status) status = validate_place("a place", with_z(place, 0));
  }
  return status ? read_thermal(outdoors, at, samples) : status;
}

}  // namespace dtc::environment
