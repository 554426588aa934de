#include <benchmark/benchmark.h>
#include <malloc.h>

#include <map>

#include <dtc/ctdb/store.hpp>

#include "services/base/vector_math.hpp"
#include "tests/bench/thread_time.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

double hills(double x, double y) {
  return 400 + 30 * std::sin(x / 410) * std::cos(y / 530) + 3 * std::sin(x / 37 + y / 51);
}

double heap_in_use() {
  const auto info = mallinfo2();
  return static_cast<double>(info.uordblks + info.hblkhd);
}

void ok(dtc_status status) {
  sure(ctdb::status_of(status));
}

dtc_ctdb_statistics statistics(const ctdb::Handle& store) {
  dtc_ctdb_statistics held;
  ok(dtc_ctdb_get_statistics(store.get(), &held, sizeof held));
  return held;
}

/// For each unit of size: 100 km2 of posts 10 m apart, 100 craters of 100 kg and 4,000 buildings.
struct World {
  explicit World(int size) : reach(5000 * std::sqrt(size)) {
    double start = thread_seconds();
    store = sure(ctdb::build({around({}, reach), Vec2{10, 10}, heights_from(hills)}));
    build_seconds = thread_seconds() - start;
    post_bytes = statistics(store).bytes;

    Core core = sure(create_core());
    sure(ctdb::supply_ground(store, core));
    const ViewId view = sure(ctdb::attach(store, core));
    sure(core.set_command(view, ApplyDelta([&](const Delta& delta) {
                            start = thread_seconds();
                            Status status = ctdb::detail::apply(store, delta);
                            edit_seconds += thread_seconds() - start;
                            return status;
                          })));
    Dice dice(1);
    for (int i = 0; i < 100 * size; ++i) {
      craters.push_back(anywhere(dice));
      sure(core.detonate({craters.back(), 100}));
      settle(core);
      sure(core.update(3));
      sure(core.pick_up(view));
    }
    microterrain_bytes = statistics(store).bytes - post_bytes;

    dtc_ctdb_feature house;
    ok(dtc_ctdb_default_feature(DTC_CTDB_BUILDING, &house, sizeof house));
    for (int i = 0; i < 4000 * size; ++i) {
      const auto [x, y] = anywhere(dice);
      const dtc_vec2 corners[] = {{x, y}, {x + 12, y}, {x + 12, y + 9}, {x, y + 9}};
      ++house.id;
      house.points = corners;
      house.point_count = 4;
      ok(dtc_ctdb_put_feature(store.get(), &house));
    }
  }

  Vec2 anywhere(Dice& dice) const { return Vec2{dice(-1, 1), dice(-1, 1)} * (reach - 50); }

  /// More of them than the caches hold, in no order.
  std::vector<dtc_vec2> places(bool in_craters) const {
    Dice dice(2);
    std::vector<dtc_vec2> all(1 << 20);
    for (dtc_vec2& place : all) {
      const Vec2 crater = craters[static_cast<std::size_t>(dice(0, static_cast<double>(craters.size())))];
      place = std::bit_cast<dtc_vec2>(in_craters ? crater + Vec2{dice(-3, 3), dice(-3, 3)} : anywhere(dice));
    }
    return all;
  }

  double reach;
  ctdb::Handle store;
  std::vector<Vec2> craters;
  double build_seconds = 0, edit_seconds = 0, heap_bytes = 0;
  std::uint64_t post_bytes = 0, microterrain_bytes = 0;
};

const World& world_of(const benchmark::State& state) {
  static std::map<std::int64_t, World> worlds;
  const double before = heap_in_use();
  const auto [entry, is_new] = worlds.try_emplace(state.range(0), static_cast<int>(state.range(0)));
  if (is_new) entry->second.heap_bytes = heap_in_use() - before;
  return entry->second;
}

