#include "tests/support/checks.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

Core blasted(const std::string& soil, const Explosion& explosion, const Physics& physics = {}) {
  Core core = core_on(soil, 0.1, physics);
  sure(core.detonate(explosion));
  settle(core);
  return core;
}

/// Where the bowl meets the old surface, going north-east.
double radius_of(const Core& core) {
  double r = 0;
  while (sure(core.height({0.8 * r, 0.6 * r})) < 0) r += 0.005;
  return r;
}

TEST_CASE("a surface burst has Cooper's radius for its charge and ground") {
  // His radii for 1 kg: rock, dry alluvium, clay over shale, glacial soil and saturated clay.
  const std::vector<std::pair<std::string, double>> grounds{{"rock", 0.284},
                                                            {"dry-sand", 0.385},
                                                            {"heavy-clay", 0.397},
                                                            {"upland-loam", 0.440},
                                                            {"wet-heavy-clay", 0.611}};
  for (const auto& ground : grounds) {
    for (const double tnt : {8.0, 125.0, 1000.0}) {
      CAPTURE(ground.first);
      CAPTURE(tnt);
      const Core core = blasted(ground.first, {{0, 0}, tnt});
      const double radius = ground.second * std::cbrt(tnt);
      CHECK(radius_of(core) == within_percent(radius, 8));
      // Wet clay lies so flat that some of the lip slides back in.
      CHECK(-must(core.height({0, 0})) ==
            within_percent(radius / 2, ground.first == "wet-heavy-clay" ? 20 : 2));
    }
  }
}

TEST_CASE("the lip is about a quarter of the depth, at 1.25 radii, and ejecta thin outwards") {
  const Core core = blasted("dry-sand", {{0, 0}, 1000});
  const auto ring = [&](double radii) {
    double sum = 0;
    for (int i = 0; i < 60; ++i)
      sum += must(core.height(Vec2{std::cos(radians(6 * i)), std::sin(radians(6 * i))} * (3.85 * radii)));
    return sum / 60;
  };
  CHECK(ring(1.25) == within_percent(3.85 / 2 / 4, 20));
  CHECK(ring(1.1) < ring(1.25));
  CHECK(ring(1.4) < ring(1.25));
  CHECK(ring(2.5) < ring(1.5) / 3);
  CHECK(ring(3.1) == 0);
}

TEST_CASE("a burst in the air digs less, a buried one more, and a very deep one nothing") {
  // 1,000 kg is a ball of 0.527 m; one such radius up, Cooper's factor is exp(-1.457 / 3).
  CHECK(radius_of(blasted("dry-sand", {{0, 0}, 1000, 0.527})) == within_percent(3.85 * 0.615, 5));
  CHECK(radius_of(blasted("dry-sand", {{0, 0}, 125, -3})) > 1.8 * 1.925);
  CHECK(must(blasted("dry-sand", {{0, 0}, 125, 30}).changed_posts()).empty());
  CHECK(must(blasted("dry-sand", {{0, 0}, 125, -15}).changed_posts()).empty());
}

TEST_CASE("a crater is spread over updates, and comes out the same however it is spread") {
  Core slow = core_on("dry-sand", 0.1, {.slumping = false, .posts_per_update = 256});
  std::size_t most = 0;
  must(slow.set_command(
      GroundChanged([&](std::span<const PostBox> boxes) { most = std::max(most, boxes.size()); })));
  must(slow.detonate({{0, 0}, 100}));
  settle(slow);
  CHECK(most == 1);
  CHECK(must(slow.digest()) == must(blasted("dry-sand", {{0, 0}, 100}, {.slumping = false}).digest()));
}

TEST_CASE("the host can size craters its own way") {
  Core core = core_on("dry-sand");
  must(core.set_command(SizeCrater([](const Explosion& explosion, const Soil& soil, Crater& crater) {
    if (soil.name == "dry-sand") crater = {explosion.tnt, 0.25};
  })));
  must(core.detonate({{0, 0}, 3}));
  settle(core);
  CHECK(radius_of(core) == near(3, 0.1));
  CHECK(must(core.height({0, 0})) == near(-0.25, 1e-3));
}

TEST_CASE("a charge that is too large, off the map or not a number is an error") {
  Core core = core_on("wet-heavy-clay", 0.01);
  check_error(core.detonate({{0, 0}, 2e5}), ErrorCode::limit_exceeded, "100000");
  check_error(core.detonate({{0, 0}, -1}), ErrorCode::invalid_argument, "tnt");
  check_error(core.detonate({{NAN, 0}, 1}), ErrorCode::invalid_argument, "not finite");
  must(core.detonate({{0, 0}, 1e5}));
  check_error(core.update(0), ErrorCode::limit_exceeded, "grid.spacing");
  must(core.detonate({{1e30, 0}, 1}));
  check_error(core.update(0), ErrorCode::no_ground, "outside the terrain");
  CHECK(must(core.changed_posts()).empty());
  CHECK(core.statistics().pending_work == 0);
}

}  // namespace
}  // namespace dtc::test
