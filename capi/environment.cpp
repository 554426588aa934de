// An environment's life, its database and its queries.

#include <cmath>

#include "capi/batches.hpp"
#include "capi/environment_twins.hpp"
#include "capi/mobility_twins.hpp"
#include "capi/shared_commands.hpp"

namespace dtc::capi {

// The two parts may grow, so they cannot lie within another struct.
template <>
struct Twin<Seeing> {
  using C = dtc_seeing;
  static void each(auto& own, auto& c, const auto& pair) {
    auto& [sighting, transmission, transmittance] = own;
    auto& [visibility, distance, feature, foliage] = sighting;
    auto& [air, haze, cloud, smoke, dust, radiance] = transmission;
    pair(transmittance, c.transmittance, "transmittance");
    pair(visibility, c.visibility, "visibility");
    pair(distance, c.distance, "distance");
    pair(feature, c.feature, "feature");
    pair(foliage, c.foliage, "foliage");
    pair(air, c.air, "air");
    pair(haze, c.haze, "haze");
    pair(cloud, c.cloud, "cloud");
    pair(smoke, c.smoke, "smoke");
    pair(dust, c.dust, "dust");
    pair(radiance, c.radiance, "radiance");
  }
};

}  // namespace dtc::capi

using namespace dtc;
using namespace dtc::capi;

namespace {

dtc_environment_settings settings_in_c(const EnvironmentSettings& own, std::span<const dtc_silt> silt = {}) {
  return {.size = sizeof(dtc_environment_settings),
          .geo_origin = to_c(own.geo_origin),
          .grid = to_c(own.grid),
          .ground_level = own.ground_level.value_or(no_height),
          .roughness = own.roughness,
          .interest_radius = own.interest_radius,
          .entity_interval = own.entity_interval,
          .silt = silt.data(),
          .silt_count = silt.size(),
          .seed = own.seed};
}

EnvironmentSettings read_settings(const dtc_environment_settings* given) {
  EnvironmentSettings settings;
  if (!given) return settings;
  const dtc_environment_settings c = read_sized(given, settings_in_c(settings), "settings");
  auto& [geo_origin, grid, ground_level, roughness, interest_radius, entity_interval, silt, seed] = settings;
  take(geo_origin, c.geo_origin, "geo_origin");
  take(grid, c.grid, "grid");
  if (!std::isnan(c.ground_level)) ground_level = c.ground_level;
  roughness = c.roughness;
  interest_radius = c.interest_radius;
  entity_interval = c.entity_interval;
  for (const dtc_silt& each : items(c.silt, c.silt_count, "silt")) silt.push_back(to_own<Silt>(each));
  seed = c.seed;
  return settings;
}

Box3 region_of(const dtc_box3* region) {
  return region ? to_own<Box3>(*region) : all_space;
}

}  // namespace

dtc_status dtc_default_environment_settings(dtc_environment_settings* settings, size_t size) {
  return guarded([&] { Room(settings, size, "settings").fill(settings_in_c({})); });
}

dtc_status dtc_connect_environment(const dtc_core* core, const dtc_environment_settings* settings,
                                   dtc_environment** environment) {
  return guarded([&] {
    dtc_environment*& handle = cleared(environment, "environment");
    Result<Environment> own = connect_environment(not_null(core, "core")->core, read_settings(settings));
    if (!own) return own.status();
    std::vector<dtc_silt> silt;
    for (const Silt& each : own->settings().silt) silt.push_back(to_c(each));
    handle = new dtc_environment{std::move(*own), std::move(silt)};
    return Status{};
  });
}

void dtc_destroy_environment(dtc_environment* environment) {
  delete environment;
}

dtc_status dtc_update_environment(dtc_environment* environment) {
  return with_environment(environment, [](Environment& own) { return own.update(); });
}

dtc_status dtc_set_environment_log(dtc_environment* environment, dtc_log_fn command, void* context) {
  return with_environment(environment,
                          [&](Environment& own) { return own.set_command(log_by(command, context)); });
}

dtc_status dtc_set_read_terrain(dtc_environment* environment, dtc_supply_heights_fn command, void* context) {
  return with_environment(environment, [&](Environment& own) {
    return own.set_command(command_of<ReadTerrain>(
        command, context, [](auto host, std::span<const Vec2> at, std::span<double> heights) {
          return host(lend(at), heights.data(), at.size());
        }));
  });
}

dtc_status dtc_get_environment_settings(const dtc_environment* environment,
                                        dtc_environment_settings* settings, size_t size) {
  return with_environment(environment, [&](const Environment& own) {
    Room(settings, size, "settings").fill(settings_in_c(own.settings(), environment->silt));
  });
}

dtc_status dtc_get_environment_statistics(const dtc_environment* environment,
                                          dtc_environment_statistics* statistics, size_t size) {
  return with_environment(environment, [&](const Environment& own) {
    Room(statistics, size, "statistics").fill(to_c(own.statistics()));
  });
}

