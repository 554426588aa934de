#include "tests/support/checks.hpp"
#include "tests/support/fake_ig.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

template <class C>
C throwing() {
  return C([](auto&&... /*arguments*/) { throw std::runtime_error("on purpose"); });
}

/// Ground that has a crater already, and a wheel that is about to press into it elsewhere.
struct Scene {
  Core core = core_on("dry-sand");
  ModifierId wheel = sure(core.add_modifier(Wheel{}));
  Pose pressed{.position = {20, 0, 0.4}};
  std::string before;

  Scene() {
    sure(core.detonate({{0, 0}, 5}));
    settle(core);
    before = sure(core.digest());
  }

  bool unchanged() const { return sure(core.digest()) == before; }
};

TEST_CASE_FIXTURE(Scene, "a NaN pose is named and leaves no mark, while other modifiers go on") {
  check_error(core.set_pose(wheel, {.position = {NAN, 0, 0}}), ErrorCode::invalid_argument,
              "position is NaN");
  check_error(core.set_pose(wheel, {.orientation = {0, 0, 0, 0}}), ErrorCode::invalid_argument,
              "orientation");
  check_error(core.set_pose(wheel, {.load = -1}), ErrorCode::invalid_argument, "load");
  pressed.velocity.y = NAN;
  must(core.set_command(ReadPoses([&](std::span<ModifierPose> poses) {
    poses[0].pose = pressed;
    if (poses.size() > 1) poses[1].pose = {.position = {30, 0, 0.4}};
  })));
  check_error(core.update(0.01), ErrorCode::invalid_argument, "modifier 0.1: its velocity is NaN");
  CHECK(unchanged());

  std::vector<std::string> logged;
  must(core.set_command(
      Log([&](Severity /*severity*/, std::string_view line) { logged.emplace_back(line); })));
  const ModifierId other = must(core.add_modifier(Wheel{}));
  CHECK(!core.update(0.01));
  CHECK(logged.size() == 1);
  CHECK(must(core.reaction(other)).force.z > 0);
  CHECK(must(core.height({20, 0})) == 0);
}

TEST_CASE_FIXTURE(Scene, "a stale id is an error, even when its slot is in use again") {
  must(core.remove_modifier(wheel));
  must(core.add_modifier(Wheel{}));
  check_error(core.set_pose(wheel, pressed), ErrorCode::stale_id, "modifier id 0.1 is stale");
  check_error(core.remove_modifier(wheel), ErrorCode::stale_id, "stale");
  const ViewId view = must(core.add_view());
  must(core.remove_view(view));
  check_error(core.pick_up(view), ErrorCode::stale_id, "view id 0.1 is stale");
  check_error(core.set_command(ViewId{}, ApplyDelta{}), ErrorCode::stale_id, "never added");
  must(core.update(0.01));
  CHECK(unchanged());
}

TEST_CASE_TEMPLATE("a command that throws in a wheel's step is named, and the step leaves no mark", C,
                   SupplyHeights, SupplyTriangles, SupplyProfiles, SupplyConditions, ReadPoses, SoilResponse,
                   ApplyForces) {
  Scene scene;
  must(scene.core.set_pose(scene.wheel, scene.pressed));
  must(scene.core.set_command(throwing<C>()));
  check_error(scene.core.update(0.01), ErrorCode::command_failed,
              std::string(C::name) + "' command threw: on purpose");
  CHECK(scene.unchanged());

  must(scene.core.set_command(C{}));
  must(scene.core.update(0.01));
  Scene untroubled;
  must(untroubled.core.set_pose(untroubled.wheel, scene.pressed));
  must(untroubled.core.update(0.01));
  CHECK(!scene.unchanged());
  CHECK(must(scene.core.digest()) == must(untroubled.core.digest()));
}

TEST_CASE_TEMPLATE("a command that throws for an explosion is named, and there is no crater", C,
                   SupplyHeights, SizeCrater) {
  Scene scene;
  must(scene.core.detonate({{40, 0}, 5}));
  must(scene.core.set_command(throwing<C>()));
  check_error(scene.core.update(0.01), ErrorCode::command_failed, C::name);
  settle(scene.core);
  CHECK(scene.unchanged());
}

TEST_CASE_TEMPLATE("a command that throws in distribution is named, and changes nothing", C, Send, Receive,
                   Clock) {
  Scene scene;
  must(scene.core.set_command(Send([](auto /*message*/, auto /*address*/) {})));
  must(scene.core.set_command(throwing<C>()));
  check_error(scene.core.update(1), ErrorCode::command_failed, C::name);
  CHECK(scene.unchanged());
}

TEST_CASE_TEMPLATE("a view's command that throws is named, and the IG catches up afterwards", C, CellsChanged,
                   SupplyTriangles, Triangulate, ChooseMaterial, ApplyDelta) {
  Scene scene;
  Core& core = scene.core;
  FakeIg ig(lattice({-8, -8}, 4, 4, 4, [](double, double) { return 0; }));
  const ViewId view = ig.attach(core);
  must(core.set_command(view, throwing<C>()));
  const Status updated = core.update(0);
  check_error(updated ? core.pick_up(view).status() : updated, ErrorCode::command_failed,
              std::string(C::name) + "' command threw");
  CHECK(ig.deltas() == 0);

  std::size_t heard = 0;
  for (const ViewCommand& command : std::vector<ViewCommand>{
           C{}, ig.supply(), ig.apply(), CellsChanged([&](auto cells) { heard += cells.size(); })}) {
    must(core.set_command(view, command));
  }
  must(core.update(0));
  must(core.pick_up(view));
  CHECK(heard == (updated ? 0 : 4));
  CHECK(ig.faults() == "");
  CHECK(ig.error({}, {{-80, -80}, {80, 80}}, [&](Vec2 at) { return sure(core.height(at)); }) <= 0.0201);
  CHECK(scene.unchanged());
}

TEST_CASE("a bad setting or argument is named") {
  check_error(create_core({.grid = {0}}), ErrorCode::invalid_argument, "grid.spacing is 0");
  check_error(create_core({.grid = {0.1, 100}}), ErrorCode::invalid_argument, "multiple of 16");
  check_error(create_core({.strata = {{"sandy-lome"}}}), ErrorCode::invalid_argument, "'sandy-loam'");
  check_error(create_core({.axes = {.north = Axis::minus_x}}), ErrorCode::invalid_argument,
              "three different axes");
  check_error(create_core({.network = {.message_size = 10}}), ErrorCode::invalid_argument,
              "network.message_size");
  Core core = core_on("dry-sand");
  check_error(core.update(NAN), ErrorCode::invalid_argument, "time step");
  check_error(core.add_modifier(Wheel{0, 0.3}), ErrorCode::invalid_argument, "radius is 0");
  check_error(core.add_view({.budgets = {.max_error = 0}}), ErrorCode::invalid_argument, "max_error");
  check_error(core.add_view({.region = {{NAN, 0}, {1, 1}}}), ErrorCode::invalid_argument, "region");
}

}  // namespace
}  // namespace dtc::test
