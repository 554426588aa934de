#include "tests/support/checks.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

/// Moves a tool in a straight line, a centimetre a step, and returns the last reaction.
Reaction move(Core& core, ModifierId id, const Vec3& from, const Vec3& to,
              const Quaternion& orientation = {}) {
  const int steps = static_cast<int>(length(to - from) / 0.01);
  for (int i = 0; i <= steps; ++i) {
    sure(core.set_pose(
        id, {from + (to - from) * (static_cast<double>(i) / steps), orientation, normalized(to - from)}));
    sure(core.update(0.01));
  }
  return sure(core.reaction(id));
}

/// m3 above the undisturbed ground, and below it.
std::pair<double, double> volumes(const Core& core, const PostBox& posts = {{-200, -150}, {250, 150}}) {
  std::vector<double> changes(count(posts));
  sure(core.read_changes(posts, changes));
  std::pair<double, double> sums;
  for (const double change : changes) (change > 0 ? sums.first : sums.second) += std::abs(change) * 0.01;
  return sums;
}

double height(const Core& core, double x, double y) {
  return sure(core.height({x, y}));
}

TEST_CASE("a blade's draught is the earthmoving equation's in the four worked cases") {
  struct Case {
    double phi, delta, rake, depth, width, surcharge, draught;
  };
  for (const Case& each : {Case{30, 0, 90, 0.15, 2, 0, 2847},
                           {29, 20, 90, 0.15, 2, 0, 5380},
                           {29, 20, 60, 0.2, 3, 0, 5467},
                           {29, 20, 60, 0.2, 3, 5000, 14'408}}) {
    CAPTURE(each.draught);
    Core core = must(create_core(
        {.soils = {{.name = "bin", .cohesion = 1720, .friction_angle = each.phi}}, .strata = {{"bin"}}}));
    must(core.set_command(SoilResponse([&](const SoilContact& /*contact*/, SoilStrength& strength) {
      strength.surcharge = each.surcharge;
    })));
    const ModifierId blade = must(core.add_modifier(Blade{each.width, 1, each.rake, each.delta}));
    const Reaction reaction = move(core, blade, {0.01, 0, -each.depth}, {0.071, 0, -each.depth});
    CHECK(-reaction.force.x == within_percent(each.draught, 1));
    CHECK(reaction.force.z ==
          near(-each.draught / std::tan(radians(each.rake + each.delta)), 0.01 * each.draught));
  }
}

TEST_CASE("a blade cuts, carries a pile that makes it heavier, spills at its ends, and spreads when raised") {
  Core core = core_on("sandy-loam");
  const ModifierId blade = must(core.add_modifier(Blade{3, 1}));
  const Reaction early = move(core, blade, {0, 0, -0.1}, {1, 0, -0.1});
  // All that it has cut lies before it, or beside its ends.
  CHECK(early.carried == within_percent(3 * 0.1 * 1600, 15));
  const Reaction late = move(core, blade, {1, 0, -0.1}, {12, 0, -0.1});
  CHECK(late.force.x < 2 * early.force.x);
  CHECK(height(core, 6, 0) == near(-0.1, 1e-3));
  CHECK(height(core, 12.2, 0) > 0.5);
  CHECK(height(core, 10, 1.8) > 0.1);
  CHECK(height(core, 10, -1.8) > 0.1);

  move(core, blade, {12, 0, -0.1}, {12.5, 0, 0.1});
  move(core, blade, {12.5, 0, 0.1}, {20, 0, 0.1});
  CHECK(height(core, 14, 0) == near(0.1, 2e-3));
  must(core.remove_modifier(blade));
  settle(core);
  const auto [above, below] = volumes(core);
  CHECK(above == within_percent(1.25 * below, 8));
}

TEST_CASE("a blade turned from its path casts the soil to one side, and is pushed to the other") {
  Core core = core_on("sandy-loam");
  const Reaction last =
      move(core, must(core.add_modifier(Blade{3, 1})), {0, 0, -0.08}, {12, 0, -0.08}, from_yaw(radians(30)));
  const double left = volumes(core, {{40, 0}, {100, 60}}).first;
  const double right = volumes(core, {{40, -60}, {100, 0}}).first;
  CHECK(left > 4 * right);
  CHECK(left > 0.9 * 6 * 2.6 * 0.08);
  CHECK(last.force.y < 0);
}

TEST_CASE("a blade on a curve leaves nothing standing under its outer end") {
  Core core = core_on("lean-clay", 0.1, {.slumping = false});
  const ModifierId blade = must(core.add_modifier(Blade{3, 1.5}));
  for (int i = 0; i < 300; ++i) {
    const double angle = 0.005 * i;
    must(core.set_pose(blade, {{4 * std::sin(angle), -4 * std::cos(angle), -0.05}, from_yaw(angle)}));
    must(core.update(0.01));
  }
  double highest = -infinity;
  for (int i = 20; i < 130; ++i)
    highest = std::max(highest, height(core, 5.1 * std::sin(0.01 * i), -5.1 * std::cos(0.01 * i)));
  CHECK(highest == near(-0.05, 0.002));
}

TEST_CASE("pavement resists a blade, and stays") {
  Core core = core_on("pavement");
  const Reaction reaction = move(core, must(core.add_modifier(Blade{})), {0, 0, -0.01}, {1, 0, -0.01});
  CHECK(reaction.force.z > 1e5);
  CHECK(reaction.force.x < -5e4);
  CHECK(must(core.changed_posts()).empty());
}

TEST_CASE("a bucket fills to its capacity, weighs what it holds, and dumps it") {
  Core core = core_on("sandy-loam");
  const ModifierId bucket = must(core.add_modifier(Bucket{1, 0.5}));
  move(core, bucket, {0, 0, -0.25}, {3, 0, -0.25});
  const Reaction full = move(core, bucket, {3, 0, 2}, {3, 8, 2});
  const double kilograms = 0.5 / 1.25 * 1600;
  CHECK(full.carried == within_percent(kilograms, 0.1));
  CHECK(full.force.z == within_percent(-9.80665 * kilograms, 0.1));
  CHECK(height(core, 3, 8) == 0);

  const Quaternion tipped{std::cos(radians(40)), 0, std::sin(radians(40)), 0};
  CHECK(move(core, bucket, {3, 8, 2}, {3, 8, 3.5}, tipped).carried == 0);
  settle(core);
  CHECK(volumes(core, {{0, 50}, {60, 110}}).first == within_percent(0.5, 1));
}

TEST_CASE("a poured pile rests at its angle of repose and is round, across the corners of four cells") {
  for (const std::string name : {"dry-sand", "gravel", "wet-heavy-clay"}) {
    CAPTURE(name);
    Core core = core_on("pavement");
    const Soil soil = must(standard_soil(name));
    const Modify trickle([](const Pose& /*pose*/, double /*step*/, const Patch& patch,
                            Reaction& /*reaction*/) { patch.heap[patch.heap.size() / 2] = 20; });
    const ModifierId hopper =
        must(core.add_modifier(OwnShape{0.2, trickle, 6000, must(core.find_soil(name))}));
    must(core.set_pose(hopper, {.position = {0, 0, 5}}));
    for (int i = 0; i < 300; ++i) must(core.update(0.01));
    settle(core);
    CHECK(volumes(core).first == within_percent(6000 / soil.density * (1 + soil.swell), 0.5));

    const double top = height(core, 0, 0);
    std::vector<double> radii;
    for (int degrees = 0; degrees < 360; degrees += 7) {
      const auto radius_at = [&](double level) {
        double r = 0;
        while (height(core, r * std::cos(radians(degrees)), r * std::sin(radians(degrees))) > level)
          r += 0.002;
        return r;
      };
      radii.push_back(radius_at(0.1 * top));
      CHECK(std::atan(0.7 * top / (radii.back() - radius_at(0.8 * top))) / radians(1) ==
            near(soil.repose_angle, 2));
    }
    CHECK(std::ranges::max(radii) < 1.05 * std::ranges::min(radii));
  }
}

TEST_CASE("a trench's walls stand in clay and fall in sand, and its floor shows the stratum below") {
  Core clay = must(create_core({.strata = {{"lean-clay", 1}, {"gravel"}}}));
  Core sand = core_on("dry-sand");
  for (Core* core : {&clay, &sand}) {
    must(core->order(Trench{{-5, 0}, {5, 0}, 1, 1.1}));
    settle(*core);
  }
  CHECK(height(clay, 0, 0.4) == near(-1.1, 1e-3));
  CHECK(height(clay, 0, -0.6) == near(0, 1e-9));
  CHECK(height(clay, 0, 2) > 0.6);
  CHECK(must(clay.soil({0, 0})) == must(clay.find_soil("gravel")));
  CHECK(volumes(clay).second == within_percent(11, 1));
  CHECK(height(sand, 0, -0.6) < -0.05);
  CHECK(height(sand, 0, -0.4) > -1);
}

TEST_CASE("a natural slope that is steeper than the angle of repose stands") {
  Core core = core_on("gravel");
  must(core.set_command(heights_from([](double x, double /*y*/) { return 1.5 * std::clamp(x, 0.0, 20.0); })));
  must(core.detonate({{2, 0}, 1}));
  settle(core);
  CHECK(must(core.sample({2, 0})).change < -0.05);
  CHECK(must(core.sample({6, 0})).change == 0);
}

TEST_CASE("an explosion does not wait for a long earthwork") {
  Core core = core_on("heavy-clay");
  must(core.order(Trench{{0, 0}, {500, 0}}));
  must(core.update(0.01));
  must(core.detonate({{0, 100}, 10}));
  for (int i = 0; i < 20; ++i) must(core.update(0.01));
  CHECK(height(core, 0, 100) < -0.3);
}

TEST_CASE("a berm, a fighting position and a levelled area come out as ordered") {
  Core core = core_on("heavy-clay");
  must(core.order(Berm{{-15, 8}, {5, 8}, 1.2}));
  must(core.order(FightingPosition{{15, -6}, {15, 0}, 6, 4, 1}));
  settle(core);
  CHECK(height(core, -5, 8) == within_percent(1.2, 5));
  CHECK(height(core, -5, 4) < -0.2);
  CHECK(height(core, 15, -6) == near(-1, 1e-3));
  CHECK(height(core, 15, -9 - 0.5 / 0.35) == near(-0.5, 0.01));
  CHECK(height(core, 15, -13) == 0);
  CHECK(height(core, 15, -1) > 0.7);
  CHECK(height(core, 19, -6) > 0.7);

  Core hill = core_on("heavy-clay");
  must(hill.set_command(heights_from([](double x, double y) { return 20 + 0.08 * x + 0.1 * std::sin(y); })));
  must(hill.order(LevelledArea{{-6, 0}, {6, 0}, 8}));
  settle(hill);
  for (const Vec2 at : {Vec2{0, 0}, Vec2{5.5, -3.5}, Vec2{-4.5, 2}})
    CHECK(must(hill.height(at)) == near(20, 0.01));
  check_error(hill.order(Trench{{1, 1}, {1, 1}}), ErrorCode::invalid_argument,
              "a trench runs from (1, 1) to (1, 1)");
  must(hill.order(Trench{{0, 0}, {90'000, 0}}));
  check_error(hill.update(0), ErrorCode::limit_exceeded, "grid.spacing");
}

}  // namespace
}  // namespace dtc::test