dtc_status dtc_refine_weather(dtc_environment* environment, const dtc_box3* region, uint32_t level) {
  return with_environment(environment,
                          [&](Environment& own) { return own.refine(region_of(region), level); });
}

dtc_status dtc_coarsen_weather(dtc_environment* environment, const dtc_box3* region, uint32_t level) {
  return with_environment(environment,
                          [&](Environment& own) { return own.coarsen(region_of(region), level); });
}

dtc_status dtc_set_weather_cells(dtc_environment* environment, const dtc_box3* region, uint32_t level,
                                 uint32_t data, const dtc_weather* weather) {
  return with_environment(environment, [&](Environment& own) {
    return own.set_weather_cells(region_of(region), level, data, read<Weather>(weather, "weather"));
  });
}

dtc_status dtc_set_sky(dtc_environment* environment, const dtc_sky* sky) {
  return with_environment(environment, [&](Environment& own) { return own.set_sky(read<Sky>(sky, "sky")); });
}

dtc_status dtc_get_revision(const dtc_environment* environment, uint64_t* revision) {
  return with_environment(environment,
                          [&](const Environment& own) { *not_null(revision, "revision") = own.revision(); });
}

dtc_status dtc_get_changed_data(const dtc_environment* environment, const dtc_box3* region, uint64_t since,
                                uint32_t* data) {
  return with_environment(environment, [&](const Environment& own) {
    *not_null(data, "data") = own.changes(region_of(region), since);
  });
}

dtc_status dtc_get_weather(const dtc_environment* environment, dtc_vec3 at, uint32_t level,
                           dtc_weather* weather, size_t size) {
  return with_environment(environment, [&](const Environment& own) {
    return deliver(own.weather(to_own<Vec3>(at), level), Room(weather, size, "weather"));
  });
}

dtc_status dtc_get_sky(const dtc_environment* environment, dtc_sky* sky, size_t size) {
  return with_environment(environment,
                          [&](const Environment& own) { Room(sky, size, "sky").fill(to_c(own.sky())); });
}

dtc_status dtc_get_environment_clock(const dtc_environment* environment, double* clock) {
  return with_environment(environment,
                          [&](const Environment& own) { *not_null(clock, "clock") = own.clock(); });
}

dtc_status dtc_get_time(const dtc_environment* environment, double* time) {
  return with_environment(environment, [&](const Environment& own) { *not_null(time, "time") = own.time(); });
}

dtc_status dtc_get_time_rate(const dtc_environment* environment, double* rate) {
  return with_environment(environment,
                          [&](const Environment& own) { *not_null(rate, "rate") = own.time_rate(); });
}

dtc_status dtc_get_ground_level(const dtc_environment* environment, double* level) {
  return with_environment(environment,
                          [&](const Environment& own) { *not_null(level, "level") = own.ground_level(); });
}

dtc_status dtc_transmittance(const dtc_environment* environment, uint32_t band, const dtc_air_path* paths,
                             dtc_transmission* transmissions, size_t count, size_t transmission_size) {
  return with_environment(environment, [&](const Environment& own) {
    const std::vector<AirPath> asked = read_fixed<AirPath>(paths, count, "paths", "path");
    return answer_all<Transmission>(transmissions, count, transmission_size, "transmissions",
                                    [&](std::span<Transmission> answers) {
                                      return own.transmittance(to_own<Band>(band, "band"), asked, answers);
                                    });
  });
}

dtc_status dtc_air_samples(const dtc_environment* environment, const dtc_vec3* at, dtc_air_sample* samples,
                           size_t count, size_t sample_size) {
  return with_environment(environment, [&](const Environment& own) {
    const std::span<const Vec3> places = borrow<Vec3>(at, count, "at");
    return answer_all<AirSample>(samples, count, sample_size, "samples",
                                 [&](std::span<AirSample> answers) { return own.air(places, answers); });
  });
}

dtc_status dtc_thermal_samples(const dtc_environment* environment, const dtc_vec2* at,
                               dtc_thermal_sample* samples, size_t count, size_t sample_size) {
  return with_environment(environment, [&](const Environment& own) {
    const std::span<const Vec2> places = borrow<Vec2>(at, count, "at");
    return answer_all<ThermalSample>(
        samples, count, sample_size, "samples",
        [&](std::span<ThermalSample> answers) { return own.thermal(places, answers); });
  });
}

dtc_status dtc_look(dtc_mobility* mobility, const dtc_environment* environment, uint32_t band,
                    const dtc_sight_line* lines, dtc_seeing* seeings, size_t count, size_t seeing_size) {
  return with_environment(environment, [&](const Environment& own) {
    Mobility& sight = not_null(mobility, "mobility")->mobility;
    const std::vector<SightLine> asked = read_fixed<SightLine>(lines, count, "lines", "line");
    return answer_all<Seeing>(seeings, count, seeing_size, "seeings", [&](std::span<Seeing> answers) {
      return look(sight, own, to_own<Band>(band, "band"), asked, answers);
    });
  });
}
