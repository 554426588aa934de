#pragma once

#include <array>
#include <string_view>

#include <dtc/soil.hpp>

namespace dtc::cli::rig {

/// A value of a [[soil]] table that a fit can set.
struct SoilKey {
  std::string_view name;
  double Soil::* value;
  std::string_view unit;
  double low;
  double high;
  double typical;  ///< Below this a search takes even steps, and above it steps in proportion.
};

inline constexpr std::array soil_keys{
    SoilKey{"n", &Soil::n, "", 0.05, 3, 1},
    SoilKey{"kc", &Soil::kc, "N/m^(n+1)", 0, 1e12, 1e4},
    SoilKey{"kphi", &Soil::kphi, "N/m^(n+2)", 1e3, 1e12, 1e3},
    SoilKey{"cohesion", &Soil::cohesion, "Pa", 0, 1e9, 1e3},
    SoilKey{"friction_angle", &Soil::friction_angle, "degrees", 0, 60, 30},
    SoilKey{"shear_modulus", &Soil::shear_modulus, "m", 1e-4, 1, 1e-3},
};

}  // namespace dtc::cli::rig
