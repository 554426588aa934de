// A host's phenomena in C, and the agents that draw them.

#include <array>
#include <cmath>
#include <numbers>
#include <span>
#include <vector>

#include "tests/capi/outside.hpp"

namespace dtc::test {
namespace {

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

}  // namespace
}  // namespace dtc::test
