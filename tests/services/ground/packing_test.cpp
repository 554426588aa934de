#include <thread>

#include "tests/services/ground/stored_core.hpp"
#include "tests/support/allocations.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/rut_costs.hpp"

namespace dtc::test {
namespace {

/// Does something at random to a core, and returns all the numbers that a host would see of it.
std::vector<double> act(Core& core, Dice& dice, std::vector<SnapshotId>& snapshots) {
  const auto place = [&] { return Vec2{dice(-6, 6), dice(-6, 6)}; };
  std::vector<double> seen;
  const Vec2 at = place();
  const double choice = dice(0, 10);
  if (choice < 2) {
    must(core.detonate({at, dice(1, 30)}));
  } else if (choice < 3) {
    must(core.order(Trench{at, at + Vec2{2, dice(-1, 1)}, 0.6, dice(0.3, 1.5)}));
  } else if (choice < 5) {
    seen.push_back(drive(core, Wheel{}, 4000, at, place(), 5).force.x);
  } else if (choice < 7) {
    const ModifierId tool = must(core.add_modifier(dice.one_in(2) ? Shape{Bucket{}} : Shape{Wheel{}}));
    for (int i = 0; i < 30; ++i) {
      must(core.set_pose(tool, {.position = {at.x + 0.05 * i, at.y, std::max(4 - 0.4 * i, -0.1)}}));
      must(core.update(dice.one_of({0.02, 0.3})));
      seen.push_back(must(core.reaction(tool)).force.z);
      if (i == 20 && dice.one_in(3)) snapshots.push_back(must(core.take_snapshot()));
    }
    must(core.remove_modifier(tool));
  } else if (choice < 8) {
    snapshots.push_back(must(core.take_snapshot()));
  } else if (choice < 9.3 && !snapshots.empty()) {
    must(core.restore_snapshot(snapshots[static_cast<std::size_t>(dice(0, 100)) % snapshots.size()]));
  } else if (choice > 9.6) {
    must(core.reset());
  }
  for (int i = static_cast<int>(dice(1, 40)); i > 0; --i) must(core.update(0.1));
  for (int i = 0; i < 20; ++i) {
    const GroundSample sample = must(core.sample(place()));
    seen.insert(seen.end(),
                {sample.height, sample.normal.x, sample.loose, sample.compaction, 1.0 * sample.soil});
  }
  return seen;
}

TEST_CASE("cores that pack and spill give bit for bit what one gives that does neither") {
  std::uint64_t packed = 0;
  std::uint64_t spilled = 0;
  for (const unsigned seed : chosen_seeds(6)) {
    const std::string soil = seed % 2 == 0 ? "dry-sand" : "wet-clayey-soil";
    std::array twins{StoredCore(never_packs, soil), StoredCore({.pack_time = 0}, soil),
                     StoredCore(spills_all, soil)};
    std::array dice{Dice(seed), Dice(seed), Dice(seed)};
    std::array<std::vector<SnapshotId>, 3> snapshots;
    for (int turn = 0; turn < 25; ++turn) {
      const std::vector<double> expected = act(twins[0].core, dice[0], snapshots[0]);
      for (const int i : {1, 2}) {
        INFO("seed ", seed, ", turn ", turn, ", twin ", i);
        REQUIRE(act(twins[i].core, dice[i], snapshots[i]) == expected);
        REQUIRE(must(twins[i].core.digest()) == must(twins[0].core.digest()));
        REQUIRE(must(twins[i].core.changed_posts()) == must(twins[0].core.changed_posts()));
      }
      packed += twins[1].core.statistics().packed_tiles;
      spilled += twins[2].core.statistics().spilled_tiles;
    }
    CHECK(twins[0].core.statistics().packed_tiles == 0);
  }
  CHECK(packed > 100);
  CHECK(spilled > 100);
}

TEST_CASE("tiles are packed after pack_time, those never changed are freed, and a modifier's stay") {
  Core core = core_on("dry-sand");
  const ModifierId parked = must(core.add_modifier(Wheel{}));
  must(core.set_pose(parked, {.position = {0.8, 40.8, 0.45}}));
  must(core.update(0.01));
  const std::uint64_t around_parked = core.statistics().tiles;
  drive(core, Wheel{}, 4000, {0.8, 0.3}, {7.2, 0.3}, 10);
  must(core.update(1));
  CHECK(core.statistics().packed_tiles == 0);
  const Statistics before = core.statistics();
  must(core.update(1.5));
  CHECK(core.statistics().tiles == around_parked);
  CHECK(core.statistics().packed_tiles == must(core.changed_posts()).size() - 1);
  CHECK(core.statistics().packed_tiles + around_parked < before.tiles);
  CHECK(core.statistics().ground_bytes < before.ground_bytes / 2);
}

TEST_CASE("ground that is asked for further ahead than pack_time is still there when the wheel comes") {
  Core core = core_on("dry-sand", 0.1, {.prefetch_time = 6});
  std::map<std::pair<double, double>, int> asked;
  must(core.set_command(SupplyHeights([&](std::span<const Vec2> at, std::span<double> heights) {
    std::ranges::fill(heights, 0.0);
    if (at.size() == tile_posts) ++asked[{at[0].x, at[0].y}];
  })));
  drive(core, Wheel{}, 4000, {0, 0.8}, {40, 0.8});
  CHECK(asked.size() >= 25);
  CHECK(std::ranges::all_of(asked, [](const auto& tile) { return tile.second == 1; }));
}

TEST_CASE("another thread reads the same ground while its tiles are packed, spilled and opened") {
  StoredCore stored(spills_all);
  Core& core = stored.core;
  must(core.detonate({{0, 0}, 100}));
  stored.rest();
  const std::string digest = must(core.digest());
  const double depth = must(core.height({0.03, 0.02}));
  std::atomic<int> reads = 0;
  std::atomic<int> wrong = 0;
  const std::jthread reader([&](const std::stop_token& stop) {
    for (; !stop.stop_requested(); ++reads) {
      const Result<std::string> now = core.digest();
      const Result<double> height = core.height({0.03, 0.02});
      wrong += now && *now == digest && height && *height == depth ? 0 : 1;
    }
  });
  // A bucket in the air opens the tiles below it, and changes none.
  const ModifierId bucket = must(core.add_modifier(Bucket{}));
  for (int i = 0; i < 1000 || reads < 100; ++i) {
    sure(core.set_pose(bucket, {.position = {i % 3 * 6.0 - 6, i % 2 * 1.0, 5}}));
    sure(core.update(0.1));
  }
  CHECK(wrong == 0);
  CHECK(depth < -0.3);
  CHECK(stored.loads > 1000);
}

TEST_CASE(
    "a rut costs at most 5 bytes a post as it is made, 2.5 in bulk, and 2 MB a km and 1 KB/s when idle") {
  for (const double heading : {0, 30}) {
    INFO("heading ", heading);
    const RutCosts costs = measure_rut(1000, heading, [] { return static_cast<double>(live_bytes()); });
    CHECK(costs.live_bytes_per_post <= 5);
    CHECK(costs.bulk_bytes_per_post <= 2.5);
    CHECK(costs.quiet_bytes_per_second < 1000);
    CHECK(costs.memory <= 2e6);
    CHECK(costs.memory > 1e5);
  }
}

}  // namespace
}  // namespace dtc::test
