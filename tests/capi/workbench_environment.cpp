#include <dtc/weather_feed.h>

#include "tests/capi/workbench.hpp"

namespace dtc::test {
namespace {

constexpr dtc_vec3 here{1, 2, 3};
constexpr dtc_geo_origin geo_origin{45, 0, 0};
constexpr char list[] = "# Nothing but the host's own.\nown";
constexpr char report[] = "EGLL 011250Z 24010KT 9999 FEW030 15/08 Q1013";
constexpr dtc_event_handler handler{DTC_EVENT_UPDATE, 0, do_nothing};
constexpr uint32_t rain = DTC_DATUM_RAIN;
constexpr uint32_t visible = DTC_BAND_VISIBLE;
constexpr dtc_effect_id shown = 7;

dtc_environment_model model_named(const char* name) {
  dtc_environment_model model = by(dtc_default_environment_model);
  model.name = name;
  model.handlers = &handler;
  model.handler_count = 1;
  return model;
}

dtc_phenomenon phenomenon() {
  dtc_phenomenon made = by(dtc_default_phenomenon);
  made.id = shown;
  return made;
}

dtc_release release() {
  static dtc_smoke_source source;
  ok(dtc_get_standard_smoke_source(0, &source, sizeof source));
  dtc_release made = by(dtc_default_release);
  made.smoke = &source;
  return made;
}

dtc_metar mild_day() {
  dtc_metar made = by(dtc_default_metar);
  made.temperature = 15;
  return made;
}

}  // namespace

void Workbench::set_up_environment() {
  dtc_environment_settings settings = by(dtc_default_environment_settings);
  settings.grid.columns = settings.grid.rows = 1;
  const dtc_environment_model model = model_named("own");
  const dtc_phenomenon empty = phenomenon();
  const dtc_release smoke = release();
  ok(dtc_connect_environment(core_, &settings, &environment_));
  ok(dtc_add_model(environment_, &model));
  ok(dtc_add_agent(environment_, nullptr, &removed_agent));
  ok(dtc_remove_agent(environment_, removed_agent));
  ok(dtc_add_agent(environment_, nullptr, &agent_));
  ok(dtc_set_phenomenon(environment_, &empty));
  ok(dtc_start_effect(environment_, &smoke, &effect_));
}

std::vector<Call> Workbench::weather_calls() {
  dtc_flare_round flare;
  ok(dtc_get_standard_flare_round(0, &flare, sizeof flare));
  const dtc_smoke_source source = *release().smoke;
  dtc_weather_message grid = by(dtc_default_weather_message);
  grid.kind = DTC_WEATHER_GRIDDED;
  return {
      CALL(dtc_within_range, uint32_t{DTC_DATUM_RAIN}, Out{}),
      CALL(dtc_weather_in_parts, grid, AnyCallback{}, nullptr, Size{sizeof grid}),
      DEFAULTS(dtc_default_weather),
      DEFAULTS(dtc_default_weather_message),
      DEFAULTS(dtc_default_sky),
      DEFAULTS(dtc_default_smoke_source),
      DEFAULTS(dtc_default_flare_round),
      DEFAULTS(dtc_default_environment_settings),
      DEFAULTS(dtc_default_release),
      DEFAULTS(dtc_default_entity_report),
      DEFAULTS(dtc_default_metar),
      DEFAULTS(dtc_default_weather_station),
      DEFAULTS(dtc_default_model_controls),
      DEFAULTS(dtc_default_environment_model),
      DEFAULTS(dtc_default_sprite),
      DEFAULTS(dtc_default_puff),
      DEFAULTS(dtc_default_phenomenon),
      DEFAULTS(dtc_default_agent_settings),
      CALL(dtc_get_datum, weather_, rain, Out{}),
      CALL(dtc_set_datum, &weather_, rain, 2.0),
      CALL(dtc_set_wind, &weather_, 5.0, 270.0),
      CALL(dtc_validate_geo_origin, geo_origin),
      CALL(dtc_sky_at, geo_origin, 1e9, nullptr, Out{}, Size{sizeof(dtc_sky)}),
      CALL(dtc_read_utc, "2005-08-29T20:24:00Z", Out{}),
      CALL(dtc_utc_text, 1e9, utc_.data(), utc_.size()),
      CALL(dtc_get_standard_smoke_source, 1U, Out{}, Size{sizeof source}),
      CALL(dtc_find_standard_smoke_source, source.name, Out{}, Size{sizeof source}),
      CALL(dtc_validate_smoke_source, source),
      CALL(dtc_get_standard_flare_round, 1U, Out{}, Size{sizeof flare}),
      CALL(dtc_find_standard_flare_round, flare.name, Out{}, Size{sizeof flare}),
      CALL(dtc_validate_flare_round, flare),
      CALL(dtc_read_metar, report, Count{sizeof report}, AnyCallback{}, nullptr),
      CALL(dtc_read_metars, report, Count{sizeof report}, AnyCallback{}, AnyCommand{}, nullptr),
      CALL(dtc_observed_weather, mild_day(), geo_origin, nullptr, 0U, Out{}, Size{sizeof weather_}, Out{}),
  };
}

std::vector<Call> Workbench::environment_calls() {
  dtc_core* const core = core_;
  dtc_environment* const own = environment_;
  dtc_weather_message message = by(dtc_default_weather_message);
  static const dtc_weather weather = by(dtc_default_weather);
  message.weather = &weather;
  const Size sprite_size{sizeof(dtc_sprite)};
  return {
      CALL(dtc_connect_environment, core, nullptr, &made_environment_),
      CALL(dtc_update_environment, own),
      CALL(dtc_set_environment_log, own, AnyCommand{}, nullptr),
      CALL(dtc_set_read_terrain, own, AnyCommand{}, nullptr),
      CALL(dtc_get_environment_settings, own, Out{}, Size{sizeof(dtc_environment_settings)}),
      CALL(dtc_get_environment_statistics, own, Out{}, Size{sizeof(dtc_environment_statistics)}),
      CALL(dtc_send_weather, own, message, Count{1}),
      CALL(dtc_set_time, own, 1e9, 1.0),
      CALL(dtc_pass_time, own, 60.0),
      CALL(dtc_start_effect, own, release(), Out{}),
      CALL(dtc_stop_effect, own, effect_),
      CALL(dtc_effects, own, AnyCallback{}, nullptr),
      CALL(dtc_report_entities, own, by(dtc_default_entity_report), Count{1}),
      CALL(dtc_send_metar, own, mild_day(), nullptr, 0U),
      CALL(dtc_add_model, own, model_named("another")),
      CALL(dtc_choose_models, own, list, Count{sizeof list}),
      CALL(dtc_control_model, own, "own", by(dtc_default_model_controls)),
      CALL(dtc_set_environment_region, own, nullptr),
      CALL(dtc_models, own, AnyCallback{}, nullptr),
      CALL(dtc_refine_weather, own, nullptr, 1U),
      CALL(dtc_coarsen_weather, own, nullptr, 0U),
      CALL(dtc_set_weather_cells, own, nullptr, 0U, uint32_t{DTC_ALL_WEATHER}, weather),
      CALL(dtc_set_sky, own, by(dtc_default_sky)),
      CALL(dtc_get_revision, own, Out{}),
      CALL(dtc_get_changed_data, own, nullptr, 0U, Out{}),
      CALL(dtc_set_phenomenon, own, phenomenon()),
      CALL(dtc_remove_phenomenon, own, shown),
      CALL(dtc_get_phenomenon, own, shown, AnyCallback{}, nullptr, Size{sizeof(dtc_puff)}, sprite_size),
      CALL(dtc_add_agent, own, nullptr, Out{}),
      CALL(dtc_remove_agent, own, agent_),
      CALL(dtc_set_read_camera, own, agent_, AnyCommand{}, nullptr),
      CALL(dtc_set_draw_environment, own, agent_, AnyCommand{}, nullptr, sprite_size),
      CALL(dtc_draw, own, agent_),
      CALL(dtc_get_weather, own, here, 0U, Out{}, Size{sizeof weather}),
      CALL(dtc_get_sky, own, Out{}, Size{sizeof(dtc_sky)}),
      CALL(dtc_get_environment_clock, own, Out{}),
      CALL(dtc_get_time, own, Out{}),
      CALL(dtc_get_time_rate, own, Out{}),
      CALL(dtc_get_ground_level, own, Out{}),
      CALL(dtc_transmittance, own, visible, dtc_air_path{{}, here}, Out{}, Count{1},
           Size{sizeof(dtc_transmission)}),
      CALL(dtc_air_samples, own, here, Out{}, Count{1}, Size{sizeof(dtc_air_sample)}),
      CALL(dtc_thermal_samples, own, dtc_vec2{}, Out{}, Count{1}, Size{sizeof(dtc_thermal_sample)}),
      CALL(dtc_look, mobility_, own, visible, dtc_sight_line{{0, 0, 2}, here}, Out{}, Count{1},
           Size{sizeof(dtc_seeing)}),
  };
}

}  // namespace dtc::test
