#pragma once

#include <dtc/sky.hpp>

namespace dtc::environment {

/// The members of `Weather` that `add_light` reads.
inline constexpr DataMask daylight_data =
    mask_of(Datum::temperature, Datum::humidity, Datum::meteorological_range, Datum::aerosol, Datum::rain,
            Datum::snowfall, Datum::fog_height, Datum::fog_range, Datum::low_cover, Datum::middle_cover,
            Datum::high_cover, Datum::low_form);

/// Fills in the light, heat and colours of a sky that has its sun and moon in place.
void add_light(Sky& sky, const Weather& weather);

/// lux on a surface that faces the sky's own sun or moon, if no cloud were in the way.
double unclouded_beam(const Sky& sky, const Luminary& luminary, const Weather& weather);

inline double luminance_of(const Colour& colour) {
  return 0.2126 * colour[0] + 0.7152 * colour[1] + 0.0722 * colour[2];
}

}  // namespace dtc::environment
