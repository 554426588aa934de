#include "tests/support/checks.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

double ramp(double x, double y) {
  return 100 + 0.25 * x - 0.5 * y;
}

TEST_CASE("a callback, an array and triangles give the same plane, and make no tile") {
  HeightArray array{{-8, 8}, {2, -2}, 9, 9};
  for_each_post({{0, 0}, {8, 8}}, [&](PostIndex node) {
    array.heights.push_back(static_cast<float>(ramp(-8 + 2 * node.x, 8 - 2 * node.y)));
  });
  const std::vector<CoreCommand> suppliers{heights_from(ramp), must(heights_from(array)),
                                           must(triangles_from(lattice({-8, -8}, 4, 4, 4, ramp)))};
  for (const CoreCommand& supplier : suppliers) {
    Core core = core_on("dry-sand");
    must(core.set_command(supplier));
    for (const Vec2 at : {Vec2{0, 0}, Vec2{-7.3, 2.21}, Vec2{8, -8}, Vec2{3.999, 4}}) {
      CHECK(must(core.height(at)) == near(ramp(at.x, at.y), 1e-9));
      CHECK(length(must(core.normal(at)) - normalized({-0.25, 0.5, 1})) < 1e-6);
    }
    must(core.update(0));
    CHECK(core.statistics().tiles == 0);
  }
}

TEST_CASE("a void has no ground, and its rim has") {
  Core core = core_on("dry-sand");
  must(core.set_command(must(heights_from(HeightArray{{0, 0}, {1, 1}, 3, 2, {1, 2, NAN, 1, 2, 3}}))));
  const std::array<Vec2, 4> places{{{0.5, 0.5}, {1, 0}, {1.9, 0.1}, {-1, 0}}};
  std::array<double, 4> heights{};
  must(core.heights(places, heights));
  CHECK(heights[0] == near(1.5, 1e-12));
  CHECK(heights[1] == near(2, 1e-12));
  CHECK(std::isnan(heights[2]));
  CHECK(std::isnan(heights[3]));
  check_error(core.sample(places[2]), ErrorCode::no_ground, "void");
  check_error(core.soil(places[3]), ErrorCode::no_ground, "outside");
}

TEST_CASE("batches give what single queries give, on changed ground") {
  Core core = core_on("sandy-loam");
  must(core.set_command(heights_from(ramp)));
  must(core.detonate({{0, 0}, 50}));
  settle(core);
  std::vector<Vec2> places;
  for (int i = -100; i < 100; ++i) places.push_back({i * 0.037, i * 0.011});
  std::vector<GroundSample> samples(places.size());
  must(core.samples(places, samples));
  for (std::size_t i = 0; i < places.size(); ++i) {
    CHECK(samples[i].height == must(core.height(places[i])));
    CHECK(samples[i].height - samples[i].change == near(ramp(places[i].x, places[i].y), 1e-9));
    CHECK(samples[i].soil == must(core.soil(places[i])));
  }
  CHECK(samples[100].change < -0.5);
  CHECK(samples[145].loose > 0.05);
}

TEST_CASE("profiles differ by place") {
  Core core = core_on("dry-sand");
  const SoilId pavement = must(core.find_soil("pavement"));
  const SoilId gravel = must(core.find_soil("gravel"));
  must(core.set_command(SupplyProfiles([&](std::span<const Vec2> at, std::span<SoilProfile> profiles) {
    for (std::size_t i = 0; i < at.size(); ++i) {
      if (at[i].x > 0) profiles[i] = {2, {{{pavement, 0.2}, {gravel}}}};
    }
  })));
  CHECK(must(core.soil({-1, 0})) == must(core.find_soil("dry-sand")));
  CHECK(must(core.soil({1, 0})) == pavement);
  CHECK(must(core.soil({1, 0}, 0.3)) == gravel);
  drive(core, {}, 5000, {-4, 0}, {4, 0});
  CHECK(must(core.sample({-2, 0})).change < -0.07);
  CHECK(must(core.sample({2, 0})).change == 0);
}

TEST_CASE("ground that comes later is pending until then, and a crater waits for it") {
  Core core = core_on("dry-sand");
  bool loaded = false;
  must(core.set_command(SupplyHeights([&](auto /*at*/, std::span<double> heights) {
    if (loaded) std::ranges::fill(heights, 7.0);
    return loaded ? Status{} : pending();
  })));
  const ModifierId wheel = must(core.add_modifier(Wheel{}, Coupling::by_load));
  must(core.set_pose(wheel, {.position = {20, 0, 0}, .load = 1000}));
  must(core.detonate({{0, 0}, 10}));
  must(core.update(0.01));
  CHECK(core.height({0, 0}).is(ErrorCode::pending));
  CHECK(core.sample({0, 0}).is(ErrorCode::pending));
  CHECK(must(core.reaction(wheel)).contact == Contact::pending);
  CHECK(core.statistics().pending_work == 1);
  loaded = true;
  settle(core);
  CHECK(must(core.height({0, 0})) < 6.7);
  CHECK(must(core.reaction(wheel)).contact == Contact::touching);
}

TEST_CASE("cost follows the area touched, and not the size of the world") {
  Core core = core_on("dry-sand");
  must(core.set_command(must(triangles_from(lattice({-5e5, -5e5}, 1e6, 1, 1, ramp)))));
  for (const double place : {-4.9e5, 0.0, 4.9e5}) must(core.detonate({{place, -place}, 1}));
  const ModifierId aircraft = must(core.add_modifier(Wheel{}));
  for (int i = 0; i < 200; ++i) {
    must(core.set_pose(aircraft, rolling({}, {100.0 + 2 * i, 0, 1000}, 200)));
    must(core.update(0.01));
  }
  CHECK(must(core.sample({4.9e5, -4.9e5})).change < -0.1);
  CHECK(core.statistics().tiles + core.statistics().packed_tiles <= 3 * 9);
}

TEST_CASE("a supplier's nonsense is an error that names it") {
  Core core = core_on("dry-sand");
  must(core.set_command(heights_from([&](double x, double y) { return sure(core.height({x, y})); })));
  check_error(core.height({0, 0}), ErrorCode::command_failed,
              "may not query the ground that it is supplying");

  std::vector<Triangle> triangles = lattice({-1, -1}, 2, 1, 1, ramp);
  must(core.set_command(
      SupplyTriangles([&](const Box2& /*area*/, std::vector<Triangle>& found) { found = triangles; })));
  triangles[1].id = first_made_id;
  check_error(core.height({0, 0}), ErrorCode::command_failed, "came from a delta");
  triangles[0].vertices[0].position.z = NAN;
  check_error(core.height({0, 0}), ErrorCode::command_failed,
              "triangle 0, which has a coordinate that is not finite");

  must(core.set_command(SupplyHeights{}));
  must(core.set_command(SupplyProfiles(
      [](auto /*at*/, std::span<SoilProfile> profiles) { profiles[0].strata[0].soil = 999; })));
  check_error(core.soil({0, 0}), ErrorCode::command_failed, "soil 999");
  check_error(core.height({NAN, 0}), ErrorCode::invalid_argument, "not finite");
  check_error(heights_from(HeightArray{{}, {1, 1}, 2, 2, {1, 2, 3}}), ErrorCode::invalid_argument,
              "3 heights");
}

}  // namespace
}  // namespace dtc::test
