// What helps a host whose axes are not the standard ones.

#include <numbers>

#include "tests/support/checks.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

constexpr double foot = 0.3048;
constexpr Axes y_up_feet{Axis::x, Axis::minus_z, Axis::y, foot};
constexpr Axes x_down{Axis::z, Axis::y, Axis::minus_x};

TEST_CASE("a place goes to the standard axes and back") {
  CHECK(must(to_standard_axes(y_up_feet, {1, 2, 4})) == Vec3{foot, -4 * foot, 2 * foot});
  CHECK(must(to_own_axes(y_up_feet, {foot, -4 * foot, 2 * foot})) == Vec3{1, 2, 4});
  const Axes flat{.up = Axis::y};
  check_error(to_standard_axes(flat, {}), ErrorCode::invalid_argument, "three different axes");
  check_error(to_own_axes(flat, {}), ErrorCode::invalid_argument, "three different axes");
  check_error(from_yaw(flat, 0), ErrorCode::invalid_argument, "three different axes");
}

TEST_CASE("a foot that is turned north-east presses a print that way, in either handedness") {
  for (const Axes& axes : {y_up_feet, Axes{Axis::x, Axis::z, Axis::y}}) {
    Core core = sure(create_core({.strata = {{"dry-sand"}}, .axes = axes}));
    const ModifierId sole = sure(core.add_modifier(Foot{2, 0.3}, Coupling::by_load));
    sure(core.set_pose(sole, {.orientation = must(from_yaw(axes, std::numbers::pi / 4)), .load = 30'000}));
    for (int frame = 0; frame < 10; ++frame) sure(core.update(0.1));
    const auto change = [&](double east, double north) {
      const Vec3 own = sure(to_own_axes(axes, {east, north, 0}));
      return sure(core.sample({own.x, own.z})).change;
    };
    CHECK(change(0.5, 0.5) < -0.01);
    CHECK(change(0.5, -0.5) >= 0);
  }
}

TEST_CASE("a supply in the standard axes serves a host in others, and so do triangles that are made of it") {
  const SupplyHeights slope =
      heights_from([](double /*east*/, double north) { return 10 * foot + north / 4; }).in_standard_axes();
  for (const CoreCommand& supply :
       {CoreCommand(slope), CoreCommand(must(triangles_from(slope, 2, Axis::y)))}) {
    Core core = sure(create_core({.axes = y_up_feet}));
    sure(core.set_command(supply));
    CHECK(must(core.height({2, -8})) == near(12, 1e-6));
  }
}

TEST_CASE("ready-made triangles may have any axis up") {
  const SupplyHeights slope = heights_from([](double /*first*/, double second) { return 10 + second / 4; });
  const Triangle with_y{1, {{{{0, 10, 0}}, {{20, 10, 0}}, {{0, 15, 20}}}}};
  const Triangle with_x{1, {{{{10, 0, 0}}, {{10, 20, 0}}, {{15, 0, 20}}}}};
  for (const auto& [axes, triangle] : {std::pair{y_up_feet, with_y}, std::pair{x_down, with_x}}) {
    const SupplyTriangles listed = must(triangles_from({triangle}, axes.up));
    std::vector<Triangle> found;
    must(listed({{1, 7}, {3, 9}}, found));
    CHECK(found == std::vector{triangle});
    for (const SupplyTriangles& supply : {listed, must(triangles_from(slope, 2, axes.up))}) {
      Core core = sure(create_core({.axes = axes}));
      sure(core.set_command(supply));
      CHECK(must(core.height({2, 8})) == near(12, 1e-6));
    }
  }
  check_error(triangles_from({with_y}, Axis{6}), ErrorCode::invalid_argument, "'up'");
  check_error(triangles_from(slope, 2, Axis{6}), ErrorCode::invalid_argument, "'up'");
}

}  // namespace
}  // namespace dtc::test
