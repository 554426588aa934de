#include <algorithm>
#include <cmath>
#include <functional>

#include "adapters/scenario/read_parts.hpp"
#include "services/base/gravity.hpp"

namespace dtc::scenario {
namespace {

constexpr std::size_t max_models = 256;
constexpr std::size_t max_axles = 12;

constexpr Range wheel_radius{0.05, 5};  // m
constexpr Range width{0.02, 5};         // m
constexpr Range stiffness{0, 1e10};     // N/m

/// A soft tyre would sink past its own hub.
void check_tyre(const Value& table, const VehicleModel& model) {
  const Wheel& wheel = model.wheel;
  const double wheels = static_cast<double>(model.axles.size()) * (model.gauge > 0 ? 2 : 1);
  const double least = model.mass * gravity / wheels / (wheel.radius / 2);
  if (wheel.tyre_stiffness > 0 && wheel.tyre_stiffness < least) {
    table["tyre_stiffness"].refuse({"is ", wheel.tyre_stiffness, " N/m, but must be 0 (rigid) or at least ",
                                    std::ceil(least), ", or the load would flatten the tyre"});
  }
}

void read_wheels(const Value& table, VehicleModel& model) {
  const auto key = [&](std::string_view name) { return only_with(!model.tracks, "wheels", table[name]); };
  assign(model.wheel.radius, key("wheel_radius").number(wheel_radius));
  assign(model.wheel.width, key("wheel_width").number(width));
  assign(model.wheel.tyre_stiffness, key("tyre_stiffness").number(stiffness));
  std::vector<double> axles;
  for (const Value& axle : key("axles").list(1, max_axles)) axles.push_back(axle.number({0, 50}).value_or(0));
  if (!axles.empty()) model.axles = axles;
  if (model.axles[0] != 0 || std::ranges::adjacent_find(axles, std::greater_equal{}) != axles.end()) {
    table["axles"].refuse({"must start at 0 and rise: each is metres behind the first"});
  }
  if (model.tracks) return;
  assign(model.wheel.grouser_height, table["grouser_height"].number({0, model.wheel.radius}));
  check_tyre(table, model);
}

void read_tracks(const Value& table, VehicleModel& model) {
  const auto key = [&](std::string_view name) {
    return only_with(model.tracks.has_value(), "tracks", table[name]);
  };
  Track track = model.tracks.value_or(Track{});
  assign(track.length, key("track_length").number({0.1, 20}));
  assign(track.width, key("track_width").number(width));
  assign(track.suspension_stiffness, key("suspension_stiffness").number(stiffness));
  if (!model.tracks) return;
  assign(track.grouser_height, table["grouser_height"].number({0, 0.5}));
  if (model.gauge < track.width) {
    table["gauge"].refuse({"is ", model.gauge, " m, so tracks ", track.width, " m wide would overlap"});
  }
  model.tracks = track;
}

/// A width fits a blade to a model that has none.
void read_blade(const Value& table, VehicleModel& model) {
  const Value blade_width =
      only_with((model.tracks && !model.arm) || model.blade, "tracks and no bucket", table["blade_width"]);
  const bool fitted = model.blade || blade_width.present();
  Blade blade = model.blade.value_or(Blade{});
  assign(blade.width, blade_width.number({0.1, 15}));
  assign(blade.height, only_with(fitted, "a blade", table["blade_height"]).number({0.05, 5}));
  assign(blade.rake, only_with(fitted, "a blade", table["blade_rake"]).number({15, 100}));
  if (fitted) model.blade = blade;
}

void read_arm(const Value& table, VehicleModel& model) {
  const auto key = [&](std::string_view name) {
    return only_with(model.arm.has_value(), "a bucket", table[name]);
  };
  Arm arm = model.arm.value_or(Arm{});
  assign(arm.bucket.width, key("bucket_width").number({0.1, 5}));
  assign(arm.bucket.capacity, key("bucket_capacity").number({0.005, 50}));
  assign(arm.reach, key("reach").number({1, 50}));
  if (model.arm) model.arm = arm;
}

}  // namespace

std::vector<VehicleModel> read_models(const Value& top) {
  std::vector<VehicleModel> models(standard_vehicles().begin(), standard_vehicles().end());
  for (const Value& table : top["model"].list(0, max_models)) {
    VehicleModel model = named(table["like"].required(), "model", models).value_or(VehicleModel{});
    assign(model.name, table["name"].required().text());
    assign(model.mass, table["mass"].number({1, 1e6}));
    assign(model.gauge, table["gauge"].number({0, 10}));
    assign(model.turning_radius, table["turning_radius"].number({0.1, 1000}));
    read_wheels(table, model);
    read_tracks(table, model);
    read_blade(table, model);
    read_arm(table, model);
    define(models, model);
  }
  return models;
}

VehicleModel read_lone_wheel(const Value& table) {
  VehicleModel model{.name = "wheel"};
  assign(model.wheel.radius, table["radius"].required().number(wheel_radius));
  assign(model.wheel.width, table["width"].required().number(width));
  assign(model.wheel.tyre_stiffness, table["tyre_stiffness"].number(stiffness));
  assign(model.wheel.grouser_height, table["grouser_height"].number({0, model.wheel.radius}));
  model.mass = table["load"].required().number({1, 1e7}).value_or(0) / gravity;
  check_tyre(table, model);
  return model;
}

}  // namespace dtc::scenario