/// One call for each place.
void ask(benchmark::State& state, bool in_craters, const auto& query) {
  const World& world = world_of(state);
  const std::vector<dtc_vec2> places = world.places(in_craters);
  for (std::size_t i = 0; state.KeepRunning(); ++i) {
    if (const dtc_status status = query(world.store.get(), places[i % places.size()])) ok(status);
  }
  state.SetItemsProcessed(state.iterations());
}

void ctdb_elevation(benchmark::State& state, bool in_craters) {
  double elevation = 0;
  ask(state, in_craters, [&](auto store, dtc_vec2 at) { return dtc_ctdb_elevation(store, at, &elevation); });
}
BENCHMARK_CAPTURE(ctdb_elevation, anywhere, false)->Arg(1)->Arg(10);
BENCHMARK_CAPTURE(ctdb_elevation, in_craters, true)->Arg(1)->Arg(10);

/// Per place, in batches of 1,024.
void ctdb_elevations(benchmark::State& state, bool in_craters) {
  const World& world = world_of(state);
  const std::vector<dtc_vec2> places = world.places(in_craters);
  std::array<double, 1024> found{};
  for (std::size_t i = 0; state.KeepRunningBatch(found.size()); i += found.size())
    ok(dtc_ctdb_elevations(world.store.get(), &places[i % places.size()], found.data(), found.size()));
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK_CAPTURE(ctdb_elevations, anywhere, false)->Arg(1)->Arg(10);
BENCHMARK_CAPTURE(ctdb_elevations, in_craters, true)->Arg(1)->Arg(10);

void ctdb_soil(benchmark::State& state) {
  dtc_ctdb_ground ground;
  ask(state, false,
      [&](auto store, dtc_vec2 at) { return dtc_ctdb_soil(store, at, &ground, sizeof ground); });
}
BENCHMARK(ctdb_soil)->Arg(1)->Arg(10);

void ctdb_placement(benchmark::State& state) {
  dtc_ctdb_vehicle vehicle;
  dtc_ctdb_placement placement;
  ok(dtc_ctdb_default_vehicle(&vehicle, sizeof vehicle));
  ask(state, false, [&](auto store, dtc_vec2 at) {
    vehicle.at = at;
    vehicle.yaw = at.x;
    return dtc_ctdb_place_vehicle(store, &vehicle, &placement, sizeof placement);
  });
}
BENCHMARK(ctdb_placement)->Arg(1)->Arg(10);

/// 2 km toward the middle, from 30 m above the ground to 2 m above it.
void ctdb_sight(benchmark::State& state) {
  double clear = 0;
  ask(state, false, [&](auto store, dtc_vec2 at) {
    const double left = 1 - 2000 / std::hypot(at.x, at.y);
    const dtc_vec2 to{at.x * left, at.y * left};
    dtc_ctdb_sight sight{};
    const dtc_status status =
        dtc_ctdb_intervisibility(store, {at.x, at.y, hills(at.x, at.y) + 30},
                                 {to.x, to.y, hills(to.x, to.y) + 2}, &sight, sizeof sight);
    clear += sight.visibility;
    return status;
  });
  state.counters["clear"] = clear / static_cast<double>(state.iterations());
}
BENCHMARK(ctdb_sight)->Arg(1)->Arg(10);

/// Only the counters matter.
void ctdb_sizes(benchmark::State& state) {
  const World& world = world_of(state);
  dtc_ctdb_statistics held{};
  while (state.KeepRunning()) held = statistics(world.store);
  const auto per = [](auto total, auto count) {
    return static_cast<double>(total) / static_cast<double>(count);
  };
  state.counters = {{"bytes", per(held.bytes, 1)},
                    {"heap_bytes", world.heap_bytes},
                    {"bytes_per_post", per(world.post_bytes, held.posts)},
                    {"polygons", per(held.microterrain, 1)},
                    {"bytes_per_polygon", per(world.microterrain_bytes, held.microterrain)},
                    {"build_s", world.build_seconds},
                    {"edit_s_per_crater", per(world.edit_seconds, world.craters.size())}};
}
BENCHMARK(ctdb_sizes)->Arg(1)->Arg(10)->Iterations(1);

}  // namespace
}  // namespace dtc::test
