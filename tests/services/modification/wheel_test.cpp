#include "tests/support/checks.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

constexpr Wheel wheel{0.5, 0.3};

/// For 5 kN on that wheel, by numerical integration of Bekker's law over the arcs.
struct Worked {
  std::string soil;
  double rolling;   // m
  double standing;  // m
};

std::vector<Worked> worked() {
  return {{"dry-sand", 0.07883, 0.05085},
          {"sandy-loam", 0.03026, 0.01692},
          {"clayey-soil", 0.02915, 0.01449},
          {"lete-sand", 0.01433, 0.00836},
          {"snow", 0.40914, 0.28911}};
}

/// Moves a wheel by pose at a fixed depth, and returns each step's reaction after the first metre.
std::vector<Reaction> tow(Core& core, double depth, double angle, double slip = 0, double speed = 5) {
  const ModifierId id = sure(core.add_modifier(wheel));
  std::vector<Reaction> reactions;
  for (int i = 0; i < 500; ++i) {
    const Vec2 at = Vec2{std::cos(angle), std::sin(angle)} * (0.01 * i);
    sure(core.set_pose(id, rolling(wheel, with_z(at, wheel.radius - depth), speed, angle, slip)));
    sure(core.update(0.01 / speed));
    if (i >= 100) reactions.push_back(sure(core.reaction(id)));
  }
  return reactions;
}

TEST_CASE("a loaded wheel sinks as Bekker's integral says, rolling and standing") {
  for (const Worked& each : worked()) {
    CAPTURE(each.soil);
    Core core = core_on(each.soil, 0.1, {.shear = false, .slip_sinkage = false});
    CHECK(drive(core, wheel, 5000, {0, 0}, {5, 2}).sinkage == within_percent(each.rolling, 1));
    const ModifierId parked = must(core.add_modifier(wheel, Coupling::by_load));
    must(core.set_pose(parked, {.position = {0, 9, 0}, .load = 5000}));
    for (int i = 0; i < 50; ++i) must(core.update(0.02));
    CHECK(must(core.reaction(parked)).sinkage == within_percent(each.standing, 1));
    CHECK(must(core.reaction(parked)).position.z == within_percent(0.5 - each.standing, 1));
  }
}

TEST_CASE("a wheel moved by pose at that depth returns the load, and the compaction resistance") {
  for (const Worked& each : worked()) {
    CAPTURE(each.soil);
    Core core = core_on(each.soil, 0.1, {.shear = false, .slip_sinkage = false});
    const Vec3 force = tow(core, each.rolling, 0).back().force;
    const Soil soil = must(standard_soil(each.soil));
    CHECK(force.z == within_percent(5000, 1));
    CHECK(-force.x ==
          within_percent((soil.kc + 0.3 * soil.kphi) * std::pow(each.rolling, soil.n + 1) / (soil.n + 1), 1));
  }
}

TEST_CASE("the vertical force does not ripple, at any heading") {
  for (const double degrees : {0.0, 3.0, 17.0, 30.0, 45.0, 72.0, 90.0, 201.0}) {
    CAPTURE(degrees);
    Core core = core_on("dry-sand", 0.05);
    const auto [low, high] = std::ranges::minmax(tow(core, 0.05, radians(degrees)), {},
                                                 [](const Reaction& r) { return r.force.z; });
    CHECK(low.force.z > 2000);
    CHECK(high.force.z - low.force.z < 0.01 * low.force.z);
  }
}

