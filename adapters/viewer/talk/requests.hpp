#pragma once

// What a page asks for. page/messages.ts documents these.

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <dtc/core.hpp>
#include <dtc/effects.hpp>
#include <dtc/mobility.hpp>
#include <dtc/sea_state.hpp>
#include <dtc/sea_surface.hpp>

namespace dtc::viewer {

// Of its own view.

struct Eye {
  Vec3 at;
  double number = 0;
};
struct Applied {};
struct Probe {
  double id = 0;
  std::vector<Vec2> at;
  bool of_sea = false;
};
using ViewRequest = std::variant<Eye, Applied, Budgets, Probe, SeaView>;

// Of the world.

struct Controls {
  double throttle = 0;
  double steer = 0;
  double blade = 0;
};
struct Drive {
  std::string vehicle;
  Controls controls;
};
struct Recover {
  std::string vehicle;
  std::optional<Vec2> at;
};
struct Pause {
  bool paused = true;
};
struct Scrub {
  std::optional<double> time;
};
struct SaveGround {};
struct Reset {};
struct SetWinter {
  bool on = true;
  std::optional<double> depth;
};
struct SetSea {
  std::optional<double> level;
  std::optional<double> swell;
  std::optional<Spectrum> spectrum;
  std::optional<bool> frozen;
};
struct SetTime {
  std::optional<double> time;
  std::optional<double> rate;
};
struct Skip {
  double seconds = 0;
};
struct PutOut {};
using EnvironmentRequest = std::variant<SetTime, UniformWeather, Skip, Release, PutOut>;
using WorldRequest = std::variant<Drive, Recover, Explosion, Trench, Pause, Scrub, SaveGround, Reset,
                                  SetWinter, SetSea, EnvironmentRequest>;

// Of mobility.

struct PlanRoute {
  Vec2 from;
  Vec2 to;
  std::string mover;
};
struct ShowCosts {
  std::optional<std::string> mover;
};
using ScoutRequest = std::variant<PlanRoute, SightLine, ShowCosts>;

using Request = std::variant<ViewRequest, WorldRequest, ScoutRequest>;

/// An error names the field that is missing or out of range.
Result<Request> read_request(std::string_view json);

}  // namespace dtc::viewer
