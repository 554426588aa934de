#include "tests/support/checks.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

/// Lowers a shape by pose, a millimetre at a time, and returns the last reaction.
Reaction press(Core& core, ModifierId id, Vec2 at, double angle, int millimetres, double height = 0) {
  for (int i = 0; i <= millimetres; ++i) {
    sure(core.set_pose(id, {with_z(at, height - i * 1e-3), from_yaw(angle), {0, 0, -0.1}}));
    sure(core.update(0.01));
  }
  return sure(core.reaction(id));
}

/// Drives a track east under a load, and returns the last reaction.
Reaction crawl(Core& core, const Track& track, double load, double slip = 0, double speed = 2,
               double rate = 60) {
  const ModifierId id = sure(core.add_modifier(track, Coupling::by_load));
  for (double x = 0; x < 12;) {
    sure(core.set_pose(id, {.position = {x += speed / rate, 0.02, 0},
                            .velocity = {speed, 0, 0},
                            .load = load,
                            .belt_speed = speed / (1 - slip)}));
    sure(core.update(1 / rate));
  }
  const Reaction last = sure(core.reaction(id));
  sure(core.remove_modifier(id));
  return last;
}

TEST_CASE("a plate pressed 30 mm gives Bekker's force on every soil, at any alignment to the grid") {
  for (const Soil& soil : standard_soils()) {
    if (soil.hard) continue;
    Core core = core_on(soil.name);
    for (int i = 0; i < 6; ++i) {
      CAPTURE(soil.name);
      CAPTURE(i);
      const Foot plate = i < 4 ? Foot{0.45, 0.3} : Foot{0.08, 0.05};
      const Reaction reaction =
          press(core, must(core.add_modifier(plate)), {3.0 * i + 0.0137 * i, 0.025 * i}, 0.26 * i, 30);
      const double bekker =
          (soil.kc / plate.width + soil.kphi) * std::pow(0.03, soil.n) * plate.length * plate.width;
      CHECK(reaction.force.z == within_percent(bekker, 0.1));
      CHECK(length(reaction.moment) < 1e-3 * bekker);
    }
  }
}

TEST_CASE("soil rebounds a little, and takes the same force again only at the old depth") {
  Core core = core_on("sandy-loam");
  const ModifierId first = must(core.add_modifier(Foot{0.5, 0.5}));
  const double force = press(core, first, {0, 0}, 0, 30).force.z;
  must(core.remove_modifier(first));
  must(core.update(0));
  const double rebound = force / 0.25 / 2e8;
  CHECK(must(core.height({0, 0})) == near(-0.03 + rebound, 1.5e-4));
  CHECK(must(core.height({0.3, 0})) > 0);

  const ModifierId second = must(core.add_modifier(Foot{0.5, 0.5}));
  CHECK(press(core, second, {0, 0}, 0, 29).force.z == 0);
  CHECK(press(core, second, {0, 0}, 0, 11, -0.029).force.z ==
        within_percent(force * std::pow(40.0 / 30, 0.7), 2));
}

