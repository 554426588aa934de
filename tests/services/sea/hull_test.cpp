#include "services/sea/hull.hpp"

#include "tests/services/sea/boatyard.hpp"
#include "tests/support/checks.hpp"

namespace dtc::test {
namespace {

constexpr double weight_of_water = 1025 * 9.80665;  // N/m3

Floater box_on(Boatyard& yard, const Vec3& size, double draught) {
  return {yard, must(box_hull(size.x, size.y, size.z)), size, 1025 * size.x * size.y * draught};
}

/// On a box of 4 by 2 by 1 m.
Reaction held_at(Boatyard& yard, const Pose& pose) {
  const ModifierId id = must(yard.sea.add_hull(must(box_hull(4, 2, 1))));
  must(yard.sea.set_pose(id, pose));
  yard.pass(0.1);
  const Reaction reaction = must(yard.sea.reaction(id));
  must(yard.sea.remove_hull(id));
  return reaction;
}

TEST_CASE("a box that is dropped at a tilt rights itself, and settles at Archimedes' draught") {
  struct Case {
    Vec3 size;
    double draught;
  };
  for (const auto& [size, draught] :
       {Case{{4, 2, 1}, 0.4}, Case{{0.6, 0.4, 0.2}, 0.05}, Case{{40, 12, 5}, 4}}) {
    CAPTURE(size.x);
    SeaState state = flat_calm();
    state.level = 7;
    Boatyard yard(state);
    Floater box = box_on(yard, size, draught);
    box.pose = {{1e6, -2e5, 7 + size.z}, {1, 0.2, 0.05, 0.3}};
    box.run(20 + size.x);
    CHECK(7 - box.pose.position.z + size.z / 2 == within_percent(draught, 0.1));
    CHECK(box.reaction.sinkage == within_percent(draught, 1));
    CHECK(box.reaction.contact == Contact::touching);
    CHECK(box.tilt() < 0.1);
  }
}

TEST_CASE("a heeled box has the righting moment of the wall-sided formula") {
  Boatyard yard;
  const double heel = radians(15);
  const Reaction reaction = held_at(yard, {{}, {std::cos(heel / 2), std::sin(heel / 2), 0, 0}});
  const double bm = 2.0 * 2 / (12 * 0.5);
  const double gz = std::sin(heel) * (bm - 0.25 + bm * square(std::tan(heel)) / 2);
  CHECK(reaction.force.z == within_percent(4 * weight_of_water, 1e-6));
  CHECK(reaction.moment.x == within_percent(-4 * weight_of_water * gz, 1e-6));
  CHECK(length(plan(reaction.force)) < 1e-6);
}

TEST_CASE("a reaction's stiffness and damping are the slopes of its force") {
  Boatyard yard;
  const Reaction still = held_at(yard, {});
  CHECK(still.stiffness == within_percent(8 * weight_of_water, 1e-6));
  CHECK(still.damping == within_percent(0.2 * 2 * std::sqrt(8 * weight_of_water * 4 * 1025), 1e-6));
  CHECK(held_at(yard, {.velocity = {0, 0, -1e-3}}).force.z - still.force.z ==
        within_percent(1e-3 * still.damping, 0.1));
  const Reaction sunk = held_at(yard, {{0, 0, -30}, {1, 2, 3, 4}});
  CHECK(sunk.force.z == within_percent(8 * weight_of_water, 1e-6));
  CHECK(sunk.stiffness == 0);
}

TEST_CASE("only the water that is there bears a hull") {
  Boatyard yard(flat_calm(), [](double x, double) { return x < 0 ? -0.2 : x < 100 ? 0.1 : no_height; });
  CHECK(held_at(yard, {{-50, 0, 0}}).force.z == within_percent(8 * 0.2 * weight_of_water, 1e-6));
  CHECK(held_at(yard, {{200, 0, 0}}).force.z == within_percent(8 * 0.5 * weight_of_water, 1e-6));
  const auto feels_nothing = [&](const Vec3& at) {
    const Reaction reaction = held_at(yard, {at, {}, {3, 0, -1}});
    return reaction.contact == Contact::none && reaction.force == Vec3{} && reaction.moment == Vec3{};
  };
  CHECK(feels_nothing({50, 0, -1}));
  CHECK(feels_nothing({200, 0, 0.6}));
  SeaState frozen = flat_calm();
  frozen.frozen = true;
  must(yard.sea.set_state(frozen));
  CHECK(feels_nothing({200, 0, 0}));
  must(yard.sea.drain());
  CHECK(feels_nothing({200, 0, 0}));
}

TEST_CASE("a hull floats while its ground is pending, and says so") {
  Boatyard yard;
  must(yard.core.set_command(
      SupplyHeights([](std::span<const Vec2>, std::span<double>) { return pending(); })));
  const Reaction reaction = held_at(yard, {});
  CHECK(reaction.contact == Contact::pending);
  CHECK(reaction.force.z == within_percent(4 * weight_of_water, 1e-6));
}

TEST_CASE("a box rides a swell") {
  SeaState state = flat_calm();
  state.swells = {{.height = 2, .period = 10}};
  Boatyard yard(state);
  Floater box = box_on(yard, {4, 2, 1}, 0.5);
  box.run(5);
  double highest = 0;
  for (int i = 0; i < 60; ++i) {
    box.run(2);
    const WaterSample water = yard.sample(plan(box.pose.position));
    highest = std::max(highest, std::abs(water.position.z));
    CHECK(box.pose.position.z == near(water.position.z, 0.05));
    CHECK(length(basis_of(box.pose.orientation).z - water.normal) < 0.02);
  }
  CHECK(highest > 0.4);
}

TEST_CASE("the force of a wave on a sunken hull dies away with depth as linear theory says") {
  constexpr double k = 0.1;
  constexpr double amplitude = 0.1;
  const double frequency = std::sqrt(9.80665 * k);
  HullShape box = must(box_hull(2, 2, 1));
  box.pressure_drag = box.friction = 0;
  std::vector<WaterSample> water(box.vertices.size());
  sea::DecayGauge gauge;
  for (int frame = -1200; frame <= 0; ++frame) {
    for (std::size_t i = 0; i < water.size(); ++i) {
      const double phase = k * box.vertices[i].x - frequency * frame / 10;
      water[i].position.z = amplitude * std::cos(phase);
      water[i].velocity.z = amplitude * frequency * std::sin(phase);
    }
    gauge.read(water, 0, frame / 10.0);
  }
  for (const double depth : {2.0, 10.0, 30.0}) {
    const sea::HullLoad load =
        sea::load_on(box, {{0, 0, -depth}, {}, {}, box.vertices, water, 0, gauge.rate()});
    // Under a crest, the water that it displaces would be gathering speed downward.
    CHECK(load.force.z - 4 * weight_of_water ==
          within_percent(-4 * 1025 * amplitude * square(frequency) * std::exp(-k * depth), 5));
  }
}

TEST_CASE("under thrust a box reaches the speed at which its drag is as great") {
  Boatyard yard;
  Floater box = box_on(yard, {8, 2, 1}, 0.5);
  box.thrust = 0.5 * 1025 * square(2) * (0.5 * 2 * 0.5 + 0.004 * 8 * 3);
  box.run(60);
  CHECK(box.pose.velocity.x == within_percent(2, 3));
  CHECK(box.reaction.resistance == within_percent(box.thrust, 2));
}

TEST_CASE("a fast boat holds a steady course, and leaves a wake that it does not feel") {
  std::vector<Pose> ends;
  for (const std::uint64_t wake_id : {0, 9}) {
    Boatyard yard;
    HullShape shape = must(boat_hull(8, 2.6, 1.2));
    shape.wake_id = wake_id;
    Floater boat(yard, shape, {8, 2.6, 1.2}, 4000);
    boat.thrust = 8000;
    boat.pose.angular_velocity.z = 0.2;
    boat.run(45);
    const Vec3 velocity = boat.pose.velocity;
    boat.run(3);
    CHECK(length(velocity) > 6);
    CHECK(length(boat.pose.velocity - velocity) < 0.05);
    CHECK(boat.tilt() < 8);
    CHECK((yard.sample(plan(boat.pose.position - velocity * 2)).foam > 0.3) == (wake_id != 0));
    ends.push_back(boat.pose);
  }
  CHECK(length(ends[0].position - ends[1].position) < 1e-6);
}

TEST_CASE("a boat stays afloat in a hurricane") {
  SeaState state = flat_calm();
  state.wind = Vec2{45, 0};
  Boatyard yard(state);
  Floater boat(yard, must(boat_hull(8, 2.6, 1.2)), {8, 2.6, 1.2}, 4000);
  boat.pose.position.z = yard.height({});
  for (int i = 0; i < 20; ++i) {
    boat.run(1);
    CHECK(boat.pose.position.z == near(yard.height(plan(boat.pose.position)), 3));
  }
}

TEST_CASE("poses come in and forces go out through the commands, and a bad pose leaves out only its hull") {
  Boatyard yard;
  std::vector<ModifierId> ids;
  for (int i = 0; i < 4; ++i) ids.push_back(must(yard.sea.add_hull(must(box_hull(4, 2, 1)))));
  must(yard.sea.set_command(ReadPoses([&](std::span<ModifierPose> poses) {
    poses[0].pose.position.x = no_height;
    poses[1].active = false;
    return yard.sea.remove_hull(poses[2].id);
  })));
  std::vector<Reaction> given;
  must(yard.sea.set_command(
      ApplyForces([&](std::span<const Reaction> all) { given.assign(all.begin(), all.end()); })));
  check_error(yard.sea.update(), ErrorCode::invalid_argument, "the pose of hull 0.1");
  REQUIRE(given.size() == 4);
  for (std::size_t i = 0; i < 4; ++i) {
    CHECK(given[i].id == ids[i]);
    CHECK(given[i].force.z == near(i == 3 ? 4 * weight_of_water : 0, 1e-6));
  }
  check_error(yard.sea.reaction(ids[2]), ErrorCode::stale_id, "hull");
  check_error(yard.sea.set_pose(ids[0], {.orientation = {0, 0, 0, 0}}), ErrorCode::invalid_argument,
              "orientation");
}

TEST_CASE("a hull that is not sound is refused, and the fault is named") {
  Boatyard yard;
  const auto refused = [&](std::string_view words, const std::function<void(HullShape&)>& spoil) {
    HullShape shape = must(box_hull(4, 2, 1));
    spoil(shape);
    check_error(yard.sea.add_hull(shape), ErrorCode::invalid_argument, words);
  };
  refused("open", [](HullShape& shape) { shape.triangles.pop_back(); });
  refused("no triangles", [](HullShape& shape) { shape.triangles.clear(); });
  refused("neighbour, is inside out", [](HullShape& shape) { std::ranges::reverse(shape.triangles[5]); });
  refused("the hull is inside out", [](HullShape& shape) {
    for (Vec3& vertex : shape.vertices) vertex.y *= -1;
  });
  refused("degenerate", [](HullShape& shape) { shape.triangles[3][0] = shape.triangles[3][1]; });
  refused("no volume", [](HullShape& shape) { shape.triangles = {{0, 1, 11}, {11, 1, 0}}; });
  refused("does not have", [](HullShape& shape) { shape.triangles[0][0] = 9999; });
  refused("NaN", [](HullShape& shape) { shape.vertices[7].z = no_height; });
  refused("friction", [](HullShape& shape) { shape.friction = -1; });
  check_error(boat_hull(4, 0, 1), ErrorCode::invalid_argument, "beam");
  HullShape huge;
  huge.triangles.resize(max_hull_triangles + 1);
  check_error(yard.sea.add_hull(huge), ErrorCode::limit_exceeded, "20000");
}

TEST_CASE("a hull may repeat its vertices for each triangle") {
  const HullShape boat = must(boat_hull(8, 3, 1));
  HullShape loose = boat;
  loose.vertices.clear();
  for (auto& triangle : loose.triangles) {
    for (std::uint32_t& index : triangle) {
      loose.vertices.push_back(boat.vertices[index]);
      index = static_cast<std::uint32_t>(loose.vertices.size() - 1);
    }
  }
  CHECK(must(sea::survey(loose)).shape.vertices.size() == boat.vertices.size());
}

}  // namespace
}  // namespace dtc::test
