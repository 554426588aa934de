// What environment.h carries across: each field, both ways.

#include <algorithm>
#include <cmath>

#include "tests/capi/outside.hpp"

namespace dtc::test {
namespace {

TEST_CASE("each datum's constant, name and field in C are those of C++") {
  const std::array<std::tuple<int, const char*, double dtc_weather::*>, 16> fields{{
      {DTC_DATUM_TEMPERATURE, "temperature", &dtc_weather::temperature},
      {DTC_DATUM_HUMIDITY, "humidity", &dtc_weather::humidity},
      {DTC_DATUM_PRESSURE, "pressure", &dtc_weather::pressure},
      {DTC_DATUM_WIND_EAST, "wind_east", &dtc_weather::wind_east},
      {DTC_DATUM_WIND_NORTH, "wind_north", &dtc_weather::wind_north},
      {DTC_DATUM_METEOROLOGICAL_RANGE, "meteorological_range", &dtc_weather::meteorological_range},
      {DTC_DATUM_RAIN, "rain", &dtc_weather::rain},
      {DTC_DATUM_SNOWFALL, "snowfall", &dtc_weather::snowfall},
      {DTC_DATUM_FOG_HEIGHT, "fog_height", &dtc_weather::fog_height},
      {DTC_DATUM_FOG_RANGE, "fog_range", &dtc_weather::fog_range},
      {DTC_DATUM_LOW_COVER, "low_cover", &dtc_weather::low_cover},
      {DTC_DATUM_MIDDLE_COVER, "middle_cover", &dtc_weather::middle_cover},
      {DTC_DATUM_HIGH_COVER, "high_cover", &dtc_weather::high_cover},
      {DTC_DATUM_LOW_BASE, "low_base", &dtc_weather::low_base},
      {DTC_DATUM_MIDDLE_BASE, "middle_base", &dtc_weather::middle_base},
      {DTC_DATUM_HIGH_BASE, "high_base", &dtc_weather::high_base},
  }};
  dtc_weather weather = by(dtc_default_weather);
  for (const auto& [datum, name, field] : fields) {
    CHECK(std::string(dtc_datum_name(datum)) == name);
    const double value = weather.*field + 0.5;
    ok(dtc_set_datum(&weather, datum, value));
    CHECK(weather.*field == value);
  }
  ok(dtc_set_datum(&weather, DTC_DATUM_AEROSOL, DTC_AEROSOL_URBAN));
  ok(dtc_set_datum(&weather, DTC_DATUM_LOW_FORM, DTC_CLOUD_STRATUS));
  ok(dtc_set_datum(&weather, DTC_DATUM_STABILITY, DTC_STABILITY_D));
  CHECK(std::tuple(weather.aerosol, weather.low_form, weather.stability) == std::tuple(3U, 2U, 4U));
  CHECK(std::string(dtc_datum_name(DTC_DATUM_TIME)) == "time");
  for (const uint32_t none : {19U, 32U, 256U}) CHECK(std::string(dtc_datum_name(none)).empty());

  check_status(dtc_set_datum(&weather, DTC_DATUM_HUMIDITY, 101), DTC_INVALID_ARGUMENT, "humidity");
  double humidity = 0;
  ok(dtc_get_datum(&weather, DTC_DATUM_HUMIDITY, &humidity));
  CHECK(humidity == 50.5);
  ok(dtc_set_wind(&weather, 5, 270));
  CHECK(weather.wind_east == near(5, 1e-12));
}

TEST_CASE("the sky in C has the sun and moon of Bellevue, at a time read from text and written again") {
  double time = 0;
  ok(dtc_read_utc("2005-08-29 13:24-07:00", &time));
  char text[DTC_UTC_TEXT_SIZE];
  ok(dtc_utc_text(time, text, sizeof text));
  CHECK(std::string(text) == "2005-08-29T20:24:00Z");
  check_status(dtc_utc_text(time, text, sizeof text - 1), DTC_INVALID_ARGUMENT, "needs 21");
  check_status(dtc_utc_text(1e10, text, sizeof text), DTC_INVALID_ARGUMENT, "1900 to 2099");

  dtc_sky sky;
  ok(dtc_sky_at({47.61, -122.2, 0}, time, nullptr, &sky, sizeof sky));
  CHECK(sky.sun.azimuth == near(185.7155, 0.02));
  CHECK(sky.sun.elevation == near(51.3645, 0.02));
  CHECK(sky.moon.azimuth == near(267.4023, 0.02));
  CHECK(sky.moon_fraction == near(0.2068, 0.002));
  check_status(dtc_validate_geo_origin({91, 0, 0}), DTC_INVALID_ARGUMENT, "latitude");
}

TEST_CASE("the standard sources and rounds are those of C++, and an unknown one is named") {
  REQUIRE(dtc_standard_smoke_source_count() == standard_smoke_sources().size());
  REQUIRE(dtc_standard_flare_round_count() == standard_flare_rounds().size());
  Outside outside;
  for (const SmokeSource& expected : standard_smoke_sources()) {
    dtc_smoke_source source;
    ok(dtc_find_standard_smoke_source(expected.name.c_str(), &source, sizeof source));
    const dtc_effect_id id = outside.c.release(&source, nullptr, {}, 1);
    CHECK(std::get<SmokeSource>(outside.cpp.effects().at(0).source) == expected);
    CHECK(id == 1);
  }
  for (const FlareRound& expected : standard_flare_rounds()) {
    dtc_flare_round flare;
    ok(dtc_find_standard_flare_round(expected.name.c_str(), &flare, sizeof flare));
    outside.c.release(nullptr, &flare, {0, 0, 300}, 1);
    CHECK(std::get<FlareRound>(outside.cpp.effects().at(0).source) == expected);
  }
  dtc_smoke_source source;
  check_status(dtc_find_standard_smoke_source("incense", &source, sizeof source), DTC_INVALID_ARGUMENT,
               "incense");
  check_status(dtc_get_standard_smoke_source(999, &source, sizeof source), DTC_INVALID_ARGUMENT,
               "no source 999");
}

TEST_CASE("settings reach the environment and come back, with NaN for the ground's own level") {
  const CCore core;
  const dtc_silt silt{"dry-sand", 3};
  dtc_environment_settings given = by(dtc_default_environment_settings);
  CHECK(std::isnan(given.ground_level));
  CHECK(!static_cast<dtc_environment*>(CEnvironment(core, &given))->environment.settings().ground_level);
  given.geo_origin = {10, 20, 30};
  given.grid = {{{-8, -9, 0}, {8, 9, 10}}, 2, 3, 4};
  given.ground_level = 120;
  given.roughness = 0.1;
  given.interest_radius = 500;
  given.entity_interval = 2;
  given.silt = &silt;
  given.silt_count = 1;
  given.seed = 9;
  const CEnvironment environment(core, &given);
  dtc_environment_settings found;
  ok(dtc_get_environment_settings(environment, &found, sizeof found));
  REQUIRE(found.silt_count == 1);
  CHECK(found.silt != &silt);
  CHECK(std::string(found.silt->soil) == "dry-sand");
  CHECK(found.silt->percent == 3);
  found.silt = &silt;
  CHECK(std::memcmp(&found, &given, sizeof found) == 0);
  dtc_environment_statistics counts;
  ok(dtc_get_environment_statistics(environment, &counts, sizeof counts));
  CHECK(counts.cells == 24);
  double level = 0;
  double rate = 0;
  ok(dtc_set_time(environment, 1e9, 60));
  environment.update();
  ok(dtc_get_ground_level(environment, &level));
  ok(dtc_get_time_rate(environment, &rate));
  CHECK(std::pair(level, rate) == std::pair(120.0, 60.0));
}

TEST_CASE_FIXTURE(Outside,
                  "an effect stands on the terrain command's ground, and is listed until after its stop") {
  const auto plateau = [](void*, const dtc_vec2*, double* heights, size_t count) -> dtc_status {
    std::fill_n(heights, count, 70);
    return DTC_OK;
  };
  ok(dtc_set_read_terrain(c, plateau, nullptr));
  dtc_smoke_source pot = by(dtc_default_smoke_source);
  pot.name = "pot";
  pot.burn_mass = 5;
  const dtc_effect_id id = c.release(&pot, nullptr, {1, 2, 3});
  CHECK(id >= DTC_FIRST_MADE_ID);
  CHECK(std::isinf(c.effects().at(0).stop));
  ok(dtc_update(core, 2));
  c.update();
  ok(dtc_stop_effect(c, id));
  const dtc_effect effect = c.effects().at(0);
  CHECK(effect.id == id);
  CHECK(effect.at.z == 73);
  CHECK(effect.stop - effect.start == near(2, 1e-3));
  CHECK(effect.is_ours == 1);

  dtc_release release = by(dtc_default_release);
  dtc_effect_id none = 0;
  check_status(dtc_start_effect(c, &release, &none), DTC_INVALID_ARGUMENT, "has neither");
  const dtc_flare_round flare = by(dtc_default_flare_round);
  release.smoke = &pot;
  release.flare = &flare;
  check_status(dtc_start_effect(c, &release, &none), DTC_INVALID_ARGUMENT, "has both");
}

TEST_CASE_FIXTURE(
    Outside, "a METAR is lent with NaN for what it lacks, and sets the weather; a garbled one is named") {
  constexpr char file[] =
      "KSEA 011253Z 27010KT 2SM -RA BR FEW015CB OVC030 12/11 A2992\r\nKPDX 011253Z 27O10KT 10SM CLR 20/05 "
      "A3001\r\n";
  struct Reader {
    dtc_environment* environment;
    std::string garbled;
  } reader{c};
  const auto take = [](void* context, const dtc_metar* report) -> dtc_status {
    CHECK(std::string(report->station) == "KSEA");
    CHECK(std::tuple(report->day, report->hour, report->minute) == std::tuple(1, 12, 53));
    CHECK(std::isnan(report->gust));
    CHECK(report->visibility == near(3218.7, 1));
    CHECK(std::vector<std::string>(report->weather, report->weather + report->weather_count) ==
          std::vector<std::string>{"-RA", "BR"});
    CHECK(std::string(report->clouds[0].type) == "CB");
    CHECK(report->clouds[report->cloud_count - 1].base == near(914.4, 0.1));
    return dtc_send_metar(static_cast<Reader*>(context)->environment, report, nullptr, DTC_WIND_DATA);
  };
  const auto note = [](void* context, uint32_t /*severity*/, const char* message) -> dtc_status {
    static_cast<Reader*>(context)->garbled += message;
    return DTC_OK;
  };
  ok(dtc_read_metars(file, sizeof file, take, note, &reader));
  CHECK(reader.garbled.find("27O10KT") != std::string::npos);
  const dtc_weather weather = c.weather({});
  CHECK(weather.temperature == 12);
  CHECK(weather.wind_east == near(10 * 1852 / 3600.0, 0.01));
  CHECK(weather.rain > 0);
  CHECK(weather.low_cover == 1);

  dtc_metar bare = by(dtc_default_metar);
  bare.temperature = -3;
  dtc_weather observed;
  uint32_t data = 0;
  ok(dtc_observed_weather(&bare, {}, nullptr, 0, &observed, sizeof observed, &data));
  CHECK(observed.temperature == -3);
  CHECK((data & (bit(DTC_DATUM_TEMPERATURE) | DTC_WIND_DATA)) == bit(DTC_DATUM_TEMPERATURE));
  CHECK(dtc_send_metar(c, &bare, nullptr, DTC_WIND_DATA) != DTC_OK);
  CHECK(std::string(dtc_last_error()).find("wind") != std::string::npos);
  CHECK(c.weather({}).temperature == 12);
}

TEST_CASE("an environment that outlives its core says so") {
  std::optional<CCore> core(std::in_place);
  const CEnvironment environment(*core);
  core.reset();
  check_status(dtc_update_environment(environment), DTC_STALE_ID, "core");
}

}  // namespace
}  // namespace dtc::test
