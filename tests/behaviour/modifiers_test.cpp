#include "tests/behaviour/stage.hpp"

namespace dtc::test {
namespace {

TEST_CASE("a wheel that is coupled by load bears it, and sinks as Bekker's integral says") {
  play([](Stage& stage) {
    Core core = stage.core_on("dry-sand");
    const ModifierId wheel = must(core.add_modifier(Wheel{0.5, 0.3}, Coupling::by_load));
    const Reaction last = stage.move(core, wheel, {.velocity = {2, 0, 0}, .load = 5000}, 90);
    CHECK(last.force.z == within_percent(5000, 0.1));
    CHECK(last.sinkage == near(0.0788, 0.002));
    CHECK(must(core.height({1.5, 0})) == near(-0.0788, 0.003));
    stage.settle(core);
  });
}

TEST_CASE("a tyre and a track that slip pull forwards") {
  play([](Stage& stage) {
    Core core = stage.core_on("sandy-loam");
    const Wheel tyre{0.6, 0.4, 4e5, 2e3, 0.02};
    const ModifierId wheel = must(core.add_modifier(tyre));
    const Reaction rolled = stage.move(core, wheel, rolling(tyre, {0, 0, 0.55}, 1, 0, 0.4), 40);
    CHECK(rolled.slip == near(0.4, 0.03));
    CHECK(rolled.force.x > 0);
    must(core.remove_modifier(wheel));

    const ModifierId track = must(core.add_modifier(Track{3, 0.5, 2e6, 1e4, 0.03}, Coupling::by_load));
    const Reaction pulled = stage.move(
        core, track, {.position = {0, 5, 0}, .velocity = {1, 0, 0}, .load = 8e4, .belt_speed = 1.25}, 40);
    CHECK(pulled.slip == near(0.2, 0.001));
    CHECK(pulled.force.z == within_percent(8e4, 1));
    CHECK(pulled.force.x > 0);
    stage.settle(core);
  });
}

TEST_CASE("a foot and a mesh shape of its size meet the pressure of a soil of the host's own") {
  play([](Stage& stage) {
    const MeshShape sole{{{-0.5, -0.3, 0}, {0.5, -0.3, 0}, {0.5, 0.3, 0}, {-0.5, 0.3, 0}},
                         {{0, 1, 2}, {0, 2, 3}}};
    for (const Shape& shape : {Shape(Foot{1, 0.6}), Shape(sole)}) {
      Core core = stage.core({.soils = {{.name = "linear", .n = 1, .kphi = 1e6}}, .strata = {{"linear"}}});
      const Reaction pressed =
          stage.step(core, must(core.add_modifier(shape)), {.position = {0.05, 0.05, -0.02}});
      CHECK(pressed.force.z == within_percent(1e6 * 0.02 * 0.6, 2));
      CHECK(pressed.soil == must(core.find_soil("linear")));
      stage.settle(core);
    }
  });
}

TEST_CASE("a blade cuts to its edge, and pushes the soil ahead") {
  play([](Stage& stage) {
    Core core = stage.core_on("sandy-loam");
    const ModifierId blade = must(core.add_modifier(Blade{2, 0.8, 55, 22}));
    const Reaction last = stage.move(core, blade, {.position = {0, 0, -0.1}, .velocity = {1.5, 0, 0}}, 80);
    CHECK(last.force.x < 0);
    CHECK(last.carried > 100);
    CHECK(must(core.height({0.5, 0})) == near(-0.1, 0.005));
    must(core.remove_modifier(blade));
    stage.settle(core);
    CHECK(must(core.height({2.3, 0})) > 0.05);
  });
}

TEST_CASE("a bucket fills, and then weighs what it holds") {
  play([](Stage& stage) {
    Core core = stage.core_on("sandy-loam");
    const ModifierId bucket = must(core.add_modifier(Bucket{1, 0.5, 18}));
    stage.move(core, bucket, {.position = {0, 0, -0.15}, .velocity = {1, 0, 0}}, 60);
    const Reaction lifted = stage.move(core, bucket, {.position = {1, 0, 2}}, 3);
    CHECK(lifted.carried > 100);
    CHECK(lifted.force.z == within_percent(-9.80665 * lifted.carried, 0.1));
    stage.settle(core);
  });
}

TEST_CASE("poses are read and forces applied for all modifiers at once, until the commands are taken away") {
  play([](Stage& stage) {
    Core core = stage.core_on("dry-sand");
    std::vector<ModifierId> ids;
    for (int i = 0; i < 3; ++i) ids.push_back(must(core.add_modifier(Wheel{}, Coupling::by_load)));
    must(core.set_command(ReadPoses([&](std::span<ModifierPose> poses) {
      for (ModifierPose& each : poses) {
        stage.note("pose", each.pose, each.active);
        const double place = static_cast<double>(std::ranges::find(ids, each.id) - ids.begin());
        each.pose = {{each.pose.position.x + 0.02, 2 * place, 0}, {}, {2, 0, 0}, {}, 1000 * (place + 1)};
        each.active = place != 1;
      }
    })));
    std::vector<Reaction> last;
    must(core.set_command(ApplyForces([&](std::span<const Reaction> reactions) {
      stage.note("forces", reactions);
      last.assign(reactions.begin(), reactions.end());
    })));
    for (int frame = 0; frame < 30; ++frame) must(core.update(0.01));
    REQUIRE(last.size() == 3);
    CHECK(last[0].force.z == within_percent(1000, 0.1));
    CHECK(last[1].contact == Contact::none);
    CHECK(last[2].force.z == within_percent(3000, 0.1));
    CHECK(last[2].id == ids[2]);
    CHECK(last[2].position.x == near(0.6, 1e-9));

    last.clear();
    must(core.set_command(ReadPoses{}));
    must(core.set_command(ApplyForces{}));
    CHECK(stage.step(core, ids[1], {.position = {9, 9, 0}, .load = 700}).force.z == within_percent(700, 0.1));
    CHECK(last.empty());
    stage.settle(core);
  });
}

TEST_CASE("a host in feet and pounds, with z down, gets the same rut") {
  play([](Stage& stage) {
    constexpr double foot = 0.3048;
    constexpr double pound = 4.4482216152605;
    Core core =
        stage.core({.strata = {{"dry-sand"}}, .axes = {Axis::y, Axis::x, Axis::minus_z, foot, pound}});
    must(core.set_command(heights_from([](double, double) { return -100; })));
    const ModifierId wheel = must(core.add_modifier(Wheel{0.5, 0.3}, Coupling::by_load));
    const Reaction last = stage.move(core, wheel, {.velocity = {0, 2 / foot, 0}, .load = 5000 / pound}, 90);
    CHECK(last.force.z == within_percent(-5000 / pound, 0.1));
    const GroundSample rut = must(core.sample({0, 1.5 / foot}));
    stage.note("rut", rut);
    CHECK(rut.height == near(-100 + 0.0788 / foot, 0.01));
    CHECK(rut.normal.z < -0.99);
    stage.settle(core);
  });
}

}  // namespace
}  // namespace dtc::test
