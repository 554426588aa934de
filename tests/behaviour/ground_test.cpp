#include <cmath>

#include "tests/behaviour/stage.hpp"

namespace dtc::test {
namespace {

double ramp(double x, double y) {
  return 3 + 0.1 * x - 0.05 * y;
}

TEST_CASE("heights or triangles give the base surface, which queries and wheels find") {
  play([](Stage& stage) {
    const SupplyHeights heights =
        heights_from([](double x, double y) { return x > 16 ? no_height : ramp(x, y); });
    const SupplyTriangles triangles = must(triangles_from(lattice({-16, -16}, 8, 4, 4, ramp)));
    for (const CoreCommand& base : {CoreCommand(heights), CoreCommand(triangles)}) {
      Core core = stage.core();
      must(core.set_command(base));
      CHECK(must(core.height({5, 2})) == near(3.4, 1e-9));
      const Vec3 normal = must(core.normal({5, 2}));
      CHECK(normal.x / normal.z == near(-0.1, 1e-6));
      stage.refused(core.height({40, 0}), ErrorCode::no_ground, "no ground");

      const ModifierId wheel = must(core.add_modifier(Wheel{}, Coupling::by_load));
      const Reaction last = stage.move(core, wheel, {.velocity = {2, 0, 0}, .load = 4000}, 40);
      CHECK(last.position.z == near(ramp(last.position.x, 0) + 0.5 - last.sinkage, 0.01));
      CHECK(stage.step(core, wheel, {.position = {40, 0, 0}, .load = 4000}).contact == Contact::no_ground);
      stage.settle(core);

      const std::vector<Vec2> places{{0.6, 0}, {0.6, 0.2}, {-7.3, 4}, {40, 0}};
      std::vector<double> found(places.size());
      std::vector<GroundSample> samples(places.size());
      must(core.heights(places, found));
      must(core.samples(places, samples));
      stage.note("queries", found, samples);
      CHECK(found[0] == near(ramp(0.6, 0) + samples[0].change, 1e-9));
      CHECK(samples[0].compaction > 0.005);
      CHECK(std::isnan(found[3]));
      CHECK(samples[3].presence == Presence::none);
    }
  });
}

TEST_CASE("a core knows the standard soils and the host's own, which profiles lay out by place") {
  play([](Stage& stage) {
    Soil own = must(standard_soil("lean-clay"));
    own.name = "red-clay";
    own.material = 77;
    own.colour = {0.7F, 0.2F, 0.1F};
    Core core = stage.core({.soils = {own}, .strata = {{"dry-sand", 0.5}, {"rock"}}});
    stage.note("soils", core.soils());
    const SoilId clay = must(core.find_soil("red-clay"));
    CHECK(core.soils().size() == standard_soils().size() + 1);
    CHECK(exact(core.soils()[clay]) == exact(own));
    stage.refused(core.find_soil("red-cloy"), ErrorCode::invalid_argument, "red-clay");

    must(core.set_command(SupplyProfiles([&](std::span<const Vec2> at, std::span<SoilProfile> profiles) {
      for (std::size_t i = 0; i < at.size(); ++i) {
        if (at[i].x > 0) profiles[i] = {3, {{{clay, 0.2}, profiles[i].strata[0], profiles[i].strata[1]}}};
      }
    })));
    const auto name_at = [&](Vec2 at, double depth) { return core.soils()[must(core.soil(at, depth))].name; };
    CHECK(name_at({-1, 0}, 0) == "dry-sand");
    CHECK(name_at({-1, 0}, 0.6) == "rock");
    CHECK(name_at({1, 0}, 0) == "red-clay");
    CHECK(name_at({1, 0}, 0.6) == "dry-sand");
    CHECK(name_at({1, 0}, 0.8) == "rock");
    const ModifierId wheel = must(core.add_modifier(Wheel{}, Coupling::by_load));
    CHECK(stage.move(core, wheel, {.position = {-1, 0, 0}, .velocity = {3, 0, 0}, .load = 4000}, 50).soil ==
          clay);
    stage.settle(core);
  });
}

TEST_CASE("wet ground yields more than dry, and frozen ground less") {
  play([](Stage& stage) {
    Core core = stage.core_on("sandy-loam");
    must(core.set_command(SupplyConditions([](std::span<const Vec2> at, std::span<Condition> conditions) {
      for (std::size_t i = 0; i < at.size(); ++i)
        conditions[i] = {at[i].y > 10 ? 1.0 : 0, at[i].y < -10 ? 0.3 : 0};
    })));
    const auto sinkage_at = [&](double y) {
      const ModifierId wheel = must(core.add_modifier(Wheel{}, Coupling::by_load));
      return stage.move(core, wheel, {.position = {0, y, 0}, .velocity = {2, 0, 0}, .load = 4000}, 20)
          .sinkage;
    };
    const double dry = sinkage_at(0);
    CHECK(sinkage_at(20) > 1.5 * dry);
    CHECK(sinkage_at(-20) < 0.5 * dry);
    stage.settle(core);
  });
}

TEST_CASE("while a supply is pending, queries and reactions say so and explosions wait") {
  play([](Stage& stage) {
    bool ready = false;
    Core core = stage.core();
    must(core.set_command(SupplyHeights([&](std::span<const Vec2> /*at*/, std::span<double> heights) {
      if (!ready) return pending();
      std::ranges::fill(heights, 7.0);
      return Status{};
    })));
    const ModifierId foot = must(core.add_modifier(Foot{}, Coupling::by_load));
    must(core.detonate({{10, 0}, 2}));
    CHECK(stage.move(core, foot, {.load = 800}, 3).contact == Contact::pending);
    stage.refused(core.height({0, 0}), ErrorCode::pending, "pending");
    stage.refused(core.sample({0, 0}), ErrorCode::pending, "pending");
    CHECK(core.statistics().pending_work > 0);
    CHECK(must(core.changed_posts()).empty());

    ready = true;
    CHECK(stage.move(core, foot, {.load = 800}, 3).force.z == within_percent(800, 0.1));
    stage.settle(core);
    CHECK(must(core.height({10, 0})) < 6.9);
  });
}

TEST_CASE("the posts that changed are announced, listed and read") {
  play([](Stage& stage) {
    std::vector<PostBox> heard;
    Core core = stage.core({.grid = {0.2, 32}});
    must(core.set_command(GroundChanged(
        [&](std::span<const PostBox> boxes) { heard.insert(heard.end(), boxes.begin(), boxes.end()); })));
    must(core.detonate({{4, -2}, 1}));
    stage.settle(core);
    const std::vector<PostBox> listed = must(core.changed_posts());
    std::ranges::sort(
        heard, {}, [](const PostBox& box) { return std::array{box.min.x, box.min.y, box.max.x, box.max.y}; });
    stage.note("boxes", heard, listed);
    const auto holds_centre = [](const PostBox& box) { return contains(box, PostIndex{20, -10}); };
    CHECK(std::ranges::any_of(heard, holds_centre));
    CHECK(std::ranges::count_if(listed, holds_centre) == 1);

    std::vector<double> changes(6);
    must(core.read_changes({{20, -10}, {22, -9}}, changes));
    stage.note("changes", changes);
    CHECK(changes[0] < 0);
    CHECK(changes[4] == near(must(core.height({4.2, -1.8})), 1e-9));
    stage.refused(core.read_changes({{0, 0}, {9, 9}}, changes), ErrorCode::invalid_argument, "100 posts");
  });
}

}  // namespace
}  // namespace dtc::test
