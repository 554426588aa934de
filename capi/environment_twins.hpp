#pragma once

// Which struct of environment.h stands for which of <dtc/environment.hpp>. Those that point to others are
// converted where they are used, as in twins.hpp.

#include <dtc/core_environment.hpp>

#include "capi/environment_handle.hpp"
#include "capi/handles.hpp"

namespace dtc::capi {

// A new alternative needs a function or a kind in environment.h.
static_assert(std::variant_size_v<EnvironmentCommand> == 2);
static_assert(std::variant_size_v<AgentCommand> == 2);
static_assert(std::variant_size_v<WeatherMessage> == 3);

static_assert(all_weather == DTC_ALL_WEATHER && wind_data == DTC_WIND_DATA);
static_assert(max_grid_values == DTC_MAX_GRID_VALUES && finest_level == DTC_FINEST_LEVEL);
static_assert(first_made_effect == DTC_FIRST_MADE_ID);

DTC_LAST(Aerosol, radiation_fog, DTC_AEROSOL_RADIATION_FOG);
DTC_LAST(Band, far_ir, DTC_BAND_FAR_IR);
DTC_LAST(CloudForm, nimbostratus, DTC_CLOUD_NIMBOSTRATUS);
DTC_LAST(Datum, sky, DTC_DATUM_SKY);
DTC_LAST(ModelEventKind, clear, DTC_EVENT_CLEAR);
DTC_LAST(PhenomenonKind, flash, DTC_PHENOMENON_FLASH);
DTC_LAST(SpriteTexture, flame, DTC_TEXTURE_FLAME);
DTC_LAST(Stability, f, DTC_STABILITY_F);

DTC_ALIKE(AgentId, dtc_agent_id);
DTC_ALIKE(GeoOrigin, dtc_geo_origin);
DTC_ALIKE(SpriteIndex, dtc_sprite_index);

DTC_TWINS(Weather, dtc_weather, temperature, humidity, pressure, wind_east, wind_north, meteorological_range,
          aerosol, rain, snowfall, fog_height, fog_range, low_cover, middle_cover, high_cover, low_base,
          middle_base, high_base, low_form, stability);
DTC_TWINS(WeatherGrid, dtc_weather_grid, extent, columns, rows, layers);
DTC_TWINS(Luminary, dtc_luminary, azimuth, elevation, direction, distance, illuminance, colour);
DTC_TWINS(Sky, dtc_sky, time, sun, moon, moon_fraction, illuminance, diffuse, shortwave, longwave, zenith,
          horizon, glow);

DTC_TWINS(SmokeSource, dtc_smoke_source, name, extinction, dry_yield, humid_yield, burst_mass, burst_heat,
          burn_mass, burn_time, burn_heat, radius, settling, lifetime, flame, colour, is_dust);
DTC_TWINS(FlareRound, dtc_flare_round, name, intensity, burn_time, descent, cone, height, colour, is_flash);
DTC_TWINS(EntityReport, dtc_entity_report, id, at, velocity, mass, width, tracked, shared);

DTC_TWINS(Silt, dtc_silt, soil, percent);
DTC_TWINS(EnvironmentStatistics, dtc_environment_statistics, updates, reruns, cells, effects, phenomena,
          puffs);
DTC_TWINS(ModelControls, dtc_model_controls, active, detail, interval, fidelity);

DTC_TWINS(Puff, dtc_puff, centre, axis, sigma, mass, ground, sprites, seed);
DTC_TWINS(LocalLight, dtc_local_light, id, at, intensity, colour, cone);
DTC_TWINS(AgentSettings, dtc_agent_settings, lights, sort);
DTC_TWINS(CameraView, dtc_camera_view, eye, forward, up, horizontal_field, vertical_field, nearest, farthest);
DTC_TWINS(HazeLook, dtc_haze_look, extinction, scale_height, fog_extinction, fog_top, colour);

DTC_TWINS(AirPath, dtc_air_path, from, to, above_ground);
DTC_TWINS(Transmission, dtc_transmission, transmittance, haze, cloud, smoke, dust, radiance);
DTC_TWINS(AirSample, dtc_air_sample, cloud_water, cloud_above, smoke, dust, local_light, direct_light,
          natural_light);
DTC_TWINS(ThermalSample, dtc_thermal_sample, temperature, mid_ir, far_ir);
DTC_TWINS(Sprite, dtc_sprite, centre, axis, half_size, opacity, colour, luminance, texture, age, seed);

/// A message's twin, with the weather that it points to.
struct LentMessage {
  explicit LentMessage(const WeatherMessage& message);
  LentMessage(const LentMessage&) = delete;
  LentMessage& operator=(const LentMessage&) = delete;

  dtc_weather_message c;
  dtc_weather weather{};
};

/// An effect's twin, with the source that it points to.
struct LentEffect {
  explicit LentEffect(const Effect& effect);
  LentEffect(const LentEffect&) = delete;
  LentEffect& operator=(const LentEffect&) = delete;

  dtc_effect c{};
  dtc_smoke_source smoke{};
  dtc_flare_round flare{};
};

}  // namespace dtc::capi
