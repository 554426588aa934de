#include <dtc/sqlite.h>

#include <map>
#include <vector>

#include "tests/capi/misuse.hpp"
#include "tests/support/checks.hpp"

namespace dtc::test {
namespace {

using Replay = Owned<dtc_sqlite_replay, dtc_sqlite_destroy_replay>;
using BakedGround = Owned<dtc_sqlite_baked_ground, dtc_sqlite_destroy_baked_ground>;

constexpr dtc_box2 yard{{0, 0}, {3, 3}};

struct CStore : Owned<dtc_sqlite_store, dtc_sqlite_destroy_store> {
  explicit CStore(const std::filesystem::path& path) {
    dtc_sqlite_store_settings settings = by(dtc_sqlite_default_store_settings);
    settings.journal = 1;
    ok(dtc_sqlite_open_store(path.c_str(), &settings, &handle));
  }
};

dtc_status read_clock(void* context, double* time) {
  *time = *static_cast<double*>(context);
  return DTC_OK;
}

/// A slope of 1 in 10 on soil 2, which counts the places that it is asked for.
dtc_sqlite_supply slope(std::size_t* asked) {
  dtc_sqlite_supply supply = by(dtc_sqlite_default_supply);
  supply.name = "slope";
  supply.heights_context = supply.profiles_context = asked;
  supply.heights = [](void* context, const dtc_vec2* at, double* heights, size_t count) -> dtc_status {
    *static_cast<std::size_t*>(context) += count;
    for (size_t i = 0; i < count; ++i) heights[i] = at[i].x / 10;
    return DTC_OK;
  };
  supply.profiles = [](void* context, const dtc_vec2*, dtc_soil_profile* profiles,
                       size_t count) -> dtc_status {
    *static_cast<std::size_t*>(context) += count;
    for (size_t i = 0; i < count; ++i) profiles[i].strata[0].soil = 2;
    return DTC_OK;
  };
  return supply;
}

struct Bench {
  Bench() {
    ok(dtc_sqlite_attach(store, core));
    ok(dtc_save(core));
    ok(dtc_sqlite_sync(store));
    ok(dtc_sqlite_open_replay(store, &replay.handle));
    dtc_sqlite_baked baked;
    ok(dtc_sqlite_bake(store, &supply, &yard, 1, nullptr, nullptr, &baked, sizeof baked));
    ok(dtc_sqlite_open_baked_ground(store, &supply, &ground.handle));
  }

  std::vector<Call> calls() {
    dtc_core* const own = core;
    void* const baked = ground.handle;
    return {
        DEFAULTS(dtc_sqlite_default_store_settings),
        DEFAULTS(dtc_sqlite_default_supply),
        CALL(dtc_sqlite_open_store, other.c_str(), Optional{by(dtc_sqlite_default_store_settings)},
             &made_store.handle),
        CALL(dtc_sqlite_attach, store.handle, own),
        CALL(dtc_sqlite_resume, store.handle, own, uint32_t{DTC_LOADING_RESUME}),
        CALL(dtc_sqlite_save, static_cast<void*>(store.handle), dtc_save_batch{sizeof(dtc_save_batch)}),
        CALL(dtc_sqlite_sync, store.handle),
        CALL(dtc_sqlite_get_acknowledged, store.handle, Out{}, Size{sizeof(dtc_sqlite_acknowledged)}),
        CALL(dtc_sqlite_set_note, store.handle, "name", "text"),
        CALL(dtc_sqlite_note, store.handle, "name", AnyCallback{}, nullptr),
        CALL(dtc_sqlite_open_replay, store.handle, &made_replay.handle),
        CALL(dtc_sqlite_get_replay_span, replay.handle, Out{}, Out{}),
        CALL(dtc_sqlite_seek, replay.handle, own, 0.0, nullptr),
        CALL(dtc_sqlite_tiles_to_bake, yard, Count{1}, 0.1, Out{}),
        CALL(dtc_sqlite_bake, store.handle, supply, yard, Count{1}, nullptr, nullptr, Out{},
             Size{sizeof(dtc_sqlite_baked)}),
        CALL(dtc_sqlite_open_baked_ground, store.handle, supply, &made_ground.handle),
        CALL(dtc_sqlite_heights, baked, yard.max, Out{}, Count{1}),
        CALL(dtc_sqlite_profiles, baked, yard.max, &supply.usual, Count{1}),
    };
  }

