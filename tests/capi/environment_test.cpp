// What environment.h carries across: each field, both ways.

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "capi/environment_handle.hpp"
#include "tests/capi/c_environment.hpp"
#include "tests/support/checks.hpp"

namespace dtc::test {
namespace {

struct Outside {
  CCore core;
  CEnvironment c{core};
  Environment& cpp = static_cast<dtc_environment*>(c)->environment;
};

constexpr uint32_t bit(int datum) {
  return 1U << datum;
}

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

/// A model in C that keeps what each of the nine events brings.
struct Listener {
  explicit Listener(dtc_environment* environment) {
    std::vector<dtc_event_handler> handlers;
    for (uint32_t kind = 0; kind <= DTC_EVENT_CLEAR; ++kind) handlers.push_back({kind, 0, hear, this});
    const dtc_model_controls controls{sizeof controls, 1, 0, 0.5, 0, 0.25};
    dtc_environment_model model = by(dtc_default_environment_model);
    model.name = "listener";
    model.handlers = handlers.data();
    model.handler_count = handlers.size();
    model.dependencies = bit(DTC_DATUM_RAIN);
    model.controls = &controls;
    ok(dtc_add_model(environment, &model));
  }

  static dtc_status hear(void* context, const dtc_model_event* event) {
    auto& self = *static_cast<Listener*>(context);
    self.last[event->kind] = *event;
    if (event->weather) {
      self.messages.push_back(*event->weather);
      self.rain.push_back(event->weather->weather ? event->weather->weather->rain
                                                  : event->weather->values[1]);
    }
    if (event->effect) self.source = event->effect->smoke ? event->effect->smoke->name : "a flare";
    if (event->entity) self.entity = *event->entity;
    return self.fails && event->kind == DTC_EVENT_RERUN ? dtc_fail(DTC_BAD_FILE, "no gauge") : DTC_OK;
  }