TEST_CASE("a track sinks by its pressure, meets the compaction resistance, and pulls as Janosi says") {
  const Track track{3, 0.5};
  const double k = 990 / 0.5 + 1'528'430;
  const double sinkage = std::pow(90'000 / 1.5 / k, 1 / 1.1);
  for (const double slip : {0.0, 0.02, 0.3}) {
    CAPTURE(slip);
    Core core = core_on("dry-sand", 0.1, {.slip_sinkage = false});
    const Reaction last = crawl(core, track, 90'000, slip);
    const double strain = slip * 3 / 0.02;
    const double thrust =
        slip == 0 ? 0
                  : (1040 * 1.5 + 90'000 * std::tan(radians(28))) * (1 - (1 - std::exp(-strain)) / strain);
    CHECK(last.sinkage == within_percent(sinkage, 2));
    CHECK(last.force.z == within_percent(90'000, 1));
    CHECK(last.resistance == within_percent(0.5 * k * std::pow(sinkage, 2.1) / 2.1, 4));
    CHECK(last.force.x + last.resistance == near(thrust, 0.02 * thrust + 20));
    CHECK(-must(core.height({5, 0})) == within_percent(sinkage, 2));
  }
}

TEST_CASE("a track's rut is the same at any rate, and unbroken on rough ground at speed") {
  const auto rut = [](double speed, double rate) {
    Core core = core_on("sandy-loam");
    sure(core.set_command(heights_from([](double x, double y) { return 0.1 * std::sin(x) + 0.1 * y; })));
    crawl(core, {1, 0.5, 1e6}, 60'000, 0, speed, rate);
    std::vector<double> depths;
    for (int x = 25; x < 100; ++x) depths.push_back(-sure(core.sample({0.1 * x, 0})).change);
    return std::ranges::minmax(depths);
  };
  const double bekker = std::pow(120'000 / (5270 / 0.5 + 1'515'040), 1 / 0.7);
  for (const auto& [speed, rate] : {std::pair{2, 60}, {4, 500}, {30, 30}}) {
    CAPTURE(rate);
    const auto [least, most] = rut(speed, rate);
    CHECK(least == within_percent(bekker, 10));
    CHECK(most == within_percent(bekker, 10));
  }
}

TEST_CASE("a loaded track climbs out of soft soil onto firm") {
  Core core = core_on("lete-sand");
  const SoilId soft = must(core.find_soil("dry-sand"));
  must(core.set_command(SupplyProfiles([&](std::span<const Vec2> at, std::span<SoilProfile> profiles) {
    for (std::size_t i = 0; i < at.size(); ++i) {
      if (at[i].x < 3) profiles[i].strata[0].soil = soft;
    }
  })));
  const Reaction last = crawl(core, {3, 0.5}, 90'000);
  const double firm = std::pow(60'000 / (102'000 / 0.5 + 5'301'000), 1 / 0.79);
  CHECK(last.sinkage == within_percent(firm, 5));
  CHECK(last.position.z == near(-firm, 1e-3));
}

TEST_CASE("a loaded track presses a slope with the normal part of its load, and bellies in a swamp") {
  Core slope = core_on("lete-sand");
  must(slope.set_command(heights_from([](double /*x*/, double y) { return 0.75 * y; })));
  const Reaction last = crawl(slope, {3, 0.5}, 10'000);
  CHECK(dot(last.force, last.normal) == within_percent(8000, 1));
  Core swamp = core_on("wet-hanamoto-loam");
  for (int pass = 0; pass < 2; ++pass) crawl(swamp, {3, 0.5}, 300'000, 0, 2, 10);
  CHECK(must(swamp.height({6, 0})) == near(-1, 0.1));
}

TEST_CASE("a track resists turning on the spot with a quarter of its length as the lever") {
  Core core = core_on("pavement");
  const ModifierId id = must(core.add_modifier(Track{4, 0.5, 1e6}, Coupling::by_load));
  for (int i = 0; i < 100; ++i) {
    must(core.set_pose(id, {{}, from_yaw(0.005 * i), {}, {0, 0, 0.5}, 100'000}));
    must(core.update(0.01));
  }
  CHECK(must(core.reaction(id)).moment.z == within_percent(-std::tan(radians(39)) * 100'000 * 4 / 4, 6));
}

TEST_CASE("a mesh presses with its underside, and leaves its own shape") {
  // A square pyramid, point down, 2 m wide and 0.5 m high.
  const MeshShape pyramid{{{0, 0, 0}, {1, 1, 0.5}, {-1, 1, 0.5}, {-1, -1, 0.5}, {1, -1, 0.5}},
                          {{0, 1, 2}, {0, 3, 2}, {0, 3, 4}, {0, 4, 1}, {1, 2, 3}, {1, 3, 4}}};
  Core core = core_on("dry-sand", 0.05, {.berms = false});
  const Reaction reaction = press(core, must(core.add_modifier(pyramid)), {0, 0}, 0.4, 200);
  // Rings of half-width r have depth 0.2 - r / 2 and length 8 r.
  const double expected = (990 / 0.8 + 1'528'430) * 32 * std::pow(0.2, 3.1) / (2.1 * 3.1);
  CHECK(reaction.force.z == within_percent(expected, 2));
  CHECK(must(core.height({0, 0})) == near(-0.2, 0.003));
  CHECK(must(core.height(Vec2{std::cos(0.4), std::sin(0.4)} * 0.2)) == near(-0.1, 0.003));

  const ModifierId loaded = must(core.add_modifier(pyramid, Coupling::by_load));
  must(core.set_pose(loaded, {.position = {9, 0, 50}, .load = expected}));
  must(core.update(0.01));
  CHECK(must(core.reaction(loaded)).position.z == near(-0.2, 0.003));
}

TEST_CASE("rock under thin soil stops a foot and a wheel") {
  Core core = must(create_core({.strata = {{"wet-hanamoto-loam", 0.05}, {"rock"}}}));
  const ModifierId foot = must(core.add_modifier(Foot{0.4, 0.4}, Coupling::by_load));
  must(core.set_pose(foot, {.load = 20'000}));
  must(core.update(0.01));
  CHECK(must(core.reaction(foot)).sinkage == near(0.05, 0.002));
  CHECK(must(core.height({0, 0})) == near(-0.05, 2e-4));
  CHECK(drive(core, {}, 5000, {0, 3}, {4, 3}).sinkage == near(0.05, 0.002));
  CHECK(must(core.height({2, 3})) == near(-0.05, 2e-4));
}

TEST_CASE("rain softens the soil, and frost bears a load up to its limit") {
  const auto sinkage = [](const Condition& condition, double load) {
    Core core = core_on("clayey-soil");
    drive(core, {}, load, {0, 2}, {5, 2});  // The tiles are there before the weather changes.
    sure(core.set_command(
        SupplyConditions([&](auto /*at*/, std::span<Condition> all) { std::ranges::fill(all, condition); })));
    return drive(core, {}, load, {0, 1}, {5, 1});
  };
  const Reaction dry = sinkage({}, 5000);
  const Reaction damp = sinkage({.wetness = 0.5}, 5000);
  // With n = 0.5, sinkage is inversely proportional to strength.
  CHECK(damp.sinkage == within_percent(dry.sinkage / std::sqrt(0.07), 5));
  CHECK(damp.traction < dry.traction);
  // 0.15 m of dry frozen ground bears 0.35 MN x 0.15^2 = 7,875 N.
  CHECK(sinkage({.frost_depth = 0.15}, 7500).sinkage < 0.001);
  CHECK(sinkage({.frost_depth = 0.15}, 8200).sinkage > 0.04);
}

}  // namespace
}  // namespace dtc::test
