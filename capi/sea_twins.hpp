#pragma once

// Which struct of sea.h stands for which of <dtc/sea.hpp>. Those that point to others are converted where
// they are used, as in twins.hpp.

#include <dtc/sea.h>
#include <dtc/sea.hpp>

#include "capi/handles.hpp"

struct dtc_sea {  // NOLINT(readability-identifier-naming)
  dtc::Sea sea;
};

namespace dtc::capi {

// A new alternative needs a function in sea.h.
static_assert(std::variant_size_v<SeaCommand> == 4);

static_assert(max_soundings == DTC_MAX_SOUNDINGS && max_spectral_values == DTC_MAX_SPECTRAL_VALUES);
static_assert(max_swells == DTC_MAX_SWELLS && max_sea_vertices == DTC_MAX_SEA_VERTICES);
static_assert(max_hull_triangles == DTC_MAX_HULL_TRIANGLES && max_vessels == DTC_MAX_VESSELS);
static_assert(sea_water_density == DTC_SEA_WATER_DENSITY && sea_refractive_index == DTC_SEA_REFRACTIVE_INDEX);

DTC_LAST(Spectrum, measured, DTC_SPECTRUM_MEASURED);
DTC_LAST(WaterPresence, dry, DTC_WATER_DRY);

DTC_ALIKE(SeaVertex, dtc_sea_vertex);
DTC_ALIKE(SpectralValue, dtc_spectral_value);
DTC_ALIKE(WaveTrain, dtc_wave_train);

DTC_TWINS(Coast, dtc_coast, area, spacing);
DTC_TWINS(Swell, dtc_swell, height, period, from, spread);
DTC_TWINS(VesselReport, dtc_vessel_report, id, at, velocity, length, beam, draught, shared);
DTC_TWINS(Splash, dtc_splash, at, radius, depth, spout, shared);
DTC_TWINS(SeaSummary, dtc_sea_summary, exists, clock, level, depth, significant_height, peak_period, from,
          wind, code);
DTC_TWINS(WaterSample, dtc_water_sample, presence, position, normal, velocity, depth, foam, breaking,
          roughness);
DTC_TWINS(SeaView, dtc_sea_view, eye, forward, field, farthest, columns, rows, shade);
DTC_TWINS(SeaLight, dtc_sea_light, toward_sun, sun, zenith, horizon, glow);

/// The body of a C function on a sea.
template <class Handle>
dtc_status with_sea(Handle* handle, auto&& work) noexcept {
  return guarded([&] { return work(not_null(handle, "sea")->sea); });
}

}  // namespace dtc::capi
