#include "adapters/scenario/vehicle_model.hpp"

namespace dtc::scenario {
namespace {

constexpr Colour olive{0.33F, 0.36F, 0.22F};
constexpr Colour canvas{0.55F, 0.52F, 0.37F};
constexpr Colour steel{0.14F, 0.14F, 0.13F};
constexpr Colour glass{0.16F, 0.22F, 0.27F};
constexpr Colour red{0.6F, 0.16F, 0.13F};

/// Typical of a laden three-axle army truck.
VehicleModel truck() {
  return {.name = "truck",
          .mass = 12'000,
          .axles = {0, 3.8, 5.2},
          .track = 2,
          .wheel = {.radius = 0.55, .width = 0.4},
          .turning_radius = 10,
          .body = {{{{-1.15, -0.3, 0.1}, {0.2, 0.3, 0.9}}, steel},
                   {{{0.2, -0.56, 0.3}, {0.24, 0.56, 0.7}}, steel},
                   {{{-0.14, -0.6, 1.1}, {0.15, 0.6, 1.25}}, olive},
                   {{{-0.08, -0.38, 0.7}, {0.19, 0.38, 2.3}}, olive},
                   {{{-0.35, -0.55, 0.6}, {-0.11, 0.55, 2.5}}, olive},
                   {{{-0.32, -0.53, 2.5}, {-0.12, 0.53, 3.45}}, glass},
                   {{{-0.35, -0.55, 2.5}, {-0.29, 0.55, 3.45}}, olive},
                   {{{-0.35, -0.55, 3.45}, {-0.11, 0.55, 3.65}}, olive},
                   {{{-1.22, -0.61, 1.25}, {-0.38, 0.61, 2.4}}, olive},
                   {{{-1.21, -0.59, 2.4}, {-0.39, 0.59, 4.2}}, canvas},
                   {{{-1.21, -0.48, 4.2}, {-0.39, 0.48, 4.45}}, canvas}}};
}

/// Typical of a laden four-wheel-drive car.
VehicleModel car() {
  return {.name = "car",
          .mass = 2'400,
          .axles = {0, 2.8},
          .track = 1.6,
          .wheel = {.radius = 0.39, .width = 0.25},
          .turning_radius = 6,
          .body = {{{{-1.3, -0.42, 0}, {0.28, 0.42, 0.9}}, steel},
                   {{{-1.28, -0.55, 0.7}, {0.26, 0.55, 2}}, red},
                   {{{-1.22, -0.5, 2}, {-0.22, 0.5, 3.2}}, glass},
                   {{{-0.7, -0.51, 2}, {-0.65, 0.51, 3.2}}, red},
                   {{{-1.24, -0.51, 3.2}, {-0.22, 0.51, 3.4}}, red}}};
}

}  // namespace

std::span<const VehicleModel> standard_vehicles() {
  static const std::array models{truck(), car()};
  return models;
}

}  // namespace dtc::scenario
