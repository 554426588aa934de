#pragma once

#include <memory>

#include "services/environment/medium.hpp"

namespace dtc::environment {

/// One extinction for all bands and heights. Fidelity, from 0 to 1, is how finely a path follows the weather.
std::shared_ptr<const Medium> beer_haze(double fidelity);
/// Gases, aerosols, rain, snow and fog in each band, thinning with height.
std::shared_ptr<const Medium> band_haze(double fidelity);

/// The extinction of large drops in a band, over that at 0.55 micrometres.
double droplet_ratio(Band band);

}  // namespace dtc::environment