TEST_CASE("thrust follows Janosi's curve over the patch, and its moment opposes the spin") {
  const double patch = std::sqrt(0.05 * 0.95);
  for (const double slip : {0.0, 0.05, 0.2, 0.6, -0.3}) {
    CAPTURE(slip);
    Core core = core_on("dry-sand", 0.1, {.slip_sinkage = false});
    const Reaction last = tow(core, 0.05, 0, slip).back();
    // Wong and Reece's shear displacement, averaged over the arc, is that of this uniform slip.
    const double rim = slip > 0 ? 1 / (1 - slip) : 1 + slip;
    const double entry = std::acos(1 - 0.05 / 0.5);
    const double mean = rim * entry / 2 - std::sin(entry) + (1 - std::cos(entry)) / entry;
    const double strain = std::abs(2 * mean / entry) / std::max(rim, 1.0) * patch / 0.02;
    const double most = 1040 * 0.3 * patch + last.force.z * std::tan(radians(28));
    const double thrust = std::copysign(most * (1 - (1 - std::exp(-strain)) / strain), slip);
    CHECK(last.slip == near(slip, 1e-9));
    CHECK(last.traction == within_percent(most, 1));
    CHECK(last.force.x + last.resistance == within_percent(thrust * (1 - 0.05 / 1.0), 2));
    CHECK(last.moment.y == within_percent(-0.5 * thrust, 2));
  }
}

TEST_CASE("each pass deepens the rut less than the one before, and builds berms") {
  Core core = core_on("dry-sand", 0.05);
  double depth = 0;
  double gain = infinity;
  for (int pass = 0; pass < 4; ++pass) {
    drive(core, wheel, 5000, {0, 0}, {6, 0});
    const double now = -must(core.height({3, 0}));
    CHECK(now - depth < gain);
    CHECK(now > depth);
    gain = now - std::exchange(depth, now);
  }
  // Project Chrono's SCM reaches 126 mm.
  CHECK(depth == within_percent(0.126, 15));
  CHECK(must(core.height({3, 0.2})) > 0.02);
  CHECK(must(core.height({3, -0.25})) > 0.02);
  CHECK(must(core.height({3, 0.5})) == 0);
}

TEST_CASE("the rut does not depend on the frame rate, and is unbroken at 30 m/s and 30 Hz on rough ground") {
  const auto rut = [](double speed, double rate) {
    Core core = core_on("sandy-loam");
    sure(core.set_command(heights_from([](double x, double y) { return 0.1 * std::sin(x) + 0.05 * y; })));
    drive(core, wheel, 5000, {0, 0}, {24, 7}, speed, rate);
    std::vector<double> depths;
    for (double t = 0.1; t < 0.9; t += 0.002) depths.push_back(-sure(core.sample(Vec2{24, 7} * t)).change);
    return depths;
  };
  const std::vector<double> fine = rut(5, 1000);
  const std::vector<double> coarse = rut(5, 60);
  for (std::size_t i = 0; i < fine.size(); i += 20) CHECK(coarse[i] == within_percent(fine[i], 5));
  CHECK(std::ranges::min(rut(30, 30)) > 0.02);
}

TEST_CASE("a wheel on a slope is pushed along its normal") {
  Core core = core_on("pavement");
  must(core.set_command(heights_from([](double x, double /*y*/) { return 0.75 * x; })));
  const ModifierId id = must(core.add_modifier(wheel));
  must(core.set_pose(id, {.position = {0, 0, 0.499 / 0.8}}));
  for (int i = 0; i < 3; ++i) must(core.update(0.01));
  const Reaction reaction = must(core.reaction(id));
  CHECK(length(normalized(reaction.force) - Vec3{-0.6, 0, 0.8}) < 1e-6);
  CHECK(length(reaction.force) == within_percent(reaction.stiffness * 0.001, 1));
  CHECK(must(core.changed_posts()).empty());
}

TEST_CASE("a wheel that passes just above a drop or a trench touches nothing") {
  for (const std::string soil : {"sandy-loam", "pavement"}) {
    for (const double drop : {0.15, 0.3, 1.0, 20.0}) {
      CAPTURE(drop);
      Core core = core_on(soil);
      must(
          core.set_command(heights_from([=](double x, double /*y*/) { return x > 2 && x < 4 ? -drop : 0; })));
      double most = 0;
      for (const Reaction& reaction : tow(core, -0.02, 0.2)) most = std::max(most, length(reaction.force));
      CHECK(most == 0);
      CHECK(must(core.changed_posts()).empty());
    }
  }
}

