#pragma once

// The light of the sun and the moon at one place. The caller holds `Outdoors::read`.

#include "services/environment/outdoors.hpp"

namespace dtc::environment {

/// The shares that clouds, smoke and dust let pass along a path of some length; haze is left out.
Transmission pass_veils(const Outdoors& outdoors, const Tableau& tableau, Band band, const Vec3& from,
                        const Vec3& to);

/// lux on a surface that faces the sun or the moon of the sky, in the shadows of clouds, smoke and dust.
double beam_at(const Outdoors& outdoors, const Tableau& tableau, const Luminary& luminary, const Vec3& at);

inline constexpr double above_all_clouds = 40'000;  ///< m

}  // namespace dtc::environment
