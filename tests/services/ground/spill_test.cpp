#include "tests/services/ground/stored_core.hpp"
#include "tests/support/allocations.hpp"
#include "tests/support/fake_ig.hpp"

namespace dtc::test {
namespace {

/// A crater at the origin, all of which is in the store.
struct SpilledCrater : StoredCore {
  SpilledCrater() : StoredCore(spills_all) {
    for (Core* each : {&core, &twin}) {
      must(each->detonate({{0, 0}, 30}));
      settle(*each);
    }
    rest();
    REQUIRE(core.statistics().spilled_tiles == must(twin.changed_posts()).size());
    REQUIRE(core.statistics().ground_bytes == 0);
  }

  Core twin = core_on("dry-sand");
};

std::vector<Triangle> plain() {
  return lattice({-20, -20}, 10, 4, 4, [](double, double) { return 0; });
}

TEST_CASE_FIXTURE(SpilledCrater,
                  "a store that fails is an error for all that needs it, and nothing is lost") {
  std::string cause;
  SUBCASE("it fails") {
    cause = "the disk is gone";
    must(core.set_command(Load([&](auto&, auto&) { return Status(Error{ErrorCode::bad_file, cause}); })));
  }
  SUBCASE("it is pending") {
    cause = "pending";
    must(core.set_command(Load([](auto&, auto&) { return pending(); })));
  }
  SUBCASE("it gives nothing") {
    must(core.set_command(Load([](auto&, auto&) {})));
  }
  SUBCASE("it is taken away") {
    must(core.set_command(Load{}));
  }
  SUBCASE("it queries what it is loading") {
    cause = "may not query";
    must(core.set_command(Load([&](auto&, auto&) { return core.height({0, 0}).status(); })));
  }
  const auto check_fails = [&](const auto& result) {
    check_error(result, ErrorCode::command_failed, "'load' command");
    check_error(result, ErrorCode::command_failed, cause);
  };
  check_fails(core.height({0, 0}));
  check_fails(core.sample({0, 0}));
  check_fails(core.soil({0, 0}));
  check_fails(core.digest());
  std::array<double, 1> change{};
  check_fails(core.read_changes({{0, 0}, {0, 0}}, change));
  CHECK(must(core.height({50, 0})) == 0);

  FakeIg ig(plain());
  const ViewId view = ig.attach(core);
  must(core.update(0.01));
  check_fails(core.pick_up(view));
  for (Core* each : {&core, &twin}) must(each->detonate({{0.5, 0}, 5}));
  check_fails(core.update(0.01));

  must(core.set_command(load()));
  while (must(core.pick_up(view)).unfinished) {
  }
  CHECK(ig.error({}, {{-40, -40}, {40, 40}}, [&](Vec2 at) { return sure(twin.height(at)); }) <=
        Budgets{}.max_error + error_slack);
  settle(core);
  settle(twin);
  CHECK(must(core.digest()) == must(twin.digest()));
}

TEST_CASE_FIXTURE(SpilledCrater, "a store that gives back an older state of a tile is not believed") {
  const auto older = entries;
  must(core.detonate({{0, 0}, 5}));
  rest();
  entries = older;
  check_error(core.height({0, 0}), ErrorCode::command_failed, "other posts than were last saved");
}

TEST_CASE_FIXTURE(SpilledCrater, "a reset loads and opens nothing, and views and observers hear of it") {
  FakeIg ig(plain());
  const ViewId view = ig.attach(core);
  must(core.update(0.01));
  must(core.pick_up(view));
  CHECK(ig.extra() > 100);
  std::vector<PostBox> heard;
  must(core.set_command(GroundChanged(
      [&](std::span<const PostBox> boxes) { heard.insert(heard.end(), boxes.begin(), boxes.end()); })));
  loads = 0;
  must(core.reset());
  CHECK(core.statistics().tiles == 0);
  must(core.update(0.01));
  must(core.pick_up(view));
  CHECK(ig.error({}, {{-40, -40}, {40, 40}}, [](Vec2) { return 0; }) == 0);
  CHECK(std::ranges::is_permutation(heard, must(twin.changed_posts())));
  CHECK(must(core.digest()) == must(core_on("dry-sand").digest()));
  CHECK(loads == 0);
}

TEST_CASE_FIXTURE(SpilledCrater, "a snapshot brings back spilled ground after a reset") {
  const SnapshotId snapshot = must(core.take_snapshot());
  must(core.reset());
  rest();
  must(core.restore_snapshot(snapshot));
  CHECK(must(core.digest()) == must(twin.digest()));
}

TEST_CASE("tiles that the store lacks, or could not give back, stay in memory") {
  StoredCore stored(spills_all);
  SUBCASE("saving fails") {
    must(stored.core.set_command(Save([](auto&) { return Status(Error{ErrorCode::bad_file, "full"}); })));
  }
  SUBCASE("there is no load command") {
    must(stored.core.set_command(Load{}));
  }
  must(stored.core.detonate({{0, 0}, 5}));
  for (int i = 0; i < 200; ++i) std::ignore = stored.core.update(0.1);
  CHECK(stored.core.statistics().packed_tiles > 0);
  CHECK(stored.core.statistics().spilled_tiles == 0);
  CHECK(must(stored.core.height({0, 0})) < -0.1);
}

TEST_CASE("the tiles used longest ago are spilled first, and only as many as the limit needs") {
  constexpr std::size_t limit = 500'000;
  StoredCore stored({.pack_time = 0.1, .memory_limit = limit});
  drive(stored.core, Wheel{}, 4000, {0, 0}, {3200, 0}, 8);
  stored.rest();
  CHECK(stored.core.statistics().ground_bytes <= limit);
  CHECK(stored.core.statistics().ground_bytes > limit / 10);
  stored.loads = 0;
  CHECK(must(stored.core.height({3180, 0.05})) < 0);
  CHECK(stored.loads == 0);
  CHECK(must(stored.core.height({20, 0.05})) < 0);
  CHECK(must(stored.core.height({20.1, 0.05})) < 0);
  CHECK(stored.loads == 1);
}

TEST_CASE("a resume of far more than the limit stays near it") {
  StoredCore first({});
  drive(first.core, Wheel{}, 4000, {0, 0}, {3200, 0}, 20);
  must(first.core.save());
  REQUIRE(first.entries.size() > 4000);  // 44 MB, if all were open.

  constexpr std::size_t limit = 200'000;
  StoredCore second({.memory_limit = limit});
  second.entries = first.entries;
  const std::ptrdiff_t before = live_bytes();
  std::size_t count = 0;
  for (const auto& [key, entry] : first.entries) {
    sure(second.core.load(entry));
    if (++count % 500 != 0) continue;
    must(second.core.update(0.01));
    CHECK(second.core.statistics().ground_bytes <= limit);
    CHECK(live_bytes() - before < limit + 400 * count + 100'000);
  }
  must(second.core.update(0.01));
  CHECK(must(second.core.digest()) == must(first.core.digest()));
}

TEST_CASE("a long resume packs as it goes, though there is no memory limit") {
  StoredCore first({});
  drive(first.core, Wheel{}, 5000, {0, 0}, {8000, 0}, 40);
  first.rest();
  REQUIRE(first.entries.size() > 10'000);  // Open, they take over 100 MB.
  Core second = core_on("dry-sand");
  std::size_t most = 0;
  for (const auto& [key, data] : first.entries) {
    must(second.load(data));
    most = std::max(most, second.statistics().ground_bytes);
  }
  CHECK(most < 55'000'000);
  must(second.update(0));
  CHECK(must(second.digest()) == must(first.core.digest()));
}

}  // namespace
}  // namespace dtc::test
