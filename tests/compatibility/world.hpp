#pragma once

// What the fixtures of every release were made with, and so what reads them must keep.

#include <array>
#include <cstdint>

#include <dtc/settings.hpp>
#include <dtc/udp/key.hpp>

namespace dtc::test {

/// Level ground of a host's own soil, whose id comes after those of the standard ones.
inline Settings fixture_settings(std::uint64_t writer, NetworkRole role = NetworkRole::peer) {
  return {.terrain_name = "flat",
          .soils = {{.name = "fill", .kphi = 8e5, .cohesion = 2000, .density = 1500}},
          .strata = {{"fill", 0.2}, {"lean-clay"}},
          .network = {.exercise = 7, .writer = writer, .name = "fixture", .role = role}};
}

inline constexpr Vec2 crater_place{-2.4, -2.4};
inline constexpr Vec2 rim_place{-1.6, -2.4};
inline constexpr Vec2 rut_place{0.8, 0.8};
inline constexpr Vec2 trench_place{0.8, -6.4};
inline constexpr Vec2 cut_place{0.5, -12};
inline constexpr Vec2 snowy_crater_place{7.2, -2.4};
inline constexpr Vec2 snowy_rut_place{0.8, 7.2};
inline constexpr Vec2 dent_place{20, 20};
inline constexpr std::array sampled_places{crater_place, rim_place,          rut_place,       trench_place,
                                           cut_place,    snowy_crater_place, snowy_rut_place, dent_place};

/// s by the clock: when a scene starts, when a journal's first save is over, and when its facts are taken.
inline constexpr double start_time = 100;
inline constexpr double summer_time = 102;
inline constexpr double end_time = 112;

inline constexpr udp::Key fixture_key{1, 2, 3, 4, 5, 6, 7, 8};

}  // namespace dtc::test
