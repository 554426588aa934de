#include "services/environment/shadows.hpp"

#include "services/base/vector_math.hpp"
#include "services/environment/daylight.hpp"

namespace dtc::environment {

Transmission pass_veils(const Outdoors& outdoors, const Tableau& tableau, Band band, const Vec3& from,
                        const Vec3& to) {
  Transmission through;
  if (const Medium* clouds = outdoors.clouds())
    through.cloud = std::exp(-clouds->depth(outdoors.atmosphere(), band, from, to));
  const Ray ray(from, to);
  std::array<double, 3> depths{};  // By kind.
  for (const auto& [envelope, piece] : tableau.veils) {
    if (!envelope.is_in_line(ray)) continue;
    const Phenomenon& cloud = piece->phenomenon;
    const auto kind = static_cast<std::size_t>(cloud.kind);
    depths[kind < depths.size() ? kind : 0] +=
        1000 * cloud.extinction[static_cast<std::size_t>(band)] * piece->veil.load(ray);
  }
  const auto left_by = [&](PhenomenonKind kind) { return std::exp(-depths[static_cast<std::size_t>(kind)]); };
  through.smoke = left_by(PhenomenonKind::smoke);
  through.dust = left_by(PhenomenonKind::dust);
  through.cloud *= left_by(PhenomenonKind::cloud);
  through.transmittance = through.cloud * through.smoke * through.dust;
  return through;
}

double beam_at(const Outdoors& outdoors, const Tableau& tableau, const Luminary& luminary, const Vec3& at) {
  constexpr double lowest = 0.02;  // Refraction lifts a low sun, and the Earth curves away under its beam.
  const Sky& sky = outdoors.sky();
  // The sky's beam is a mean under the clouds. Where a model knows each of them, it is that of a gap.
  const double lux = outdoors.clouds() != nullptr && sky.illuminance > 0
                         ? unclouded_beam(sky, luminary, outdoors.weather_at_origin())
                         : luminary.illuminance;
  if (!(lux > 0)) return 0;
  const Vec3 toward = with_z(plan(luminary.direction), std::max(luminary.direction.z, lowest));
  const double way = std::min(above_all_clouds / toward.z, 1e6);
  return lux * pass_veils(outdoors, tableau, Band::visible, at, at + toward * way).transmittance;
}

}  // namespace dtc::environment
