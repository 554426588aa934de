#include <atomic>
#include <thread>

#include "tests/adapters/ctdb/c_edits.hpp"
#include "tests/support/databases.hpp"

namespace dtc::test {

TEST_CASE("the store follows a local core through random edits, on posts and on triangles") {
  for (const unsigned seed : chosen_seeds(6)) {
    CAPTURE(seed);
    Dice dice(seed);
    const double spacing = dice.one_of({1, 7.5, 13.37, 30});
    Joined joined(seed % 2 == 0 ? store_of(rolling_hills, 60, spacing)
                                : store_of(lattice({-60, -60}, spacing, static_cast<int>(120 / spacing) + 1,
                                                   static_cast<int>(120 / spacing) + 1, rolling_hills),
                                           around({}, 60)));
    for (int edit = 0; edit < 5; ++edit) {
      edit_at_random(joined.core, dice);
      joined.catch_up();
      CHECK(worst_difference(joined.store, joined.core) <= threshold + rounding);
    }
    // Idle cells shed triangles.
    must(joined.core.update(2));
    joined.catch_up();
    CHECK(worst_difference(joined.store, joined.core) <= threshold + rounding);
    CHECK(statistics(joined.store).microterrain > 100);
  }
}

TEST_CASE("the store follows craters on meshes with slivers, overlays, holes and T-junctions") {
  int tried = 0;
  for (const unsigned seed : chosen_seeds(100)) {
    CAPTURE(seed);
    Dice dice(seed);
    const RandomDatabase database = any_database(dice);
    // At loose corners and at walls, a view may exceed its error.
    if (database.loose || database.structures) continue;
    CAPTURE(database.description);
    Joined joined(store_of(database.triangles, around(database.centre, database.reach + 20)));
    for (int craters = 0, tries = 0; craters < 3 && tries < 100; ++tries) {
      const Vec2 at =
          posts_in(around(database.centre + Vec2{dice(-1, 1), dice(-1, 1)} * database.reach, 0))[0];
      if (!joined.core.height(at)) continue;
      ++craters;
      must(joined.core.detonate({at, dice(1, 10)}));
      joined.catch_up();
    }
    CHECK(worst_difference(joined.store, joined.core) <= threshold + rounding);
    ++tried;
  }
  CHECK(tried > 0);
}

TEST_CASE("between posts, the store is within the threshold of the core but on the steepest ground") {
  Joined joined(store_of(rolling_hills));
  Dice dice(9);
  for (int edit = 0; edit < 20; ++edit) edit_at_random(joined.core, dice);
  joined.catch_up();
  int changed = 0;
  int beyond = 0;
  double worst = 0;
  while (changed < 20'000) {
    const Vec2 at{dice(-15, 15), dice(-15, 15)};
    const GroundSample sample = sure(joined.core.sample(at));
    if (sample.change == 0) continue;
    ++changed;
    const double error = std::abs(elevation(joined.store, at) - sample.height);
    if (error <= threshold + rounding) continue;
    ++beyond;
    worst = std::max(worst, error);
    // No error is larger than the step among the four posts around it.
    const Vec2 post{std::floor(at.x * 10) / 10, std::floor(at.y * 10) / 10};
    std::array<double, 4> heights{};
    sure(joined.core.heights(posts_in({post, post + Vec2{0.1, 0.1}}), heights));
    CHECK(error <= threshold + std::ranges::max(heights) - std::ranges::min(heights));
  }
  MESSAGE(beyond, " of ", changed, " changed places are beyond the threshold, by up to ", worst, " m");
  CHECK(beyond < changed / 50);
}

TEST_CASE("the store follows a peer's messages") {
  for (const unsigned seed : chosen_seeds(3)) {
    CAPTURE(seed);
    Dice dice(100 + seed);
    Joined listener(store_of(rolling_hills));
    Core digger = must(create_core());
    must(ctdb::supply_ground(store_of(rolling_hills), digger));
    connect(digger, listener.core);
    connect(listener.core, digger);
    for (int edit = 0; edit < 4; ++edit) {
      edit_at_random(digger, dice);
      must(digger.flush());
      listener.catch_up();
      CHECK(worst_difference(listener.store, digger) <= threshold + rounding);
    }
  }
}

TEST_CASE("the bridge in C follows random edits") {
  for (const unsigned seed : chosen_seeds(2)) {
    const Handle store = store_of(rolling_hills);
    check_random_edits(store, CCore(), seed);
  }
}

TEST_CASE("changes drape over a store whose core has ground of its own") {
  const Handle store = store_of([](double, double) { return 50; });
  Core core = must(create_core());
  const ViewId view = must(ctdb::attach(store, core));
  must(core.detonate({{3, 4}, 20}));
  must(core.detonate({{500, 0}, 20}));  // Outside the store.
  settle(core);
  must(core.pick_up(view));
  CHECK(must(core.height({3, 4})) < -0.3);
  CHECK(elevation(store, {3, 4}) == near(50 + must(core.height({3, 4})), threshold + rounding));
}

TEST_CASE("a reset, or a new attachment, gives the microterrain's memory back") {
  Joined joined(store_of(rolling_hills));
  const dtc_ctdb_statistics before = statistics(joined.store);
  const double undisturbed = elevation(joined.store, {1, 2});
  must(joined.core.detonate({{1, 2}, 20}));
  joined.catch_up();
  CHECK(statistics(joined.store).bytes > before.bytes + 10'000);
  SUBCASE("reset") {
    must(joined.core.reset());
    joined.catch_up();
    must(joined.core.update(2));
    joined.catch_up();
  }
  SUBCASE("attached to another core") {
    must(joined.core.remove_view(joined.view));
    const CCore other;
    dtc_view_id view;
    ok(dtc_ctdb_attach(joined.store.get(), other, nullptr, &view));
  }
  CHECK(statistics(joined.store).microterrain == 0);
  CHECK(statistics(joined.store).bytes == before.bytes);
  CHECK(elevation(joined.store, {1, 2}) == undisturbed);
}

TEST_CASE("a delta past the memory limit is refused whole, and comes again when there is room") {
  const Handle store = store_of(level_ground);
  const CCore core;
  dtc_view_id view;
  ok(dtc_ctdb_attach(store.get(), core, nullptr, &view));
  const std::size_t bytes = statistics(store).bytes;
  ok(dtc_ctdb_set_memory_limit(store.get(), bytes + 2000));
  core.make_crater({2, 2});
  check_status(pick_up(core, view), DTC_LIMIT_EXCEEDED, "memory_limit");
  CHECK(statistics(store).bytes == bytes);
  CHECK(statistics(store).microterrain == 0);
  CHECK(elevation(store, {2, 2}) == 0);

  ok(dtc_ctdb_set_memory_limit(store.get(), bytes + 1'000'000));
  ok(pick_up(core, view));
  CHECK(elevation(store, {2, 2}) < -0.1);
  CHECK(worst_difference(store, core, 6) <= threshold + rounding);
}

TEST_CASE("dug ground shows the soil that is exposed") {
  Settings settings;
  settings.strata = {{"sandy-loam", 0.3}, {"heavy-clay"}};
  Joined joined(store_of(level_ground), settings);
  must(joined.core.order(Trench{{-4, 0}, {4, 0}, 2, 1}));
  joined.catch_up();
  CHECK(ground(joined.store, {0, 0}).soil == must(joined.core.find_soil("heavy-clay")));
  CHECK(ground(joined.store, {0, 0}).material == material::clay);
  CHECK(ground(joined.store, {0, 0}).flags == DTC_CTDB_IS_DISTURBED);
  CHECK(ground(joined.store, {0, -20}).soil == must(joined.core.find_soil("sandy-loam")));
  CHECK(ground(joined.store, {0, -20}).flags == 0);
}

TEST_CASE("the ground moves under a bridge, and its deck stays") {
  Database database;
  database.add(lattice({-20, -20}, 10, 4, 4, level_ground));
  database.add(lattice({-3, -3}, 6, 1, 1, [](double, double) { return 5; }));
  Joined joined(store_of(database.triangles, around({}, 20)));
  must(joined.core.detonate({{0, 0}, 20}));
  joined.catch_up();
  CHECK(elevation(joined.store, {0, 0}) < -0.3);
  CHECK(worst_difference(joined.store, joined.core) <= threshold + rounding);
  double deck = 0;
  ok(dtc_ctdb_elevation_under(joined.store.get(), {0, 0, 6}, &deck));
  CHECK(deck == 5);
}

TEST_CASE("another thread sees each edit whole") {
  const Handle store = store_of(level_ground, 5, 10);
  std::atomic<bool> done = false;
  std::atomic<int> reads = 0;
  std::atomic<int> torn = 0;
  std::thread reader([&] {
    const dtc_vec2 at[] = {{3, -3}, {-3, 3}};
    for (double found[2]; !done; ++reads) {
      if (dtc_ctdb_elevations(store.get(), at, found, 2) != DTC_OK || found[0] != found[1]) ++torn;
    }
  });
  for (int i = 1; i < 300 || reads < 300; ++i) {
    const double z = i % 1000;
    const std::uint64_t ids[] = {0, 1};
    const dtc_ctdb_polygon both[] = {{0, {{-5, -5, z}, {5, -5, z}, {5, 5, z}}},
                                     {1, {{-5, -5, z}, {5, 5, z}, {-5, 5, z}}}};
    if (dtc_ctdb_edit(store.get(), ids, 2, both, 2) != DTC_OK) ++torn;
  }
  done = true;
  reader.join();
  CHECK(torn == 0);
}

}  // namespace dtc::test
