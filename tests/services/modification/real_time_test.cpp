#include <map>

#include "tests/support/allocations.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/workloads.hpp"

namespace dtc::test {
namespace {

TEST_CASE("with memory reserved, wheels, tracks and feet on fresh ground allocate nothing") {
  RollingWheels scene(4, 0.3, {.grid = {0.05}, .reserved_memory = 64U << 20U});
  Core other = must(create_core({.reserved_memory = 64U << 20U}));
  const ModifierId track = must(other.add_modifier(Track{}, Coupling::by_load));
  const ModifierId foot = must(other.add_modifier(Foot{}));
  const auto run = [&](int from, int to) {
    for (int i = from; i < to; ++i) {
      scene.step();
      sure(other.set_pose(track,
                          {.position = {0.01 * i, 0.003 * i, 0}, .velocity = {5, 1.5, 0}, .load = 1e5}));
      sure(other.set_pose(foot, {.position = {0.01 * i, -9, 0.02 * std::sin(0.05 * i)}}));
      sure(other.update(0.002));
    }
  };
  run(0, 10);
  const std::size_t before = allocations();
  run(10, 3000);
  CHECK(allocations() == before);
  CHECK(before > 0);
  CHECK(scene.core().statistics().packed_tiles > 100);
}

TEST_CASE("the ground is asked for ahead of a wheel, so that a slow supplier does not hold it up") {
  const auto steps_pending = [](double prefetch_time) {
    RollingWheels scene(1, 0.5, {.physics = {.prefetch_time = prefetch_time}});
    // Each tile takes 0.1 s to load.
    std::map<std::pair<double, double>, int> asked;
    int step = 0;
    sure(scene.core().set_command(SupplyHeights([&](std::span<const Vec2> at, std::span<double> heights) {
      std::ranges::fill(heights, 0.0);
      return step < 300 || step - asked.try_emplace({at[0].x, at[0].y}, step).first->second >= 50 ? Status{}
                                                                                                  : pending();
    })));
    int without_force = 0;
    for (; step < 3000; ++step) {
      scene.step();
      without_force += scene.force().z == 0 ? 1 : 0;
    }
    return without_force;
  };
  CHECK(steps_pending(0.5) == 0);
  CHECK(steps_pending(0) > 500);
}

TEST_CASE("modifiers on two threads give the same forces and ground as on one") {
  RollingWheels alone(100, 0.4, {});
  RollingWheels shared(100, 0.4, {});
  must(shared.core().set_command(two_threads()));
  for (int i = 0; i < 150; ++i) {
    alone.step();
    shared.step();
    REQUIRE(shared.force() == alone.force());
  }
  CHECK(alone.force().z > 100 * 2000);
  CHECK(must(shared.core().digest()) == must(alone.core().digest()));
}

TEST_CASE(
    "a snapshot brings back the ground, the tools and the unfinished work, for a trial that repeats "
    "exactly") {
  Core core = core_on("dry-sand");
  Core peer = core_on("dry-sand");
  connect(core, peer);
  const ModifierId wheel = must(core.add_modifier(Wheel{}));
  const ModifierId bucket = must(core.add_modifier(Bucket{}));
  const auto trial = [&](int from, int to) {
    for (int i = from; i < to; ++i) {
      sure(core.set_pose(wheel, rolling({}, {0.02 * i, 0, 0.44}, 2, 0, 0.4)));
      sure(core.set_pose(bucket, {.position = {0.02 * i, 4, -0.1}}));
      sure(core.update(0.01));
    }
    return std::tuple(sure(core.digest()), sure(core.reaction(wheel)).force,
                      sure(core.reaction(bucket)).carried);
  };
  must(core.detonate({{100, 0}, 500}));
  settle(core);
  must(core.detonate({{3, -6}, 200}));
  const auto marked = trial(0, 15);
  CHECK(core.statistics().pending_work > 0);
  const SnapshotId snapshot = must(core.take_snapshot());
  const auto first = trial(15, 200);

  double furthest = 0;
  must(core.set_command(GroundChanged([&](std::span<const PostBox> boxes) {
    for (const PostBox& box : boxes) furthest = std::max(furthest, box.max.x * 0.1);
  })));
  for (int again = 0; again < 2; ++again) {
    must(core.restore_snapshot(snapshot));
    CHECK(trial(0, 0) == marked);
    must(core.flush());
    must(peer.update(0));
    CHECK(must(peer.digest()) == std::get<0>(marked));
    CHECK(trial(15, 200) == first);
  }
  CHECK(furthest < 20);
  must(core.remove_snapshot(snapshot));
  check_error(core.restore_snapshot(snapshot), ErrorCode::stale_id, "snapshot");
}

}  // namespace
}  // namespace dtc::test
