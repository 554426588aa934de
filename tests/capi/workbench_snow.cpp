#include "tests/capi/workbench.hpp"

namespace dtc::test {
namespace {

constexpr char rules[] = "depth = 0.1";
constexpr dtc_vec2 here{1, 2};
constexpr std::array<dtc_vec3, 4> roof{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}};
constexpr std::array<uint32_t, 6> indices{0, 1, 2, 0, 2, 3};

}  // namespace

void Workbench::set_up_snow() {
  ok(dtc_set_snow(core_, rules, sizeof rules));
}

std::vector<Call> Workbench::snow_calls() {
  dtc_core* const core = core_;
  const Size sample_size{sizeof(dtc_snow_sample)};
  return {
      CALL(dtc_set_snow, core, rules, Count{sizeof rules}),
      CALL(dtc_add_snow, core, 0.1),
      CALL(dtc_default_snow_weather, Out{}, Size{sizeof(dtc_snow_weather)}),
      CALL(dtc_weather_snow, core, by(dtc_default_snow_weather), Count{1}),
      CALL(dtc_get_winter, core, Out{}, Size{sizeof(dtc_winter)}),
      CALL(dtc_snow_rules, core, rules_.data(), rules_.size()),
      CALL(dtc_sample_snow, core, here, Out{}, sample_size),
      CALL(dtc_snow_samples, core, here, Out{}, Count{1}, sample_size),
      CALL(dtc_snow_texture, core, dtc_box2{{0, 0}, {5, 5}}, 1U, Out{}, Count{1}),
      CALL(dtc_footprint, uint32_t{DTC_POSTURE_PRONE}, Out{}, Size{sizeof(dtc_foot)}),
      CALL(dtc_set_supply_snow, core, AnyCommand{}, nullptr, Size{sizeof(dtc_snow_layer)}),
      CALL(dtc_set_snow_changed, core, AnyCommand{}, nullptr),
      CALL(dtc_set_compress_snow, core, AnyCommand{}, nullptr),
      CALL(dtc_set_snow_sprayed, core, AnyCommand{}, nullptr, Size{sizeof(dtc_spray)}),
      CALL(dtc_terrain_from_snow, AnyCallback{}, nullptr, AnyCallback{}, nullptr, 2.0, &made_terrain_),
      CALL(dtc_default_snow_cap_settings, Out{}, Size{sizeof(dtc_snow_cap_settings)}),
      CALL(dtc_make_snow_cap, roof.data(), Count{roof.size()}, indices.data(), Count{indices.size()},
           uint32_t{1}, Count{1}, by(dtc_default_snow_cap_settings), AnyCallback{}, nullptr),
  };
}

}  // namespace dtc::test
