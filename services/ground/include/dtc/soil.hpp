#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <dtc/geometry.hpp>
#include <dtc/result.hpp>

namespace dtc {

/// A place in `Core::soils()`.
using SoilId = std::uint16_t;
inline constexpr std::size_t max_soils = 1024;

/// The visual materials of the standard soils. A host's own soils may use any number.
namespace material {
inline constexpr std::uint32_t sand = 0, loam = 1, clay = 2, gravel = 3, rock = 4, pavement = 5, snow = 6;
}  // namespace material

/// Bekker-Wong pressure is (kc / b + kphi) z^n, under a patch b wide at sinkage z. Janosi shear stress is
/// (cohesion + p tan friction_angle) (1 - exp(-j / shear_modulus)), at shear displacement j.
struct Soil {
  std::string name;
  double n = 1;
  double kc = 0;                   ///< N/m^(n+1)
  double kphi = 1e6;               ///< N/m^(n+2)
  double cohesion = 0;             ///< Pa
  double friction_angle = 30;      ///< degrees
  double shear_modulus = 0.02;     ///< m
  double repose_angle = 35;        ///< degrees, of the loose soil
  double density = 1600;           ///< kg/m3, undisturbed
  double swell = 0.2;              ///< Growth in volume when dug, as a share.
  double compressibility = 0.7;    ///< Share of a rut's depth that is compaction; the rest is pushed aside.
  double elastic_modulus = 2e8;    ///< Pa/m: pressure per depth of rebound.
  double crater_efficiency = 0.5;  ///< Cooper's E: 0.2 for rock, 2 for saturated clay.
  double wet_bearing = 0.3;        ///< The share of kc and kphi that is left when it is saturated,
  double wet_shear = 0.6;          ///< and of cohesion and friction.
  bool hard = false;               ///< Only explosions change it.
  std::uint32_t material = material::loam;
  std::array<float, 3> colour{0.45F, 0.35F, 0.25F};  ///< sRGB, from 0 to 1.
};

/// The soils that every core knows.
std::span<const Soil> standard_soils();

/// A copy of a standard soil, to change and rename.
Result<Soil> standard_soil(std::string_view name);

/// Names the first value that is out of range.
Status validate(const Soil& soil);

struct Stratum {
  SoilId soil = 0;
  double thickness = infinity;  ///< m. The last stratum of a profile has no bottom, whatever this says.
  friend bool operator==(const Stratum&, const Stratum&) = default;
};

inline constexpr std::size_t max_strata = 6;

/// What lies below a place, from the undisturbed surface down.
struct SoilProfile {
  std::uint32_t count = 1;
  std::array<Stratum, max_strata> strata{};
  friend bool operator==(const SoilProfile&, const SoilProfile&) = default;
};

/// A stratum by its soil's name, for settings.
struct NamedStratum {
  std::string soil;
  double thickness = infinity;  ///< m
};

}  // namespace dtc