  std::map<uint32_t, dtc_model_event> last;
  std::vector<dtc_weather_message> messages;
  std::vector<double> rain;
  std::string source;
  dtc_entity_report entity{};
  bool fails = false;
};

/// The model outlives the environment, which clears it.
struct Heard {
  std::optional<Listener> kept;
  Outside outside;
  const CEnvironment& c = outside.c;
  Listener& model = kept.emplace(c);
};

TEST_CASE_FIXTURE(Heard, "a model in C hears all nine events, with what each brings") {
  c.update();
  CHECK(model.last.at(DTC_EVENT_SET_DETAIL).value == 0.5);
  CHECK(model.last.at(DTC_EVENT_SET_FIDELITY).value == 0.25);
  model.last.erase(DTC_EVENT_RERUN);

  dtc_weather wet = by(dtc_default_weather);
  wet.rain = 4;
  c.send(wet, bit(DTC_DATUM_RAIN) | bit(DTC_DATUM_HUMIDITY));
  dtc_smoke_source pot = by(dtc_default_smoke_source);
  pot.name = "our-pot";
  pot.burn_mass = 5;
  c.release(&pot, nullptr, {});
  const dtc_entity_report tank{sizeof tank, 12, {3, 4}, {5, 0}, 40'000, 3.5, 1, 1};
  ok(dtc_report_entities(c, &tank, 1));
  c.update();
  CHECK(model.last.at(DTC_EVENT_RERUN).changed == bit(DTC_DATUM_RAIN));
  CHECK(model.rain.back() == 4);
  CHECK(model.source == "our-pot");
  CHECK(std::memcmp(&model.entity, &tank, sizeof tank) == 0);
  double clock = 0;
  ok(dtc_get_environment_clock(c, &clock));
  CHECK(model.last.at(DTC_EVENT_UPDATE).clock == clock);

  dtc_model_controls controls = by(dtc_default_model_controls);
  controls.interval = 30;
  ok(dtc_control_model(c, "listener", &controls));
  CHECK(model.last.at(DTC_EVENT_SET_INTERVAL).value == 30);
  controls.active = 0;
  ok(dtc_control_model(c, "listener", &controls));
  CHECK(model.last.size() == 9);
}

TEST_CASE_FIXTURE(Heard,
                  "uniform, observed and gridded messages set the weather, and a model hears them as sent") {
  dtc_weather drizzle = by(dtc_default_weather);
  dtc_weather shower = drizzle;
  drizzle.rain = 1;
  shower.rain = 8;
  const std::array<float, 2> values{20, 30};
  std::array<dtc_weather_message, 3> sent;
  sent.fill(by(dtc_default_weather_message));
  sent[0].data = sent[1].data = bit(DTC_DATUM_RAIN);
  sent[0].weather = &drizzle;
  sent[1].kind = DTC_WEATHER_OBSERVED;
  sent[1].weather = &shower;
  sent[1].at = {-21'000, 1000};
  sent[1].radius = 3000;
  sent[2].kind = DTC_WEATHER_GRIDDED;
  sent[2].datum = DTC_DATUM_RAIN;
  sent[2].first = {11'000, 1000, 0};
  sent[2].step = {4000, 4000, 100};
  sent[2].columns = 2;
  sent[2].values = values.data();
  sent[2].value_count = values.size();
  c.update();
  ok(dtc_send_weather(c, sent.data(), sent.size()));
  c.update();
  CHECK(c.weather({0, 0, 0}).rain == 1);
  CHECK(c.weather({-21'000, 1000, 0}).rain == 8);
  CHECK(c.weather({13'000, 1000, 0}).rain == near(25, 1e-6));

  REQUIRE(model.rain == std::vector<double>{1, 8, 30});
  for (std::size_t i = 0; i < sent.size(); ++i) {
    model.messages[i].weather = sent[i].weather;
    model.messages[i].values = sent[i].values;
    CHECK(std::memcmp(&model.messages[i], &sent[i], sizeof sent[i]) == 0);
  }

  sent[0].weather = &shower;
  sent[2].value_count = 1;
  check_status(dtc_send_weather(c, sent.data(), 3), DTC_INVALID_ARGUMENT, "values");
  sent[2].kind = 3;
  check_status(dtc_send_weather(c, sent.data(), 3), DTC_INVALID_ARGUMENT, "'kind' is 3");
  sent[1].weather = nullptr;
  check_status(dtc_send_weather(c, sent.data(), 2), DTC_INVALID_ARGUMENT, "'weather' is null");
  CHECK(c.weather({0, 0, 0}).rain == 1);
}

TEST_CASE_FIXTURE(Heard, "a handler's failure comes back in its own words, and the log hears it") {
  std::string logged;
  const auto log = [](void* to, uint32_t /*severity*/, const char* message) -> dtc_status {
    *static_cast<std::string*>(to) = message;
    return DTC_OK;
  };
  ok(dtc_set_environment_log(c, log, &logged));
  model.fails = true;
  check_status(dtc_update_environment(c), DTC_BAD_FILE, "no gauge");
  CHECK(logged.find("no gauge") != std::string::npos);
  ok(dtc_set_environment_log(c, nullptr, nullptr));
}

TEST_CASE_FIXTURE(Heard, "a list chooses models, in UTF-16 too, and an unknown one is named") {
  const auto names = [&] {
    std::vector<std::string> all;
    const auto keep = [](void* to, const dtc_model_status* each) -> dtc_status {
      if (each->controls->active) static_cast<std::vector<std::string>*>(to)->emplace_back(each->name);
      return DTC_OK;
    };
    ok(dtc_models(c, keep, &all));
    return all;
  };
  std::vector<std::string> standard = names();
  REQUIRE(standard.back() == "listener");
  check_status(dtc_choose_models(c, "listener\nhail", 13), DTC_INVALID_ARGUMENT, "hail");
  CHECK(names() == standard);

  const std::u16string wide = u"\uFEFFlistener\r\n";
  ok(dtc_choose_models(c, reinterpret_cast<const char*>(wide.data()), wide.size() * 2));
  CHECK(names() == std::vector<std::string>{"listener"});
  ok(dtc_choose_models(c, dtc_standard_models(), std::strlen(dtc_standard_models()) + 1));
  standard.pop_back();
  CHECK(names() == standard);
}

TEST_CASE_FIXTURE(Heard,
                  "the database is refined, set and flagged by region, and a model reruns only for its own") {
  const dtc_box3 corner{{10, 10, 0}, {20, 20, 1}};
  const dtc_box3 far_off{{9000, 9000, 0}, {9100, 9100, 1}};
  const dtc_box2 interest{{9000, 9000}, {9100, 9100}};
  ok(dtc_set_environment_region(c, &interest));
  ok(dtc_refine_weather(c, &corner, 1));
  c.update();
  model.last.clear();
  uint64_t before = 0;
  ok(dtc_get_revision(c, &before));
  dtc_weather wet = by(dtc_default_weather);
  wet.rain = 8;
  ok(dtc_set_weather_cells(c, &corner, 1, bit(DTC_DATUM_RAIN), &wet));
  CHECK(c.weather({15, 15, 0}).rain == 8);
  CHECK(c.weather({15, 15, 0}, 0).rain == 2);
  uint32_t changed = 0;
  ok(dtc_get_changed_data(c, &corner, before, &changed));
  CHECK(changed == bit(DTC_DATUM_RAIN));
  ok(dtc_get_changed_data(c, &far_off, before, &changed));
  CHECK(changed == 0);
  c.update();
  CHECK(!model.last.contains(DTC_EVENT_RERUN));
  ok(dtc_coarsen_weather(c, nullptr, 0));
  CHECK(c.weather({15, 15, 0}).rain == 2);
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

/// 1 kg, 10 m wide each way, with two sprites and a lamp beside it.
void show_steam(dtc_environment* environment, dtc_effect_id id, double north) {
  dtc_puff puff = by(dtc_default_puff);
  puff.centre = {0, north, 60};
  puff.sigma = {10, 10, 10};
  puff.mass = 1;
  std::array sprites{by(dtc_default_sprite), by(dtc_default_sprite)};
  sprites[0].centre = {0, north + 20, 60};
  sprites[1] = {sizeof(dtc_sprite),
                {0, north - 20, 60},
                {1, 0},
                {2, 3, 4},
                0.5,
                {1, 1, 1},
                0,
                DTC_TEXTURE_FLAME,
                0,
                77};
  dtc_phenomenon steam = by(dtc_default_phenomenon);
  steam.id = id;
  steam.extinction[DTC_BAND_FAR_IR] = 0.5;
  steam.puffs = &puff;
  steam.puff_count = 1;
  steam.sprites = sprites.data();
  steam.sprite_count = sprites.size();
  steam.light.at = {100, north, 10};
  steam.light.intensity = 1000;
  ok(dtc_set_phenomenon(environment, &steam));
}

TEST_CASE_FIXTURE(Outside, "queries see a host's puff and lamp as the Gaussian and the inverse square say") {
  show_steam(c, 1, 200);
  c.update();
  constexpr double two_pi = 2 * std::numbers::pi;
  const double passed = std::exp(-0.5 * 1000 / (two_pi * 100));
  const dtc_air_path path{{0, 0, 60}, {0, 400, 60}};
  dtc_transmission through;
  ok(dtc_transmittance(c, DTC_BAND_FAR_IR, &path, &through, 1, sizeof through));
  CHECK(through.smoke == within_percent(passed, 1));
  CHECK(through.transmittance == near(through.smoke * through.haze, 1e-12));
  check_status(dtc_transmittance(c, DTC_BAND_COUNT, &path, &through, 1, sizeof through), DTC_INVALID_ARGUMENT,
               "'band' is 4");

  const std::array<dtc_vec3, 2> places{{{0, 200, 60}, {100, 200, 0}}};
  std::array<dtc_air_sample, 2> air;
  ok(dtc_air_samples(c, places.data(), air.data(), 2, sizeof air[0]));
  CHECK(air[0].smoke == within_percent(1 / std::pow(two_pi, 1.5), 1));
  CHECK(air[1].local_light == within_percent(10, 1));
  dtc_sky sky;
  ok(dtc_get_sky(c, &sky, sizeof sky));
  CHECK(air[1].natural_light == within_percent(sky.illuminance, 1));
  CHECK(air[1].direct_light == within_percent(sky.sun.illuminance, 1));
  const dtc_vec2 field{100, 200};
  dtc_thermal_sample warmth;
  ok(dtc_thermal_samples(c, &field, &warmth, 1, sizeof warmth));
  CHECK(warmth.temperature > 15);  // The air's, under a noon sun.
  CHECK(warmth.far_ir > 10 * warmth.mid_ir);

  dtc_mobility* mobility = nullptr;
  ok(dtc_connect_mobility(core, nullptr, &mobility));
  const std::array<dtc_sight_line, 2> lines{{{path.from, path.to}, {{500, 0, 30}, {500, 80, -30}}}};
  std::array<dtc_seeing, 2> seen;
  ok(dtc_look(mobility, c, DTC_BAND_FAR_IR, lines.data(), seen.data(), 2, sizeof seen[0]));
  dtc_destroy_mobility(mobility);
  CHECK(std::tuple(seen[0].transmittance, seen[0].air, seen[0].haze, seen[0].smoke, seen[0].radiance) ==
        std::tuple(through.transmittance, through.transmittance, through.haze, through.smoke,
                   through.radiance));
  CHECK(seen[0].foliage == 1);
  CHECK(seen[1].visibility == DTC_VISIBILITY_BEHIND_GROUND);
  CHECK(seen[1].distance == near(50, 1));
  CHECK(seen[1].transmittance == 0);
  CHECK(seen[1].air > 0.5);
}

/// A sprite of a later version.
struct LongSprite {
  dtc_sprite known;
  double more;
};

TEST_CASE_FIXTURE(Outside, "a phenomenon is lent as it was set, with the host's size of a sprite") {
  show_steam(c, 1, 200);
  const auto inspect = [](void* calls, const dtc_phenomenon* steam) -> dtc_status {
    ++*static_cast<int*>(calls);
    CHECK(std::tuple(steam->id, steam->puff_count, steam->sprite_count) == std::tuple(1U, 1U, 2U));
    CHECK(steam->puffs[0].centre.y == 200);
    CHECK(steam->light.intensity == 1000);
    const auto& [flame, more] = reinterpret_cast<const LongSprite*>(steam->sprites)[1];
    CHECK(std::tuple(flame.half_size.z, flame.texture, flame.seed, more) == std::tuple(4, 4U, 77U, 0));
    return DTC_OK;
  };
  int calls = 0;
  ok(dtc_get_phenomenon(c, 1, inspect, &calls, sizeof(dtc_puff), sizeof(LongSprite)));
  ok(dtc_remove_phenomenon(c, 1));
  CHECK(dtc_get_phenomenon(c, 1, inspect, &calls, sizeof(dtc_puff), sizeof(LongSprite)) != DTC_OK);
  CHECK(calls == 1);
}

struct Screen {
  static dtc_status aim(void* context, dtc_camera_view* camera) {
    camera->eye = {0, 0, 60};
    camera->forward = {0, static_cast<Screen*>(context)->north, 0};
    camera->horizontal_field = camera->vertical_field = 90;
    return DTC_OK;
  }

  static dtc_status draw(void* context, const dtc_environment_frame* frame) {
    auto& self = *static_cast<Screen*>(context);
    self.back_to_front.clear();
    for (const auto [visual, sprite] : std::span(frame->order, frame->order_count)) {
      const auto* sprites = reinterpret_cast<const LongSprite*>(frame->visuals[visual].sprites);
      self.back_to_front.push_back(std::round(sprites[sprite].known.centre.y));
    }
    self.gone.assign(frame->gone, frame->gone + frame->gone_count);
    self.lights.assign(frame->lights, frame->lights + frame->light_count);
    self.sky = *frame->sky;
    self.haze = *frame->haze;
    self.weather = *frame->weather;
    return DTC_OK;
  }

  double north = 1;
  std::vector<double> back_to_front;
  std::vector<dtc_effect_id> gone;
  std::vector<dtc_local_light> lights;
  dtc_sky sky{};
  dtc_haze_look haze{};
  dtc_weather weather{};
};

TEST_CASE_FIXTURE(Outside,
                  "an agent in C gets what its camera sees, in order, with the lights, sky and haze") {
  const dtc_agent_settings settings{sizeof settings, 3, 1};
  dtc_agent_id agent{};
  Screen screen;
  ok(dtc_add_agent(c, &settings, &agent));
  ok(dtc_set_read_camera(c, agent, Screen::aim, &screen));
  ok(dtc_set_draw_environment(c, agent, Screen::draw, &screen, sizeof(LongSprite)));
  dtc_weather murk = by(dtc_default_weather);
  murk.meteorological_range = 2000;
  c.send(murk);
  ok(dtc_set_time(c, 1e9, 0));
  show_steam(c, 1, 200);
  show_steam(c, 2, 300);
  c.update();
  ok(dtc_draw(c, agent));
  CHECK(screen.back_to_front == std::vector<double>{320, 300, 280, 220, 200, 180});
  REQUIRE(screen.lights.size() == 3);
  CHECK(std::ranges::count(screen.lights, 1000, &dtc_local_light::intensity) == 2);
  CHECK(screen.sky.time == 1e9);
  CHECK(screen.weather.meteorological_range == 2000);
  CHECK(screen.haze.extinction == within_percent(3.912 / 2000, 5));  // Koschmieder.

  screen.north = -1;
  ok(dtc_draw(c, agent));
  CHECK(screen.back_to_front.empty());
  CHECK(screen.gone == std::vector<dtc_effect_id>{1, 2});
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

TEST_CASE_FIXTURE(
    Outside, "null pointers, unknown constants and reserved fields within a model or a path are refused") {
  const auto refused = [&](const char* words, dtc_event_handler handler) {
    dtc_environment_model model = by(dtc_default_environment_model);
    model.name = "own";
    model.handlers = &handler;
    model.handler_count = 1;
    check_status(dtc_add_model(c, &model), DTC_INVALID_ARGUMENT, words);
  };
  refused("'command' is null", {DTC_EVENT_UPDATE});
  refused("'kind' is 9", {9, 0, Listener::hear});
  refused("handler 0 sets its reserved field", {DTC_EVENT_UPDATE, 1, Listener::hear});
  const dtc_air_path path{{}, {1, 0, 0}, 0, 1};
  dtc_transmission through;
  check_status(dtc_transmittance(c, DTC_BAND_VISIBLE, &path, &through, 1, sizeof through),
               DTC_INVALID_ARGUMENT, "path 0 sets its reserved field");
}

TEST_CASE("an environment that outlives its core says so") {
  std::optional<CCore> core(std::in_place);
  const CEnvironment environment(*core);
  core.reset();
  check_status(dtc_update_environment(environment), DTC_STALE_ID, "core");
}

}  // namespace
}  // namespace dtc::test
