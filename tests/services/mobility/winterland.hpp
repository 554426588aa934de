#pragma once

#include <numbers>

#include "tests/support/checks.hpp"
#include "tests/support/countryside.hpp"

namespace dtc::test {

/// Level rock under even snow, with the cuts of its watched routes.
struct Winterland : Countryside {
  explicit Winterland(const std::string& rules, const HeightFunction& height = {})
      : Countryside("rock", height) {
    snow(rules);
    must(mobility.set_command(
        RoutesCut([this](std::span<const RouteCut> all) { cuts.assign(all.begin(), all.end()); })));
  }

  void snow(const std::string& rules) { must(core.set_snow(rules.empty() ? "" : "roughness = 0\n" + rules)); }

  Hindrance hindrance(std::string_view mover, const Stretch& stretch) {
    return going(add(mover), stretch).hindrance;
  }

  PlannedRoute watch(std::string_view mover, const Stretch& ends) {
    PlannedRoute route = plan_one(mobility, {add(mover), ends.from, ends.to, 10, 0, true});
    REQUIRE(route.outcome == RouteOutcome::found);
    return route;
  }

  /// What has cut a route since the last call.
  Hindrance cut() {
    cuts.clear();
    must(mobility.check_routes());
    return cuts.empty() ? Hindrance::none : cuts[0].hindrance;
  }

  /// Drives the two tracks of the standard tank along `path`, a function of the m gone. Returns the last
  /// reaction.
  Reaction drive_tank(double distance, const std::function<Vec2(double)>& path) {
    constexpr double speed = 4;
    constexpr double step = 0.05;
    const std::array ids{must(core.add_modifier(Track{4.8, 0.63}, Coupling::by_load)),
                         must(core.add_modifier(Track{4.8, 0.63}, Coupling::by_load))};
    for (int i = 0; i * speed * step <= distance; ++i) {
      const double gone = i * speed * step;
      const Vec2 ahead = (path(gone + 0.01) - path(gone - 0.01)) * 50;
      for (const int side : {0, 1}) {
        sure(core.set_pose(ids[side],
                           {.position = with_z(path(gone) + left_of(ahead) * (2.97 * (side - 0.5)), 0),
                            .orientation = from_yaw(std::atan2(ahead.y, ahead.x)),
                            .velocity = with_z(ahead * speed, 0),
                            .load = 29'000 * 9.80665}));
      }
      sure(core.update(step));
    }
    const Reaction last = must(core.reaction(ids[0]));
    for (const ModifierId id : ids) must(core.remove_modifier(id));
    settle(core);
    return last;
  }

  /// Lays a sole down under the standard soldier's weight.
  Reaction tread(const Foot& foot, Vec2 at) {
    const ModifierId id = must(core.add_modifier(foot, Coupling::by_load));
    must(core.set_pose(id, {.position = with_z(at, 0), .load = 981}));
    for (int i = 0; i < 5; ++i) must(core.update(0.05));
    const Reaction last = must(core.reaction(id));
    must(core.remove_modifier(id));
    settle(core);
    return last;
  }

  /// Pushes a blade 4 m wide to the north, and to the left, with its edge 2 cm above the ground.
  void plough(Vec2 from, double distance) {
    const ModifierId id = must(core.add_modifier(Blade{4, 1}));
    for (int i = 0; i * 0.1 <= distance; ++i) {
      sure(core.set_pose(
          id, {{from.x, from.y + i * 0.1, 0.02}, from_yaw(std::numbers::pi / 2 + 0.6), {0, 2, 0}}));
      sure(core.update(0.05));
    }
    must(core.remove_modifier(id));
    settle(core);
  }

  std::vector<RouteCut> cuts;
};

/// m that a route may gain by joining the nodes: half a diagonal of 2.5 m at each end.
inline constexpr double joins = 3.54;

inline constexpr Stretch eastward{{-15, 0.3}, {15, 0.3}};

}  // namespace dtc::test
