#include "tests/compatibility/scenes.hpp"

#include <dtc/core_environment.hpp>
#include <dtc/sea.hpp>

#include "tests/compatibility/world.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

void blast(Core& core, Vec2 at, const Tick& tick) {
  sure(core.detonate({.at = at, .tnt = 0.01, .crater = {0.6, 0.25}}));
  for (int frame = 0; frame < 6; ++frame) tick();
}

/// East from x = 0, over the whole of a tile, with a stamp for each frame.
void roll(Core& core, double y, const Tick& tick) {
  const ModifierId roller = sure(core.add_modifier(Wheel{.radius = 0.4, .width = 1.3}, Coupling::by_load));
  for (int frame = 0; frame < 16; ++frame) {
    sure(core.set_pose(roller, {.position = {0.1 * frame, y, 0}, .velocity = {2, 0, 0}, .load = 12'000}));
    tick();
    sure(core.flush());
  }
  sure(core.remove_modifier(roller));
}

void build(Core& core) {
  const std::vector<Feature> features{{.id = 1,
                                       .kind = FeatureKind::building,
                                       .form = FeatureForm::area,
                                       .points = {{-60, 40}, {-40, 40}, {-40, 60}, {-60, 60}},
                                       .holes = {{{-52, 48}, {-48, 48}, {-48, 52}}},
                                       .height = 7,
                                       .entrances = {{{-50, 40}, 1.5, 2.25}}},
                                      {.id = 2,
                                       .kind = FeatureKind::tree,
                                       .points = {{-70, 70}},
                                       .width = 5,
                                       .height = 12,
                                       .trunk = 0.4,
                                       .crown_base = 3,
                                       .extinction = 0.25},
                                      {.id = 3,
                                       .kind = FeatureKind::road,
                                       .form = FeatureForm::line,
                                       .points = {{-90, 80}, {-30, 85}},
                                       .width = 6,
                                       .speed_limit = 14,
                                       .paved = false,
                                       .bridge = true},
                                      {.id = 4,
                                       .kind = FeatureKind::water,
                                       .form = FeatureForm::line,
                                       .points = {{-80, -80}, {-60, -90}},
                                       .width = 9,
                                       .depth = 1.5},
                                      {.id = 5, .points = {{-30, 30}}, .width = 1, .height = 1}};
  sure(core.put_features(features));
  const std::vector<FeatureState> states{{.breaches = {{{-60, 50}, 2.5, 3}}},
                                         {.destroyed = true, .fall_direction = 0.75}};
  sure(core.set_feature_states(std::vector<FeatureId>{1, 2}, states));
  sure(core.remove_features(std::vector<FeatureId>{5}));
}

void bring_weather(Core& core, const Tick& tick) {
  Environment air = sure(connect_environment(core));
  sure(air.set_time(sure(read_utc("2024-01-15 09:00Z")), 2));
  sure(air.send(UniformWeather{{.temperature = 3, .rain = 2}}));
  sure(air.update());
  sure(air.pass_time(3 * 3600));
  sure(air.send(UniformWeather{{.temperature = -4, .humidity = 85, .wind_east = 3, .low_cover = 0.5}}));
  sure(air.send(ObservedWeather{{.pressure = 99'000}, mask_of(Datum::pressure), {4000, 0}, 1000}));
  sure(air.send(GriddedWeather{
      .datum = Datum::humidity, .step = {4000, 4000, 1000}, .columns = 2, .values = {70, 90}}));
  sure(air.update());
  sure(air.pass_time(6 * 3600));
  sure(
      air.start({.source = sure(standard_smoke_source("hc-pot")), .at = {-20, 5, 0}, .amount = 2, .id = 11}));
  sure(air.start({.source = sure(standard_flare_round("40mm")), .at = {30, -40, 150}, .id = 12}));
  sure(air.report(std::vector<EntityReport>{{.id = 21, .at = {-40, -40}, .velocity = {8, 0}}}));
  tick();
  sure(air.update());
}

void bring_sea(Core& core, const Tick& tick) {
  Sea sea = sure(connect_sea(core));
  sure(sea.set_state({.level = -3,
                      .spectrum = Spectrum::jonswap,
                      .wind = Vec2{6, 2},
                      .fetch = 40'000,
                      .swells = {{0.5, 9, 200, 5}},
                      .trains = 16,
                      .coast = {.spacing = 0},
                      .depth = 50.0,
                      .seed = 5}));
  sure(sea.update());
  sure(sea.splash({.at = {-300, 20}, .radius = 4, .depth = 1, .spout = 60}));
  sure(sea.report(std::vector<VesselReport>{{.id = 31, .at = {280, 0}, .velocity = {6, 0}}}));
  tick();
  sure(sea.update());
}

}  // namespace

void play_summer(Core& core, const Tick& tick) {
  blast(core, crater_place, tick);
  roll(core, rut_place.y, tick);
  build(core);
  tick();
}

void play_winter(Core& core, const Tick& tick) {
  bring_weather(core, tick);
  sure(core.set_snow("depth = 0.1\ndensity = 180\nroughness = 0\n"));
  sure(core.weather_snow(std::vector<SnowWeather>{{.snowfall = 2}}));
  blast(core, snowy_crater_place, tick);
  roll(core, snowy_rut_place.y, tick);
  bring_sea(core, tick);
}

void play_crowd(Core& core, const Tick& tick) {
  std::vector<ModifierId> wheels;
  for (int row = 0; row < 23; ++row) {
    for (int column = 0; column < 23; ++column) {
      wheels.push_back(sure(core.add_modifier(Wheel{.radius = 0.15, .width = 0.1})));
      sure(core.set_pose(wheels.back(),
                         {.position = {dent_place.x + 1.6 * column, dent_place.y + 1.6 * row, 0.14}}));
    }
  }
  tick();
  for (const ModifierId wheel : wheels) sure(core.remove_modifier(wheel));
  for (int frame = 0; frame < 4; ++frame) tick();
}

void play_orders(Core& core, const Tick& tick) {
  sure(core.order(Trench{{0.3, trench_place.y}, {1.3, trench_place.y}, 0.5, 0.15}));
  blast(core, crater_place, tick);
  roll(core, rut_place.y, tick);
  const ModifierId blade = sure(core.add_modifier(Blade{0.8, 0.5}));
  for (int frame = 0; frame < 10; ++frame) {
    sure(core.set_pose(blade, {.position = {0.1 * frame, cut_place.y, -0.05}, .velocity = {2, 0, 0}}));
    tick();
  }
  sure(core.remove_modifier(blade));
  tick();
}

}  // namespace dtc::test
