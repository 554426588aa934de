#include <stdexcept>

#include "tests/behaviour/stage.hpp"

namespace dtc::test {
namespace {

constexpr ErrorCode invalid = ErrorCode::invalid_argument;

TEST_CASE("settings that make no sense are refused by name") {
  play([](Stage& stage) {
    const auto& create = stage.subject.create;
    stage.refused(create({.grid = {0}}), invalid, "spacing");
    stage.refused(create({.soils = {{.name = "odd", .density = -1}}}), invalid, "density");
    stage.refused(create({.strata = {{"dry-snad"}}}), invalid, "dry-sand");
    stage.refused(create({.axes = {Axis::x, Axis::x}}), invalid, "axes");
    stage.refused(create({.network = {.message_size = 10}}), invalid, "message_size");
    stage.refused(create({.physics = {.prefetch_time = -1}}), invalid, "prefetch_time");
    stage.refused(create({.storage = {.save_interval = -1}}), invalid, "save_interval");
  });
}

TEST_CASE("arguments that make no sense are refused by name, and the core goes on") {
  play([](Stage& stage) {
    Core core = stage.core();
    const ModifierId foot = must(core.add_modifier(Foot{}, Coupling::by_load));
    const ViewId view = must(core.add_view());
    stage.refused(core.update(-1), invalid, "time step");
    stage.refused(core.add_modifier(Wheel{-1}), invalid, "radius");
    stage.refused(core.add_modifier(Blade{}, Coupling::by_load), invalid, "by load");
    stage.refused(core.set_pose(foot, {.position = {no_height, 0, 0}}), invalid, "pose");
    stage.refused(core.height({no_height, 0}), invalid, "not finite");
    stage.refused(core.add_view({.weld = 1}), invalid, "weld");
    stage.refused(core.set_budgets(view, {.max_error = 0}), invalid, "max_error");
    stage.refused(core.set_eye(view, {infinity, 0, 0}), invalid, "eye");
    stage.refused(core.page_in(view, {.first = 2, .last = 1}), invalid, "page");
    const std::vector<std::byte> noise(40, std::byte{7});
    stage.refused(core.receive(noise), ErrorCode::bad_message, "message");
    CHECK(stage.step(core, foot, {.load = 800}).force.z == within_percent(800, 0.1));
  });
}

TEST_CASE("an id is stale once its thing is removed, even after another has taken its place") {
  play([](Stage& stage) {
    Core core = stage.core();
    const ModifierId wheel = must(core.add_modifier(Wheel{}));
    const ViewId view = must(core.add_view());
    must(core.remove_modifier(wheel));
    must(core.remove_view(view));
    CHECK(must(core.add_modifier(Wheel{})) != wheel);
    CHECK(must(core.add_view()) != view);
    for (const ModifierId id : {wheel, ModifierId{}}) {
      for (const Status& status :
           {core.set_pose(id, {}), core.reaction(id).status(), core.remove_modifier(id)})
        stage.refused(status, ErrorCode::stale_id, "modifier");
    }
    for (const ViewId id : {view, ViewId{}}) {
      for (const Status& status : {core.set_command(id, ApplyDelta{}), core.set_region(id, everywhere),
                                   core.set_budgets(id, {}), core.set_eye(id, {}), core.page_in(id, {}),
                                   core.page_out(id, {}), core.pick_up(id).status(), core.remove_view(id)})
        stage.refused(status, ErrorCode::stale_id, "view");
    }
  });
}

TEST_CASE("a command that fails or throws is named, with its own words, and the step leaves no mark") {
  play([](Stage& stage) {
    std::vector<std::string> logged;
    Core core = stage.core();
    must(core.set_command(Log([&](Severity severity, std::string_view message) {
      stage.note("log", severity);
      logged.emplace_back(message);
    })));
    const ModifierId foot = must(core.add_modifier(Foot{}, Coupling::by_load));
    // A server has taken its step by the time that the forces are applied, so the foot stands elsewhere then.
    must(core.set_pose(foot, {.position = {5, 0, 0}, .load = 2000}));

    must(core.set_command(
        ApplyForces([](auto /*reactions*/) -> Status { return Error{ErrorCode::bad_file, "no axle"}; })));
    stage.refused(core.update(0.01), ErrorCode::bad_file, "the 'apply forces' command failed: no axle");
    CHECK((must(core.height({5, 0})) < 0) == stage.subject.remote);
    must(core.reset({{4, -1}, {6, 1}}));
    must(core.set_pose(foot, {.load = 2000}));
    must(core.set_command(ApplyForces{}));
    must(core.set_command(ReadPoses([](auto /*poses*/) { throw std::runtime_error("no body"); })));
    stage.refused(core.update(0.01), ErrorCode::command_failed, "the 'read poses' command threw: no body");
    CHECK(must(core.height({0, 0})) == 0);
    REQUIRE(logged.size() == 2);
    CHECK(logged[0].ends_with("no axle"));

    must(core.set_command(ReadPoses{}));
    stage.settle(core);
    CHECK(must(core.height({0, 0})) < 0);
  });
}

TEST_CASE("a command may query, detonate and replace itself, but not update") {
  play([](Stage& stage) {
    Core core = stage.core();
    must(core.set_pose(must(core.add_modifier(Foot{}, Coupling::by_load)), {.load = 2000}));
    must(core.set_command(ApplyForces([&](auto /*reactions*/) {
      must(core.set_command(ApplyForces{}));
      CHECK(must(core.height({0, 0})) == 0);
      must(core.detonate({{9, 0}, 1}));
      stage.refused(core.update(0), ErrorCode::busy, "running already");
    })));
    must(core.update(0.01));
    stage.settle(core);
    CHECK(must(core.height({9, 0})) < -0.1);
  });
}

}  // namespace
}  // namespace dtc::test