  TemporaryFolder folder;
  std::string other = folder / "other.db";
  std::size_t asked = 0;
  dtc_sqlite_supply supply = slope(&asked);
  CStore store{folder / "ground.db"};
  CCore core;
  Replay replay;
  BakedGround ground;
  Owned<dtc_sqlite_store, dtc_sqlite_destroy_store> made_store;
  Replay made_replay;
  BakedGround made_ground;
};

TEST_CASE("each function of sqlite.h takes a sound call, and refuses a spoilt argument by name") {
  check_misuse<Bench>(C_HEADER);
}

TEST_CASE("in C, a store keeps the ground and a note, and replays each save") {
  const TemporaryFolder folder;
  std::map<double, std::string> digests;
  {
    const CStore store(folder / "ground.db");
    const CCore core;
    double now = 0;
    ok(dtc_set_clock(core, read_clock, &now));
    ok(dtc_sqlite_attach(store, core));
    for (const double time : {10, 20}) {
      now = time;
      core.make_crater({time, 0});
      ok(dtc_save(core));
      digests[time] = core.digest();
      // The second goes through the store's own command.
      ok(dtc_set_save(core, dtc_sqlite_save, store.handle));
    }
    ok(dtc_sqlite_set_note(store, "unit", "2nd platoon"));
    ok(dtc_sqlite_sync(store));
    dtc_sqlite_acknowledged acknowledged;
    ok(dtc_sqlite_get_acknowledged(store, &acknowledged, sizeof acknowledged));
    CHECK(acknowledged.time == 20);
  }
  const CStore store(folder / "ground.db");
  const CCore resumed;
  ok(dtc_sqlite_resume(store, resumed, DTC_LOADING_RESUME));
  ok(dtc_update(resumed, 0));
  CHECK(resumed.digest() == digests[20]);

  std::string note;
  const dtc_bytes_fn keep = [](void* context, const void* text, size_t size) -> dtc_status {
    static_cast<std::string*>(context)->assign(static_cast<const char*>(text), size);
    return DTC_OK;
  };
  ok(dtc_sqlite_note(store, "unit", keep, &note));
  CHECK(note == "2nd platoon");

  Replay replay;
  ok(dtc_sqlite_open_replay(store, &replay.handle));
  std::pair<double, double> span;
  ok(dtc_sqlite_get_replay_span(replay, &span.first, &span.second));
  CHECK(span == std::pair(10.0, 20.0));
  const CCore viewer;
  for (const double time : {20, 10}) {
    size_t tiles = 0;
    ok(dtc_sqlite_seek(replay, viewer, time, &tiles));
    ok(dtc_update(viewer, 0));
    CHECK(tiles > 0);
    CHECK(viewer.digest() == digests[time]);
  }
}

TEST_CASE("in C, baked ground answers without its supply, which it asks for the rest") {
  const TemporaryFolder folder;
  const CStore store(folder / "ground.db");
  std::size_t asked = 0;
  dtc_sqlite_supply supply = slope(&asked);
  size_t done = 0;
  dtc_sqlite_baked baked;
  ok(dtc_sqlite_bake(
      store, &supply, &yard, 1,
      [](void* context, size_t tiles_done, size_t /*tiles*/) { *static_cast<size_t*>(context) = tiles_done; },
      &done, &baked, sizeof baked));
  size_t tiles = 0;
  ok(dtc_sqlite_tiles_to_bake(&yard, 1, 0.1, &tiles));
  CHECK(tiles == 4);  // Of 1.6 m.
  CHECK(std::pair(baked.tiles, done) == std::pair(tiles, tiles));

  BakedGround ground;
  ok(dtc_sqlite_open_baked_ground(store, &supply, &ground.handle));
  for (const int west : {16, 160}) {
    // A core asks for the posts of a whole tile.
    std::vector<dtc_vec2> posts;
    for (int y = 0; y < 16; ++y) {
      for (int x = west; x < west + 16; ++x) posts.push_back({x * 0.1, y * 0.1});
    }
    std::vector<double> heights(posts.size());
    std::vector<dtc_soil_profile> profiles(posts.size(), supply.usual);
    asked = 0;
    ok(dtc_sqlite_heights(ground, posts.data(), heights.data(), posts.size()));
    ok(dtc_sqlite_profiles(ground, posts.data(), profiles.data(), posts.size()));
    CHECK(heights[0] == near(west / 100.0, 1e-4));
    CHECK(profiles[0].strata[0].soil == 2);
    CHECK(asked == (west == 16 ? 0 : 512));
  }
  supply.name = "another";
  BakedGround foreign;
  check_status(dtc_sqlite_open_baked_ground(store, &supply, &foreign.handle), DTC_BAD_FILE, "bake it again");
}

TEST_CASE("in C, baked ground is in metres if its supply is, whatever the core's unit") {
  const TemporaryFolder folder;
  const CStore store(folder / "ground.db");
  dtc_sqlite_supply supply = by(dtc_sqlite_default_supply);
  dtc_settings in_feet = by(dtc_default_settings);
  in_feet.axes.length_unit = 0.3048;
  Owned<dtc_terrain, dtc_destroy_terrain> level;
  ok(dtc_terrain_from_function([](void*, double, double) { return 3.048; }, nullptr, &level.handle));
  ok(dtc_terrain_in_standard_axes(level));
  supply.heights = dtc_terrain_heights;
  supply.heights_context = level.handle;
  dtc_sqlite_baked baked;
  ok(dtc_sqlite_bake(store, &supply, &yard, 1, nullptr, nullptr, &baked, sizeof baked));
  BakedGround in_metres;
  ok(dtc_sqlite_open_baked_ground(store, &supply, &in_metres.handle));
  const CCore core(in_feet);
  ok(dtc_set_supply_heights(core, dtc_sqlite_heights, in_metres.handle));
  CHECK(core.height({500, 0}) == near(10, 1e-3));
}

}  // namespace
}  // namespace dtc::test