TEST_CASE("a loaded wheel bridges a slot, and rolls off a step without rising or digging") {
  for (const double width : {0.2, 50.0}) {
    CAPTURE(width);
    Core core = core_on("lete-sand");
    must(core.set_command(
        heights_from([=](double x, double /*y*/) { return x > 2.05 && x < 2.05 + width ? -1.5 : 0; })));
    std::vector<double> heights;
    must(core.set_command(
        ApplyForces([&](std::span<const Reaction> all) { heights.push_back(all[0].position.z); })));
    drive(core, wheel, 5000, {0, 0}, {4, 0});
    CHECK(std::ranges::max(heights) < 0.505);
    CHECK(std::ranges::min(heights) > (width < 1 ? 0.42 : -1.03));
    CHECK(heights.back() == near(width < 1 ? 0.486 : -1.014, 0.005));
    for (int x = 0; x < 40; ++x) CHECK(must(core.sample({0.1 * x, 0})).change > -0.1);
  }
}

TEST_CASE("a kerb pushes a wheel back, from its edge towards the axle") {
  Core core = core_on("pavement");
  must(core.set_command(heights_from([](double x, double /*y*/) { return x > 0.35 ? 0.2 : 0; })));
  const ModifierId id = must(core.add_modifier(Wheel{0.5, 0.3, 1e6}));
  // The edge is the post 0.4 m ahead and 0.3 m below the axle, and the wheel is 2 cm nearer than that.
  must(core.set_pose(id, {.position = {0.02, 0, 0.51}}));
  for (int i = 0; i < 3; ++i) must(core.update(0.02));
  const Vec3 force = must(core.reaction(id)).force;
  CHECK(length(normalized(force) - normalized({-0.38, 0, 0.31})) < 0.15);
}

TEST_CASE("a wheel that rolls freely is held back by its resistance alone") {
  Core core = core_on("upland-loam");
  const ModifierId id = must(core.add_modifier(wheel, Coupling::by_load));
  for (int i = 0; i < 100; ++i) {
    must(core.set_pose(id, {.position = {0.04 * i, 0, 0}, .velocity = {2, 0, 0}, .load = 5000}));
    must(core.update(0.02));
  }
  const Reaction last = must(core.reaction(id));
  CHECK(last.resistance > 500);
  CHECK(last.force.x == within_percent(-last.resistance, 0.1));
}

TEST_CASE("a wheel that takes off makes no tiles along its flight") {
  Core core = must(create_core({.strata = {{"dry-sand"}}, .storage = {.pack_time = infinity}}));
  const ModifierId id = must(core.add_modifier(wheel));
  for (int i = 0; i < 3000; ++i) {
    must(core.set_pose(id, rolling(wheel, {0.2 * i, 0, 0.45 + 0.1 * i}, 100)));
    must(core.update(0.002));
  }
  CHECK(core.statistics().tiles < 30);
}

TEST_CASE("a soft tyre sinks less than a rigid wheel, and carries the same load by pose") {
  const Wheel tyre{0.5, 0.3, 2e5};
  Core core = core_on("dry-sand");
  const Reaction loaded = drive(core, tyre, 5000, {0, 0}, {5, 0});
  CHECK(loaded.sinkage < 0.85 * 0.07883);
  CHECK(loaded.position.z == near(0.5 - loaded.sinkage - 5000 / 2e5, 1e-6));
  const ModifierId id = must(core.add_modifier(tyre));
  for (int i = 0; i < 200; ++i) {
    must(core.set_pose(id, rolling(tyre, {0.02 * i, 5, loaded.position.z}, 2)));
    must(core.update(0.01));
  }
  CHECK(must(core.reaction(id)).force.z == within_percent(5000, 1));
}

TEST_CASE("the host can weaken the soil under a modifier") {
  Core core = core_on("lete-sand");
  const Soil sand = must(standard_soil("dry-sand"));
  must(core.set_command(SoilResponse([&](const SoilContact& /*contact*/, SoilStrength& strength) {
    strength.n = sand.n;
    strength.kc = sand.kc;
    strength.kphi = sand.kphi;
  })));
  CHECK(drive(core, wheel, 5000, {0, 0}, {5, 0}).sinkage == within_percent(0.07883, 1));
}

}  // namespace
}  // namespace dtc::test
