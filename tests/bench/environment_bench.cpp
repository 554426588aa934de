#include <benchmark/benchmark.h>

#include <dtc/core_environment.hpp>

#include "services/base/vector_math.hpp"
#include "tests/bench/thread_time.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

/// 100 smoke generators, 200 vehicles and 20 flares on 2 by 2 km of hills, under broken cloud, with the time
/// of day running. The plumes and the trails have their full lengths.
class Battle {
 public:
  Battle() {
    SmokeSource smoke = sure(standard_smoke_source("fog-oil"));
    smoke.burn_mass *= 24;
    smoke.burn_time *= 24;
    sure(air.set_time(1e9));
    set_wind(3, 250);
    for (int i = 0; i < 100; ++i)
      sure(air.start({.source = smoke, .at = place(0), .age = 600 + dice_(0, 600)}));
    for (int i = 0; i < 20; ++i) sure(air.start({FlareRound{"lasting", 1e6, 86'400, 0.001}, place(600)}));
    for (std::uint64_t i = 0; i < 200; ++i) {
      const double angle = dice_(0, 7);
      vehicles_.push_back({i, plan(place(0)), Vec2{std::cos(angle), std::sin(angle)} * 8, 30'000});
    }
    for (int i = 0; i < 400; ++i) frame(0.1);
  }

  void set_wind(double speed, double from) {
    UniformWeather message{{.low_cover = 0.4}};
    dtc::set_wind(message.weather, speed, from);
    sure(air.send(message));
  }

  /// The vehicles drive in circles of 200 m.
  void frame(double step) {
    clock_ += step;
    for (EntityReport& vehicle : vehicles_) {
      vehicle.at = vehicle.at + vehicle.velocity * step;
      const double turn = 0.04 * step;
      vehicle.velocity = vehicle.velocity * std::cos(turn) + left_of(vehicle.velocity) * std::sin(turn);
    }
    sure(air.report(vehicles_));
    sure(air.update());
  }

  Vec3 place(double height) { return {dice_(-1000, 1000), dice_(-1000, 1000), height}; }

 private:
  Core make_core() {
    Core core = core_on("sandy-loam");
    sure(core.set_command(Clock([this](double& now) { now = clock_; })));
    sure(core.set_command(SupplyHeights([](std::span<const Vec2> at, std::span<double> heights) {
      std::ranges::transform(at, heights.begin(),
                             [](Vec2 p) { return 9 * std::sin(p.x / 170) * std::cos(p.y / 190); });
    })));
    return core;
  }

  double clock_ = 5000;
  Dice dice_{1};
  std::vector<EntityReport> vehicles_;
  Core core_ = make_core();

 public:
  Environment air = sure(connect_environment(core_));
};

/// A frame at 60 Hz, with the vehicles' reports. With an argument, the wind turns once in so many frames.
void environment_update(benchmark::State& state) {
  Battle battle;
  std::vector<double> times;
  while (state.KeepRunning()) {
    const double start = thread_seconds();
    const auto frame = std::ssize(times);
    if (state.range(0) > 0 && frame % state.range(0) == 0)
      battle.set_wind(3, static_cast<double>(250 + frame % 17));
    battle.frame(1.0 / 60);
    times.push_back(thread_seconds() - start);
  }
  std::ranges::sort(times);
  state.counters["p99_ms"] = 1e3 * times[times.size() * 99 / 100];
  state.counters["phenomena"] = static_cast<double>(battle.air.statistics().phenomena);
  state.counters["puffs"] = static_cast<double>(battle.air.statistics().puffs);
}

/// A frame in which the clock runs, and neither the weather nor the time of day changes.
void environment_unchanged(benchmark::State& state) {
  Core core = core_on("sandy-loam");
  double clock = 0;
  sure(core.set_command(Clock([&](double& now) { now = clock; })));
  Environment air = sure(connect_environment(core));
  sure(air.send(UniformWeather{{.wind_east = 3, .low_cover = 0.5}}));
  sure(air.update());
  const std::uint64_t before = air.statistics().reruns;
  while (state.KeepRunning()) {
    clock += 1.0 / 60;
    sure(air.update());
  }
  state.counters["reruns"] = static_cast<double>(air.statistics().reruns - before);
}

/// One query at a time, between random places 2 m above the ground, or from there to so many metres.
void environment_transmittance(benchmark::State& state) {
  Battle battle;
  std::vector<AirPath> paths(1000);
  for (AirPath& path : paths)
    path = {battle.place(2), battle.place(static_cast<double>(state.range(0))), true};
  std::size_t count = 0;
  double obscured = 0;
  while (state.KeepRunning()) {
    const Transmission through = sure(battle.air.transmittance(Band::mid_ir, paths[count++ % paths.size()]));
    obscured += through.smoke * through.dust < 0.99 ? 1 : 0;
  }
  state.counters["obscured"] = obscured / static_cast<double>(count);
}

/// An IG's frame of all of it, from the middle of one side; sorted if there is an argument.
void environment_draw(benchmark::State& state) {
  Battle battle;
  const AgentId agent = sure(battle.air.add_agent({.sort = state.range(0) != 0}));
  std::size_t sprites = 0;
  sure(battle.air.set_command(agent, ReadCamera([](CameraView& camera) {
                                camera = {
                                    .eye = {0, -1000, 20}, .horizontal_field = 60, .vertical_field = 40};
                              })));
  sure(battle.air.set_command(agent, DrawEnvironment([&](const EnvironmentFrame& frame) {
                                sprites = 0;
                                for (const Visual& visual : frame.visuals) sprites += visual.sprites.size();
                              })));
  while (state.KeepRunning()) {
    state.PauseTiming();
    battle.frame(1.0 / 60);
    state.ResumeTiming();
    sure(battle.air.draw(agent));
  }
  state.counters["sprites"] = static_cast<double>(sprites);
}

BENCHMARK(environment_update)->Arg(0)->Arg(600)->Iterations(3000)->Unit(benchmark::kMillisecond);
BENCHMARK(environment_unchanged)->Unit(benchmark::kMicrosecond);
BENCHMARK(environment_transmittance)->Arg(2)->Arg(3000)->Unit(benchmark::kMicrosecond);
BENCHMARK(environment_draw)->Arg(0)->Arg(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace dtc::test
