// What wheels, tracks, people, blades and blasts do on snow and ice.
#include <random>

#include "tests/support/checks.hpp"

#include "tests/support/winter.hpp"

namespace dtc::test {
namespace {

constexpr double g = 9.80665;
constexpr Wheel tyre{0.5, 0.35, 6e5, 1e4};
// CRREL report 95-1, table A5: a drawbar pull of 38,549 N is 0.370 of the M113's weight.
constexpr Track m113{2.67, 0.38};
constexpr double m113_weight = 38'549 / 0.370;

/// Moves a shape east along a line at 2 m/s, under a load, and returns its last reaction.
Reaction run(Core& core, const Shape& shape, double load, double from = -4, double to = 4, double y = 0,
             double slip = 0) {
  const ModifierId id = must(core.add_modifier(shape, Coupling::by_load));
  const double rim = slip > 0 ? 2 / (1 - slip) : 0;
  for (int i = 0; i <= static_cast<int>((to - from) * 50); ++i) {
    must(core.set_pose(id, {{from + i * 0.02, y, 0}, {}, {2, 0, 0}, {0, rim / tyre.radius, 0}, load, rim}));
    must(core.update(0.01));
  }
  const Reaction last = must(core.reaction(id));
  must(core.remove_modifier(id));
  return last;
}

Reaction stand(Core& core, const Foot& foot, double load, Vec2 at) {
  const ModifierId id = must(core.add_modifier(foot, Coupling::by_load));
  must(core.set_pose(id, {.position = with_z(at, 0), .load = load}));
  for (int i = 0; i < 3; ++i) must(core.update(0.01));
  return must(core.reaction(id));
}

double rut(const Core& core, Vec2 at) {
  const SnowSample sample = must(core.snow(at));
  return sample.original_height - sample.height;
}

/// Ice east of x = 0, on water 3 m deep.
void freeze(Core& core, double load, double rise = 0) {
  must(core.set_command(SupplySnow([=](std::span<const Vec2> at, std::span<SnowLayer> layers) {
    for (std::size_t i = 0; i < at.size(); ++i) {
      if (at[i].x > 0) layers[i] = {layers[i].depth, layers[i].density, 0.2, load, rise, 3};
    }
  })));
}

TEST_CASE("an M113 leaves CRREL's ruts, and has about its traction") {
  for (const auto& [depth, expected] : {std::pair(0.15, 0.09), std::pair(0.12, 0.072)}) {
    Core core = snowy_core(depth);
    const Reaction first = run(core, m113, m113_weight / 2);
    CHECK(rut(core, {0, 0}) == within_percent(expected, 15));
    CHECK(first.sinkage == within_percent(expected, 15));
    CHECK(first.position.z == near(depth - expected, 0.015));
    CHECK(2 * first.traction == within_percent(44'134, 5));
    CHECK(2 * (first.traction - first.resistance) == within_percent(38'549, 15));
    // On trafficked snow there is no rut, and the drawbar pull is 0.248 of the weight.
    const Reaction second = run(core, m113, m113_weight / 2);
    CHECK(second.sinkage < 0.01);
    CHECK(2 * (second.traction - second.resistance) / m113_weight == within_percent(0.248, 15));
  }
}

TEST_CASE("the load that packs snow further rises with its density") {
  Core core = snowy_core(0.3);
  double density = 200;
  for (const double load : {100.0, 400.0, 2000.0, 20'000.0}) {
    stand(core, Foot{0.3, 0.2}, load, {0, 0});
    const SnowSample now = must(core.snow({0, 0}));
    CHECK(now.density >= density);
    CHECK(now.density == within_percent(200 * now.original_depth / now.depth, 0.1));
    density = now.density;
    stand(core, Foot{0.3, 0.2}, 0.9 * load, {0, 0});
    CHECK(must(core.snow({0, 0})).density == density);
  }
  CHECK(density > 500);
}

TEST_CASE("a prone soldier sinks less than one who kneels, and he less than one who stands") {
  Core core = snowy_core(0.4);
  const double standing = stand(core, footprint(Posture::standing), 100 * g, {0, 0}).sinkage;
  const double kneeling = stand(core, footprint(Posture::kneeling), 100 * g, {5, 0}).sinkage;
  const double prone = stand(core, footprint(Posture::prone), 100 * g, {10, 0}).sinkage;
  CHECK(prone > 0.005);
  CHECK(prone < 0.7 * kneeling);
  CHECK(kneeling < 0.95 * standing);
  CHECK(rut(core, {0, 0}) == near(standing, 0.01));
  CHECK(rut(core, {10, 0}) == near(prone, 0.01));
}

TEST_CASE("a wheel reaches the soil through thin snow, and not through deep") {
  const auto soil_rut = [](double depth) {
    Core core = snowy_core(depth, "dry-sand");
    run(core, tyre, 15'000);
    return -must(core.height({0, 0}));
  };
  const double bare = soil_rut(0);
  CHECK(soil_rut(0.01) > 0.5 * bare);
  CHECK(soil_rut(0.01) < bare);
  CHECK(soil_rut(0.4) < 0.05 * bare);
}

TEST_CASE("a wheel bogs down in deep snow, unless vehicles always crawl on") {
  const auto pull = [](const std::string& rules, double speed) {
    Core core = core_on("sandy-loam");
    must(core.set_snow(rules));
    const ModifierId id = must(core.add_modifier(tyre, Coupling::by_load));
    for (int i = 0; i < 100; ++i) {
      must(core.set_pose(id, {{i * 0.02, 0, 0}, {}, {speed, 0, 0}, {0, 4 * speed, 0}, 15'000}));
      must(core.update(0.02 / speed));
    }
    return must(core.reaction(id)).force.x;
  };
  CHECK(pull(even_snow(0.05), 0.3) > pull(even_snow(0.2), 0.3));
  CHECK(pull(even_snow(0.2), 0.3) > 0);
  CHECK(pull(even_snow(1), 0.3) < -3000);
  CHECK(pull(even_snow(1) + "always_crawl = true", 0.3) > 0);
  CHECK(pull(even_snow(1) + "always_crawl = true", 2) < 0);
}

TEST_CASE(
    "a body that falls on snow comes to rest as deep as its load alone would press it, or a little deeper") {
  const std::vector<std::pair<Shape, double>> bodies{
      {tyre, tyre.radius}, {Wheel{0.5, 0.35}, 0.5}, {Track{2.67, 0.38, 1e6, 4e4}, 0}, {Foot{0.6, 0.4}, 0}};
  for (const auto& [shape, stand] : bodies) {
    CAPTURE(shape.index());
    constexpr double mass = 1500;
    constexpr double step = 5e-4;
    Core core = snowy_core(0.3);
    const double expected = run(core, shape, mass * g, -1, 1, 10).position.z;
    const ModifierId id = must(core.add_modifier(shape));
    Pose pose{.position = {0, 0, stand + 0.3}};
    Vec2 forces{infinity, 0};
    for (int i = 0; i < 8000; ++i) {
      // It settles where it is, and is then drawn along.
      pose.velocity.x = i < 3000 ? 0 : 2;
      pose.angular_velocity.y = stand > 0 ? pose.velocity.x / stand : 0;
      pose.belt_speed = pose.velocity.x;
      pose.position = pose.position + pose.velocity * step;
      must(core.set_pose(id, pose));
      must(core.update(step));
      const double force = must(core.reaction(id)).force.z;
      pose.velocity.z += (force / mass - g) * step;
      if (i == 2999) {
        CHECK(force == within_percent(mass * g, 10));
        CHECK(pose.position.z == near(expected - 0.015, 0.03));
      }
      if (i > 7000) forces = {std::min(forces.x, force), std::max(forces.y, force)};
    }
    CHECK(pose.position.z == near(expected, 0.02));
    CHECK(forces.x == within_percent(mass * g, 25));
    CHECK(forces.y == within_percent(mass * g, 25));
    CHECK(rut(core, {2, 0}) == near(rut(core, {0, 10}), 0.015));
  }
}

TEST_CASE("a mesh presses its own shape into snow") {
  Core core = snowy_core(0.5);
  const MeshShape keel{{{-1, 0, 0}, {1, 0, 0}, {1, 1, 0.3}, {-1, 1, 0.3}, {1, -1, 0.3}, {-1, -1, 0.3}},
                       {{0, 1, 2}, {0, 2, 3}, {0, 1, 4}, {0, 4, 5}}};
  run(core, keel, 30'000, 0, 0.1);
  CHECK(rut(core, {0, 0}) > 0.2);
  CHECK(rut(core, {0, 0}) - rut(core, {0, 0.5}) == near(0.15, 0.01));
}

TEST_CASE("an angled blade clears a lane, and casts the snow to one side") {
  Core core = snowy_core(0.25);
  double sprayed = 0;
  must(core.set_command(SnowSprayed([&](std::span<const Spray> sprays) {
    sprayed += sprays[0].mass;
    CHECK(sprays[0].velocity.y < 0);
    CHECK(sprays[0].velocity.z > 0);
  })));
  const ModifierId id = must(core.add_modifier(Blade{3, 1}));
  const double half_turn = radians(-30) / 2;
  for (int i = 0; i < 300; ++i) {
    must(
        core.set_pose(id, {{i * 0.1, 0, 0.01}, {std::cos(half_turn), 0, 0, std::sin(half_turn)}, {5, 0, 0}}));
    must(core.update(0.02));
  }
  CHECK(must(core.snow({20, 0})).depth == near(0.01, 0.002));
  CHECK(must(core.height({20, 0})) == 0);
  // The lane is 2.6 m wide, and held 48 kg/m2 above the edge.
  CHECK(snow_mass(core, {{15, -5}, {25, -1.3}}) - 10 * 3.7 * 50 == within_percent(10 * 2.6 * 48, 20));
  // It takes at least the snow's momentum.
  CHECK(must(core.reaction(id)).force.x < -2.6 * 48 * square(5 * std::cos(radians(30))));
  CHECK(must(core.reaction(id)).carried > 24);  // A wedge 0.2 m high, at least.
  CHECK(sprayed > 0);
}

TEST_CASE("pressing and ploughing keep the snow's mass, whatever they do") {
  for (unsigned seed = 1; seed <= 6; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const auto between = [&](double low, double high) {
      return low + (high - low) * static_cast<double>(random()) / 4294967296.0;
    };
    Core core = core_on("pavement");
    must(core.set_snow("depth = " + std::to_string(between(0.05, 0.9)) + "\nroughness = 0.05"));
    constexpr Box2 field{{-14, -14}, {14, 14}};
    const double before = snow_mass(core, field);
    const std::string digest = must(core.digest());
    for (const Shape& shape :
         std::vector<Shape>{Blade{}, tyre, Blade{2, 0.6}, m113, Bucket{}, Foot{}, Blade{}}) {
      const bool cuts = std::holds_alternative<Blade>(shape) || std::holds_alternative<Bucket>(shape);
      const ModifierId id = must(core.add_modifier(shape, cuts ? Coupling::by_pose : Coupling::by_load));
      const double angle = between(0, 6.3);
      const double facing = angle + between(-0.6, 0.6);
      const Vec3 velocity = Vec3{std::cos(angle), std::sin(angle), 0} * between(2, 12);
      const Vec3 middle{between(-2, 2), between(-2, 2), between(0.001, 0.1)};
      for (int i = -20; i < 20; ++i) {
        must(core.set_pose(id, {middle + velocity * (0.02 * i),
                                {std::cos(facing / 2), 0, 0, std::sin(facing / 2)},
                                velocity,
                                {},
                                9000}));
        must(core.update(0.02));
      }
      must(core.remove_modifier(id));
    }
    settle(core);
    CHECK(must(core.digest()) != digest);
    CHECK(snow_mass(core, field) == near(before, 1e-5));
  }
}

TEST_CASE("a shell bares its crater and packs the snow around, and a low burst only packs it") {
  Core core = snowy_core(0.4);
  must(core.detonate({{0, 0}, 27}));
  must(core.detonate({{50, 0}, 27, 3, {1e-6, 0}}));
  settle(core);
  CHECK(must(core.height({0, 0})) < -0.2);
  CHECK(must(core.snow({0, 0})).depth == 0);
  CHECK(must(core.snow({5, 0})).compaction > 0.2);
  CHECK(must(core.snow({9.1, 0})).compaction == 0);
  CHECK(must(core.height({50, 0})) == 0);
  CHECK(rut(core, {50, 0}) > rut(core, {55, 0}));
  CHECK(rut(core, {55, 0}) > 0.02);
  CHECK(snow_mass(core, {{40, -10}, {60, 10}}) == near(400 * 80, 1e-5));
}

TEST_CASE("no post on a crater's rim keeps its snow") {
  Core core = snowy_core(0.4);
  must(core.set_command(SizeCrater([](const Explosion&, const Soil&, Crater& crater) { crater = {2, 1}; })));
  must(core.detonate({{0, 0}, 60}));
  settle(core);
  for (const Vec2 at : {Vec2{2, 0}, Vec2{2, 0.1}, Vec2{1.2, 1.6}, Vec2{-1.4, 1.5}})
    CHECK(must(core.snow(at)).depth == near(0, 1e-9));
}

TEST_CASE("ice is hard, level and slippery, and snow on it grips better") {
  Core core = snowy_core(0, "dry-sand");
  freeze(core, infinity, 2);
  const Reaction on_ice = run(core, tyre, 15'000, 2, 6, 0, 0.3);
  CHECK(on_ice.ice == IceContact::bears);
  CHECK(on_ice.force.x / 15'000 == near(0.1, 0.02));
  CHECK(on_ice.position.z == near(2 + 0.5 - 15'000 / 6e5, 0.005));
  CHECK(must(core.height({4, 0})) == 0);
  CHECK(must(core.snow({4, 0})).height == 2);
  must(core.add_snow(0.08));
  CHECK(run(core, tyre, 15'000, 2, 6, 0, 0.3).traction > 2 * on_ice.traction);
}

TEST_CASE("ice bears each wheel alone, but breaks under the whole vehicle") {
  Core core = snowy_core(0.05);
  freeze(core, 25'000);
  const Reaction far = stand(core, Foot{}, 15'000, {30, 0});
  CHECK(stand(core, Foot{}, 15'000, {10, 0}).ice == IceContact::bears);
  const Reaction second = stand(core, Foot{}, 15'000, {13, 0});
  CHECK(second.ice == IceContact::broken);
  CHECK(second.position.z < -2.9);
  CHECK(must(core.reaction(far.id)).ice == IceContact::bears);
  for (const double x : {10, 13}) {
    CHECK(must(core.snow({x, 0})).ice == 0);
    CHECK(must(core.snow({x, 0})).depth == 0);
  }
  CHECK(must(core.snow({20, 0})).ice == 0.2);
  must(core.detonate({{20, 0}, 8}));
  settle(core);
  CHECK(must(core.snow({21.5, 0})).ice == 0);
  CHECK(must(core.snow({22, 0})).ice == 0.2);
}

TEST_CASE("the host's own law packs the snow, and a faulty one is named") {
  Core core = snowy_core(0.3);
  double answer = 300;
  must(core.set_command(CompressSnow([&](const SnowContact& contact, double& density) {
    CHECK(contact.depth == near(0.3, 0.002));
    CHECK(contact.pressure == within_percent(9000 / 0.03, 1));
    density = answer;
  })));
  stand(core, Foot{}, 9000, {0, 0});
  CHECK(must(core.snow({0, 0})).depth == near(0.2, 0.002));
  answer = no_height;
  check_error(core.update(0.01), ErrorCode::command_failed, "'compress snow'");
}

TEST_CASE("ice lies level over a crater in its bed, whichever came first, unless it is solid") {
  for (const bool freezes_first : {false, true}) {
    Core summer = core_on("sandy-loam");
    Core core = snowy_core(0);
    connect(summer, core);
    if (freezes_first) {
      freeze(core, 1e6, 2);
      run(core, tyre, 5000, 4, 10);
    }
    must(summer.detonate({{10, 0}, 100}));
    settle(summer);
    must(summer.flush());
    must(core.update(0.01));
    if (!freezes_first) freeze(core, 1e6, 2);
    const double bed = must(core.height({10, 0}));
    REQUIRE(bed < -0.5);
    CHECK(must(core.snow({10, 0})).height == 2);
    CHECK(stand(core, Foot{}, 800, {10, 0}).position.z == near(2, 0.005));
    freeze(core, infinity, 2);
    CHECK(must(core.snow({10, 0})).height == near(2 + bed, 1e-9));
  }
}

}  // namespace
}  // namespace dtc::test
