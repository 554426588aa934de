// What the log hears of a host's likely mistakes.

#include <dtc/exceptions.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

constexpr double step = 1.0 / 60;

struct Host {
  Host() {
    sure(core.set_command(Log([this](Severity severity, std::string_view line) {
      CHECK(severity == Severity::warning);
      heard.emplace_back(line);
    })));
  }

  static Pose rolling_at(int frame) {
    return {.position = {2 * frame * step, 0, 0.48}, .velocity = {2, 0, 0}};
  }

  /// Five seconds, with each pose as `spoil` leaves it.
  void roll(Coupling coupling, double given_step, const std::function<void(Pose&)>& spoil) {
    const ModifierId wheel = sure(core.add_modifier(Wheel{}, coupling));
    for (int frame = 0; frame < 300; ++frame) {
      Pose pose = rolling_at(frame);
      spoil(pose);
      sure(core.set_pose(wheel, pose));
      sure(core.update(given_step));
    }
  }

  void idle(double given_step = step) {
    for (int frame = 0; frame < 300; ++frame) sure(core.update(given_step));
  }

  void show_crater(ViewId view) {
    for (const double x : {3.0, 30.0}) {
      sure(core.detonate({{x, 3}, 1}));
      settle(core);
      sure(core.pick_up(view));
    }
  }

  void check_heard_once(std::string_view words) const {
    REQUIRE(heard.size() == 1);
    INFO(heard[0]);
    CHECK(heard[0].find(words) != std::string::npos);
  }

  std::vector<std::string> heard;
  Core core = core_on("dry-sand");
};

TEST_CASE_FIXTURE(Host, "a host that makes no mistake hears nothing") {
  sure(core.set_command(heights_from([](double, double) { return 0; })));
  sure(core.set_command(Send([](auto, auto) {})));
  sure(core.set_command(Receive([](auto&) {})));
  const ViewId view = sure(core.add_view());
  sure(core.set_command(view, ApplyDelta([](const Delta&) {})));
  show_crater(view);
  sure(core.add_modifier(Wheel{}));  // A spare, which never gets a pose.
  roll(Coupling::by_pose, step, [](Pose&) {});
  roll(Coupling::by_load, step, [](Pose& pose) { pose.load = pose.position.x < 1 ? 5000 : 0; });
  roll(Coupling::by_load, step, [](Pose& pose) {  // In jumps, as a foot goes.
    pose = {.position = {std::floor(pose.position.x * 15 + 0.01) / 15, 0, 0}, .load = 800};
  });
  idle(0);  // A pause.
  CHECK(heard.empty());
}

TEST_CASE_FIXTURE(Host, "a pose that does not fit its coupling, its velocity or the step is named") {
  SUBCASE("a load by pose") {
    roll(Coupling::by_pose, step, [](Pose& pose) { pose.load = 5000; });
    check_heard_once("its load is not used");
  }
  SUBCASE("no load") {
    roll(Coupling::by_load, step, [](Pose&) {});
    check_heard_once("never had a load");
  }
  SUBCASE("no velocity") {
    roll(Coupling::by_pose, step, [](Pose& pose) { pose.velocity = {}; });
    check_heard_once("velocity times the step is 0");
  }
  SUBCASE("a step in milliseconds") {
    roll(Coupling::by_pose, 1000 * step, [](Pose&) {});
    check_heard_once("velocity times the step is 33.3");
  }
  SUBCASE("no velocity from the command") {
    sure(core.add_modifier(Wheel{}));
    sure(core.set_command(ReadPoses([frame = 0](std::span<ModifierPose> poses) mutable {
      poses[0].pose.position = rolling_at(frame++).position;
    })));
    idle();
    check_heard_once("velocity times the step is 0");
  }
}

TEST_CASE_FIXTURE(Host, "a forgotten call is named") {
  const ModifierId wheel = sure(core.add_modifier(Wheel{}));
  SUBCASE("set_pose") {
    idle();
    check_heard_once("set_pose");
  }
  SUBCASE("update, by a vehicle") {
    for (int frame = 0; frame < 300; ++frame) sure(core.set_pose(wheel, rolling_at(frame)));
    check_heard_once("update has never been called");
  }
  SUBCASE("update, by an IG") {
    const ViewId view = sure(core.add_view());
    for (int frame = 0; frame < 300; ++frame) sure(core.pick_up(view));
    check_heard_once("update has never been called");
  }
}

TEST_CASE_FIXTURE(Host, "a listener that cannot ask for what it lacks is told why") {
  sure(core.set_command(Receive([](auto&) {})));
  SUBCASE("no Send") {
    idle();
    check_heard_once("no 'send' command");
  }
  SUBCASE("no time") {
    sure(core.set_command(Send([](auto, auto) {})));
    idle(0);
    check_heard_once("a step of 0");
  }
}

TEST_CASE_FIXTURE(Host, "a view that lacks a command is named") {
  ViewForm form = ViewForm::deltas;
  std::string_view words;
  SUBCASE("the command of another form") {
    form = ViewForm::meshes;
    words = "no 'apply meshes' command";
  }
  SUBCASE("no triangles") {
    words = "no 'supply triangles' command";
  }
  const ViewId view = sure(core.add_view({.form = form}));
  sure(core.set_command(view, ApplyDelta([](const Delta&) {})));
  show_crater(view);
  check_heard_once(words);
}

TEST_CASE("a refusal says what this core has, and a query where it found no ground") {
  Core core = sure(create_core({.terrain_name = "dunes"}));
  const auto heard_from = [&](const Settings& settings) {
    Core other = sure(create_core(settings));
    Status heard;
    sure(other.set_command(
        Send([&](std::span<const std::byte> message, auto) { heard = core.receive(message); })));
    sure(other.update(2));
    return heard;
  };
  check_error(heard_from({}), ErrorCode::foreign_message, "than this core's 'dunes'");
  check_error(heard_from({.terrain_name = "dunes", .grid = {0.2}}), ErrorCode::foreign_message,
              "spacing is 0.1 and cell_posts 128");
  sure(core.set_command(heights_from([](double, double) { return no_height; })));
  check_error(core.height({3, -4}), ErrorCode::no_ground, "(3, -4)");
}

TEST_CASE("or_throw gives the value, or throws the error") {
  CHECK(or_throw(Result<int>(7)) == 7);
  CHECK_THROWS_WITH_AS(or_throw(Result<int>(Error{ErrorCode::busy, "wait"})), "wait", Exception);
  CHECK(Exception({ErrorCode::busy, "wait"}).code() == ErrorCode::busy);
}

}  // namespace
}  // namespace dtc::test
