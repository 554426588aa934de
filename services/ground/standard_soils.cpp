#include <vector>

#include <dtc/soil.hpp>

namespace dtc {
namespace {

/// What the soils of a family share. These are estimates; docs/soil.md gives the sources.
struct Family {
  double repose_angle;
  double density;
  double swell;
  double compressibility;
  double crater_efficiency;
  double wet_bearing;
  double wet_shear;
  std::uint32_t material;
  std::array<float, 3> colour;
};

constexpr Family sand{34, 1600, 0.11, 0.55, 0.5, 0.7, 0.8, material::sand, {0.76F, 0.66F, 0.47F}};
constexpr Family loam{37, 1600, 0.25, 0.75, 0.5, 0.1, 0.5, material::loam, {0.46F, 0.35F, 0.24F}};
constexpr Family wet_loam{30, 1800, 0.25, 0.5, 0.75, 0.4, 0.7, material::loam, {0.33F, 0.25F, 0.18F}};
constexpr Family clay{35, 1900, 0.35, 0.6, 0.55, 0.07, 0.3, material::clay, {0.60F, 0.42F, 0.29F}};
constexpr Family wet_clay{20, 1800, 0.40, 0.35, 2.0, 0.7, 0.8, material::clay, {0.42F, 0.31F, 0.23F}};
constexpr Family snow{38, 300, 0, 0.95, 2.0, 1, 0.8, material::snow, {0.93F, 0.95F, 0.98F}};
constexpr Family gravel{38, 1900, 0.15, 0.6, 0.45, 0.9, 0.9, material::gravel, {0.58F, 0.56F, 0.52F}};
constexpr Family rock{40, 2600, 0.5, 1, 0.2, 1, 0.7, material::rock, {0.50F, 0.49F, 0.48F}};
constexpr Family pavement{40, 2300, 0.5, 1, 0.2, 1, 0.7, material::pavement, {0.25F, 0.25F, 0.26F}};

/// In the units of the published table: kN, kPa, degrees and cm.
struct Row {
  std::string_view name;
  Family family;
  double n, kc, kphi, cohesion, friction_angle, shear_modulus;
  bool hard = false;
};

// n, kc, kphi, cohesion and friction angle after Wong, Theory of Ground Vehicles, table 2.3.
// The order gives the ids that travel in messages: add at the end.
constexpr std::array rows{
    Row{"dry-sand", sand, 1.1, 0.99, 1528.43, 1.04, 28, 2},
    Row{"sandy-loam", loam, 0.7, 5.27, 1515.04, 1.72, 29, 2},
    Row{"wet-sandy-loam", wet_loam, 0.2, 2.56, 43.12, 1.38, 38, 2},
    Row{"michigan-loam", loam, 0.9, 52.53, 1127.97, 4.83, 20, 2},
    Row{"wet-michigan-loam", wet_loam, 0.4, 11.42, 808.96, 9.65, 35, 2},
    Row{"hanamoto-loam", wet_loam, 0.3, 2.79, 141.11, 13.79, 22, 2},
    Row{"wet-hanamoto-loam", wet_loam, 0.5, 0.77, 51.91, 5.17, 11, 2},
    Row{"clayey-soil", clay, 0.5, 13.19, 692.15, 4.14, 13, 2},
    Row{"wet-clayey-soil", wet_clay, 0.7, 16.03, 1262.53, 2.07, 10, 2},
    Row{"heavy-clay", clay, 0.13, 12.70, 1555.95, 68.95, 34, 0.6},
    Row{"wet-heavy-clay", wet_clay, 0.11, 1.84, 103.27, 20.69, 6, 3},
    Row{"lean-clay", clay, 0.2, 16.43, 1724.69, 68.95, 20, 0.6},
    Row{"wet-lean-clay", wet_clay, 0.15, 1.52, 119.61, 13.79, 11, 3},
    Row{"lete-sand", sand, 0.79, 102, 5301, 1.3, 31.1, 1.2},
    Row{"upland-loam", wet_loam, 1.10, 74.6, 2080, 3.3, 33.7, 2},
    Row{"rubicon-loam", wet_loam, 0.66, 6.9, 752, 3.7, 29.8, 2},
    Row{"north-gower-loam", wet_loam, 0.73, 41.6, 2471, 6.1, 26.6, 2},
    Row{"grenville-loam", loam, 1.01, 0.06, 5880, 3.1, 29.8, 2},
    Row{"snow", snow, 1.6, 4.37, 196.72, 1.03, 19.7, 3},
    Row{"harrison-snow", snow, 1.6, 2.49, 245.90, 0.62, 23.2, 3},
    Row{"swedish-snow", snow, 1.44, 10.55, 66.08, 6, 20.7, 3},
    // Estimates. The pressure values of rock and pavement are those of their rubble.
    Row{"gravel", gravel, 1, 0, 30000, 0, 36, 1.5},
    Row{"rock", rock, 1, 0, 60000, 0, 35, 0.4, true},
    Row{"pavement", pavement, 1, 0, 60000, 0, 39, 0.4, true},
};

Soil soil_of(const Row& row) {
  constexpr double kilo = 1000;
  Soil soil;
  soil.name = row.name;
  soil.n = row.n;
  soil.kc = row.kc * kilo;
  soil.kphi = row.kphi * kilo;
  soil.cohesion = row.cohesion * kilo;
  soil.friction_angle = row.friction_angle;
  soil.shear_modulus = row.shear_modulus / 100;
  soil.repose_angle = row.family.repose_angle;
  soil.density = row.family.density;
  soil.swell = row.family.swell;
  soil.compressibility = row.family.compressibility;
  soil.crater_efficiency = row.family.crater_efficiency;
  soil.wet_bearing = row.family.wet_bearing;
  soil.wet_shear = row.family.wet_shear;
  soil.hard = row.hard;
  if (row.hard) soil.elastic_modulus = 1e9;
  soil.material = row.family.material;
  soil.colour = row.family.colour;
  return soil;
}

}  // namespace

// Stores depend on their number, order and values: see docs/formats.md.
std::span<const Soil> standard_soils() {
  static const std::vector<Soil> soils = [] {
    std::vector<Soil> all;
    all.reserve(rows.size());
    for (const Row& row : rows) all.push_back(soil_of(row));
    return all;
  }();
  return soils;
}

}  // namespace dtc
