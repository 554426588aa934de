// What the behavioural suite does not reach of snow.h.

#include <dtc/snow.h>

#include "capi/twins.hpp"
#include "services/base/vector_math.hpp"
#include "tests/capi/c_host.hpp"
#include "tests/support/checks.hpp"

namespace dtc::test {
namespace {

using namespace std::string_view_literals;

dtc_status set_snow(dtc_core* core, std::string_view rules) {
  return dtc_set_snow(core, rules.data(), rules.size());
}

dtc_snow_sample snow_at(const dtc_core* core, dtc_vec2 at) {
  dtc_snow_sample sample{};
  ok(dtc_sample_snow(core, at, &sample, sizeof sample));
  return sample;
}

TEST_CASE("rules are read to their size, which may count a zero, and come back if there is room") {
  const CCore core;
  ok(dtc_set_snow(core, "depth = 0.25", 11));
  std::array<char, 13> text{};
  ok(dtc_snow_rules(core, text.data(), text.size()));
  CHECK(std::string(text.data()) == "depth = 0.2\n");
  check_status(dtc_snow_rules(core, text.data(), 12), DTC_INVALID_ARGUMENT,
               "room for 12 bytes, and needs 13");

  ok(set_snow(core, "depth = 0.5\0"sv));
  ok(set_snow(core, "d\0e\0p\0t\0h\0=\0.\0002\0005\0"sv));
  check_status(set_snow(core, "#\0\n"sv), DTC_INVALID_ARGUMENT, "line 1: this is not text");
  dtc_winter winter{};
  ok(dtc_get_winter(core, &winter, sizeof winter));
  CHECK(winter.depth == 0.25);
  CHECK(winter.season == DTC_SEASON_WINTER);

  ok(dtc_set_snow(core, nullptr, 0));
  ok(dtc_get_winter(core, &winter, sizeof winter));
  CHECK(winter.has_rules == 0);
}

TEST_CASE("a texture has its rows from south to north, and a void has no sample") {
  const CCore core;
  const auto west = [](void*, const dtc_vec2* at, double* heights, size_t count) -> dtc_status {
    for (size_t i = 0; i < count; ++i) heights[i] = at[i].x < 20 ? 7 : no_height;
    return DTC_OK;
  };
  ok(dtc_set_supply_heights(core, west, nullptr));
  ok(set_snow(core,
              "depth = 0.25\nroughness = 0\n[[region]]\nbox = [[0, 10], [10, 20]]\nblend = 0\ndepth = 0.5"));
  std::array<dtc_snow_texel, 6> texels{};
  ok(dtc_snow_texture(core, {{0, 0}, {30, 20}}, 3, texels.data(), texels.size()));
  std::array<float, 6> depths{};
  std::ranges::transform(texels, depths.begin(), &dtc_snow_texel::depth);
  CHECK(depths == std::array<float, 6>{0.25, 0.25, 0, 0.5, 0.25, 0});
  check_status(dtc_snow_texture(core, {{0, 0}, {30, 20}}, 4, texels.data(), texels.size()),
               DTC_INVALID_ARGUMENT, "no whole rows");

  dtc_snow_sample sample = snow_at(core, {5, 15});
  CHECK(sample.height == 7.5);
  CHECK(sample.mass == 100);
  check_status(dtc_sample_snow(core, {25, 15}, &sample, sizeof sample), DTC_NO_GROUND, "no ground");
}

TEST_CASE("a host that knows only the start of a layer sets its depth, and leaves the rest to the rules") {
  struct Layer {
    size_t size;
    double depth;
  };
  const auto by_place = [](void*, const dtc_vec2* at, dtc_snow_layer* layers, size_t count) -> dtc_status {
    for (size_t i = 0; i < count; ++i) reinterpret_cast<Layer*>(layers)[i].depth = at[i].x;
    return DTC_OK;
  };
  const CCore core;
  ok(set_snow(core, "density = 300"));
  ok(dtc_set_supply_snow(core, by_place, nullptr, sizeof(Layer)));
  const std::array<dtc_vec2, 2> places{{{1, 0}, {2, 0}}};
  std::array<dtc_snow_sample, 2> samples{};
  ok(dtc_snow_samples(core, places.data(), samples.data(), 2, sizeof samples[0]));
  CHECK(samples[0].mass == near(300, 1e-9));
  CHECK(samples[1].mass == near(600, 1e-9));
}

TEST_CASE("the lower the posture, the less a soldier sinks") {
  const CCore core;
  ok(set_snow(core, "depth = 0.4\nroughness = 0"));
  double before = 0.4;
  dtc_foot foot{};
  for (const uint32_t posture : {DTC_POSTURE_STANDING, DTC_POSTURE_KNEELING, DTC_POSTURE_PRONE}) {
    dtc_modifier_id id{};
    dtc_pose pose = by(dtc_default_pose);
    pose.position.x = 5.0 * posture;
    pose.load = 1000;
    ok(dtc_footprint(posture, &foot, sizeof foot));
    ok(dtc_add_foot(core, &foot, DTC_BY_LOAD, &id));
    ok(dtc_set_pose(core, id, &pose));
    ok(dtc_update(core, 0.01));
    dtc_reaction reaction{};
    ok(dtc_get_reaction(core, id, &reaction, sizeof reaction));
    CHECK(reaction.snow == near(0.4, 0.002));
    CHECK(reaction.ice == DTC_ICE_NONE);
    CHECK(reaction.sinkage < before);
    before = reaction.sinkage;
  }
  CHECK(before > 0.01);
  check_status(dtc_footprint(3, &foot, sizeof foot), DTC_INVALID_ARGUMENT, "'posture' is 3");
}

TEST_CASE("the snow's triangles lie on the ground, with diagonals along a road at either angle") {
  const auto constant = [](void* height, const dtc_vec2*, double* heights, size_t count) -> dtc_status {
    std::fill_n(heights, count, *static_cast<double*>(height));
    return DTC_OK;
  };
  // The road is bare, and runs through (0.5, 0.5).
  const auto cover = [](void* slope, const dtc_vec2* at, double* depths, size_t count) -> dtc_status {
    for (size_t i = 0; i < count; ++i)
      depths[i] = at[i].y - 0.5 == *static_cast<double*>(slope) * (at[i].x - 0.5) ? 0 : 0.5;
    return DTC_OK;
  };
  double ground = 3;
  dtc_terrain* terrain = nullptr;
  for (double slope : {1.0, -1.0}) {
    const CCore core;
    ok(dtc_terrain_from_snow(constant, &ground, cover, &slope, 1, &terrain));
    ok(dtc_set_supply_triangles(core, dtc_terrain_triangles, terrain));
    CHECK(core.height({0.5, 0.5}) == near(3, 1e-9));
    CHECK(core.height({6.5, 0.5}) == near(3.5, 1e-9));
    dtc_destroy_terrain(terrain);
  }
  check_status(dtc_terrain_from_snow(constant, &ground, constant, &ground, 0, &terrain), DTC_INVALID_ARGUMENT,
               "step");
  CHECK(terrain == nullptr);
}

dtc_status measure(void* volume, const dtc_snow_cap* cap) {
  double sum = 0;
  for (size_t i = 0; i < cap->index_count; i += 3) {
    const auto corner = [&](size_t k) { return capi::to_own<Vec3>(cap->positions[cap->indices[i + k]]); };
    if (*std::max_element(cap->indices + i, cap->indices + i + 3) >= cap->position_count) return DTC_INTERNAL;
    sum += dot(corner(0), cross(corner(1), corner(2))) / 6;
  }
  *static_cast<double*>(volume) = sum;
  return DTC_OK;
}

TEST_CASE("a flat roof with y up gets a cap of the volume that geometry says, unless it is to stay bare") {
  const std::array<dtc_vec3, 4> roof{{{0, 3, 0}, {10, 3, 0}, {10, 3, -6}, {0, 3, -6}}};
  const std::array<uint32_t, 6> indices{0, 1, 2, 0, 2, 3};
  dtc_snow_cap_settings settings = by(dtc_default_snow_cap_settings);
  settings.up = {0, 1, 0};
  settings.depth = 0.4;
  double volume = -1;
  const auto make = [&](const std::vector<uint32_t>& no_snow, dtc_snow_cap_fn take) {
    return dtc_make_snow_cap(roof.data(), roof.size(), indices.data(), indices.size(), no_snow.data(),
                             no_snow.size(), &settings, take, &volume);
  };
  ok(make({}, measure));
  // A prismatoid, whose top is half the depth in from each edge.
  CHECK(volume == near(0.4 / 6 * (10 * 6 + 4 * 9.8 * 5.8 + 9.6 * 5.6), 1e-9));
  ok(make({0, 1}, measure));
  CHECK(volume == 0);
  check_status(make({2}, measure), DTC_INVALID_ARGUMENT, "no_snow lists triangle 2");
  check_status(make({}, [](void*, const dtc_snow_cap*) { return dtc_fail(DTC_LIMIT_EXCEEDED, "no room"); }),
               DTC_LIMIT_EXCEEDED, "no room");
}

}  // namespace
}  // namespace dtc::test
