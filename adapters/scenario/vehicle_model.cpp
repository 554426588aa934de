#include "adapters/scenario/vehicle_model.hpp"

namespace dtc::scenario {
namespace {

constexpr Colour olive{0.33F, 0.36F, 0.22F};
constexpr Colour canvas{0.55F, 0.52F, 0.37F};
constexpr Colour steel{0.14F, 0.14F, 0.13F};
constexpr Colour glass{0.16F, 0.22F, 0.27F};
constexpr Colour red{0.6F, 0.16F, 0.13F};
constexpr Colour tan{0.62F, 0.55F, 0.39F};
constexpr Colour yellow{0.85F, 0.64F, 0.13F};
constexpr Colour orange{0.84F, 0.42F, 0.11F};

/// A tracked body that is drawn in metres, in the units of `BodyPart`.
std::vector<BodyPart> fitted(double length, double gauge, std::vector<BodyPart> parts) {
  for (BodyPart& part : parts) {
    for (Vec3* corner : {&part.box.min, &part.box.max}) {
      *corner = {corner->x / length, corner->y / gauge, corner->z / gauge};
    }
  }
  return parts;
}

/// Typical of a laden three-axle army truck.
VehicleModel truck() {
  return {.name = "truck",
          .mass = 12'000,
          .axles = {0, 3.8, 5.2},
          .gauge = 2,
          .wheel = {.radius = 0.55, .width = 0.4, .tyre_stiffness = 6e5},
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
          .gauge = 1.6,
          .wheel = {.radius = 0.39, .width = 0.25, .tyre_stiffness = 2.5e5},
          .turning_radius = 6,
          .body = {{{{-1.3, -0.42, 0}, {0.28, 0.42, 0.9}}, steel},
                   {{{-1.28, -0.55, 0.7}, {0.26, 0.55, 2}}, red},
                   {{{-1.22, -0.5, 2}, {-0.22, 0.5, 3.2}}, glass},
                   {{{-0.7, -0.51, 2}, {-0.65, 0.51, 3.2}}, red},
                   {{{-1.24, -0.51, 3.2}, {-0.22, 0.51, 3.4}}, red}}};
}

/// Typical of a main battle tank.
VehicleModel tank() {
  constexpr double length = 4.6;
  constexpr double gauge = 2.85;
  return {
      .name = "tank",
      .mass = 60'000,
      .gauge = gauge,
      .tracks = Track{.length = length, .width = 0.63, .suspension_stiffness = 2.5e6, .grouser_height = 0.03},
      .turning_radius = 8,
      .body = fitted(length, gauge,
                     {{{{-3.2, -1.1, 0.45}, {3.2, 1.1, 1.1}}, tan},
                      {{{-3.4, -1.82, 0.85}, {3.1, 1.82, 1.35}}, tan},
                      {{{3.1, -1.75, 1.0}, {3.6, 1.75, 1.2}}, tan},
                      {{{-3.4, -1.5, 1.35}, {-1.5, 1.5, 1.55}}, tan},
                      {{{-3.2, -0.9, 1.55}, {-2.3, 0.9, 1.58}}, steel},
                      {{{-0.8, -0.9, 1.35}, {1.0, 0.9, 1.55}}, steel},
                      {{{-1.3, -1.4, 1.5}, {1.3, 1.4, 2.2}}, tan},
                      {{{-2.2, -1.2, 1.7}, {-1.3, 1.2, 2.15}}, olive},
                      {{{1.3, -0.95, 1.55}, {1.75, 0.95, 2.1}}, tan},
                      {{{1.75, -0.3, 1.62}, {2.2, 0.3, 2.05}}, tan},
                      {{{2.2, -0.09, 1.75}, {6.0, 0.09, 1.93}}, tan},
                      {{{3.7, -0.14, 1.7}, {4.4, 0.14, 1.98}}, tan},
                      {{{-0.6, -0.95, 2.2}, {0.1, -0.25, 2.42}}, tan},
                      {{{0.5, 0.5, 2.2}, {0.85, 0.85, 2.55}}, steel}}),
      .paint = tan};
}

/// The armoured personnel carrier, with the weight and the tracks of CRREL report 95-1.
VehicleModel m113() {
  constexpr double length = 2.67;
  constexpr double gauge = 2.16;
  return {.name = "m113",
          .mass = 10'600,
          .gauge = gauge,
          .tracks = Track{.length = length, .width = 0.38, .grouser_height = 0.02},
          .turning_radius = 7,
          .body = fitted(length, gauge,
                         {{{{-2.1, -0.85, 0.43}, {1.9, 0.85, 1.0}}, olive},
                          {{{-2.3, -1.3, 0.85}, {1.5, 1.3, 1.85}}, olive},
                          {{{1.5, -1.3, 0.85}, {1.9, 1.3, 1.58}}, olive},
                          {{{1.9, -1.3, 0.85}, {2.3, 1.3, 1.3}}, olive},
                          {{{0.5, -1.1, 1.85}, {1.35, -0.2, 1.88}}, steel},
                          {{{0.7, 0.35, 1.85}, {1.3, 0.95, 1.95}}, olive},
                          {{{-1.9, -0.6, 1.85}, {-0.9, 0.6, 1.92}}, olive},
                          {{{-0.5, -0.4, 1.85}, {0.3, 0.4, 2.1}}, olive},
                          {{{0.1, -0.05, 2.2}, {1.4, 0.05, 2.3}}, steel},
                          {{{0.1, -0.08, 2.1}, {0.3, 0.08, 2.2}}, steel}}),
          .paint = olive};
}

/// The truck as a road's snow plough, with grit in place of its canvas.
VehicleModel plough() {
  VehicleModel model = truck();
  model.name = "plough";
  model.blade = Blade{.width = 3.4, .height = 1};
  model.paint = yellow;
  std::erase_if(model.body, [](const BodyPart& part) { return part.colour == canvas; });
  for (BodyPart& part : model.body) {
    if (part.colour == olive) part.colour = orange;
  }
  model.body.push_back({{{-1.15, -0.5, 2.4}, {-0.45, 0.5, 3.1}}, steel});
  model.body.push_back({{{-0.26, -0.2, 3.65}, {-0.22, 0.2, 3.9}}, yellow});
  return model;
}

/// Typical of a medium crawler dozer.
VehicleModel dozer() {
  constexpr double length = 2.8;
  constexpr double gauge = 1.9;
  return {.name = "dozer",
          .mass = 20'000,
          .gauge = gauge,
          .tracks = Track{.length = length, .width = 0.56, .grouser_height = 0.06},
          .blade = Blade{.width = 3.2, .height = 1.3, .rake = 55},
          .turning_radius = 6,
          .body = fitted(length, gauge,
                         {{{{-1.7, -0.62, 0.4}, {1.6, 0.62, 1.1}}, steel},
                          {{{-0.1, -0.55, 1.1}, {1.75, 0.55, 1.95}}, yellow},
                          {{{0.3, -0.56, 1.3}, {1.78, 0.56, 1.7}}, steel},
                          {{{1.0, -0.3, 1.95}, {1.14, -0.16, 2.8}}, steel},
                          {{{-1.85, -1.05, 1.0}, {-0.1, 1.05, 1.75}}, yellow},
                          {{{-1.35, -0.72, 1.75}, {-0.12, 0.72, 2.8}}, glass},
                          {{{-1.4, -0.76, 1.75}, {-1.15, 0.76, 2.8}}, yellow},
                          {{{-1.45, -0.8, 2.8}, {0, 0.8, 2.95}}, yellow}}),
          .paint = yellow};
}

/// Typical of a 20-tonne tracked excavator.
VehicleModel excavator() {
  constexpr double length = 3.6;
  constexpr double gauge = 2.4;
  return {.name = "excavator",
          .mass = 22'000,
          .gauge = gauge,
          .tracks = Track{.length = length, .width = 0.6, .grouser_height = 0.025},
          .arm = Arm{.bucket = {.width = 1.2, .capacity = 1},
                     .reach = 9,
                     .house = fitted(length, gauge,
                                     {{{{-2.2, -1.35, 1.1}, {1.3, 1.35, 1.5}}, orange},
                                      {{{-2.2, -1.35, 1.5}, {-0.4, 1.35, 2.25}}, orange},
                                      {{{-2.7, -1.25, 1.1}, {-2.2, 1.25, 2.15}}, steel},
                                      {{{-0.4, -1.35, 1.5}, {1.0, -0.4, 2.0}}, orange},
                                      {{{-0.3, 0.42, 1.5}, {1.28, 1.32, 2.85}}, glass},
                                      {{{-0.4, 0.38, 1.5}, {0, 1.35, 2.85}}, orange},
                                      {{{-0.4, 0.38, 2.85}, {1.32, 1.35, 2.97}}, orange}})},
          .turning_radius = 4,
          .body = fitted(length, gauge,
                         {{{{-0.9, -1.0, 0.4}, {0.9, 1.0, 0.85}}, steel},
                          {{{-0.6, -0.6, 0.85}, {0.6, 0.6, 1.1}}, steel}}),
          .paint = orange};
}

}  // namespace

std::span<const VehicleModel> standard_vehicles() {
  static const std::array models{truck(), car(), tank(), dozer(), excavator(), m113(), plough()};
  return models;
}

}  // namespace dtc::scenario
