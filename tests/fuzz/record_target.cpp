// The records of snow, weather, smoke and the sea, as a peer or a store may hold them.

#include <cmath>

#include <dtc/core_environment.hpp>
#include <dtc/dtc.hpp>
#include <dtc/sea.hpp>

#include "dtc/local/local_backend.hpp"
#include "services/base/noticeboard.hpp"
#include "services/distribution/distribution.hpp"
#include "tests/fuzz/target.hpp"

namespace dtc::test {
namespace {

/// A record is a byte for its kind, one for its id, and its value.
constexpr std::array kinds{EntryKey::Kind::snow, EntryKey::Kind::weather, EntryKey::Kind::effect};

template <class T>
T made(Result<T> result) {
  expect(result.status());
  return *std::move(result);
}

struct World {
  World() {
    const Log count([this](Severity /*severity*/, std::string_view /*text*/) { ++complaints; });
    expect(core.set_command(Clock([this](double& now) { now = clock; })));
    expect(core.set_command(heights_from([](double x, double /*y*/) { return x / 4; })));
    for (const Status& status : {core.set_command(count), air.set_command(count), sea.set_command(count)})
      expect(status);
  }
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  void pass(double step) {
    clock += step;
    for (const Status& status : {core.update(step), air.update(), sea.update()}) accepted(status);
  }

  double clock = 1000;
  std::size_t complaints = 0;
  Core core = made(create_core({.network = {.writer = 1}}));
  OpenBackend& backend = dynamic_cast<OpenBackend&>(*backend_of(core).lock());
  Environment air = made(connect_environment(core, {.grid = {.columns = 2, .rows = 2}, .ground_level = 0}));
  Sea sea = made(connect_sea(core, &air));
};

/// All the records that the deed makes, as one input.
std::string seed_of(void (*deed)(World&)) {
  World world;
  deed(world);
  world.pass(0.1);
  std::string input;
  for (const SharedRecord& record : world.backend.distribution().records().all()) {
    input += static_cast<char>(std::ranges::find(kinds, record->key.kind) - kinds.begin());
    input += static_cast<char>(record->key.id);
    input.append(reinterpret_cast<const char*>(record->value.data()), record->value.size());
    input += message_separator;
  }
  return input;
}

void raise_waves(World& world) {
  expect(world.sea.set_state({.wind = Vec2{8, 0},
                              .swells = {{.height = 1}},
                              .trains = 8,
                              .coast = {.area = {{-64, -64}, {64, 64}}}}));
}

std::vector<std::string> seeds() {
  return {
      seed_of([](World& world) {
        expect(world.core.set_snow("depth = 0.3\nice = 0.2\n[[region]]\nbox = [[0, 0], [9, 9]]\ndepth = 1"));
        expect(world.core.weather_snow(std::array{SnowWeather{.snowfall = 2}}));
      }),
      seed_of([](World& world) {
        expect(world.air.set_time(1e9));
        expect(world.air.send(UniformWeather{{.wind_east = 3, .rain = 0.5}}));
        expect(world.air.send(ObservedWeather{{.temperature = -3}}));
        expect(world.air.send(GriddedWeather{.columns = 2, .values = {1, 2}}));
        expect(world.air.pass_time(3600));
      }),
      seed_of([](World& world) {
        made(world.air.start({made(standard_smoke_source("wp-81mm"))}));
        made(world.air.start({made(standard_flare_round("81mm")), {0, 0, 100}}));
        expect(world.air.report(std::array{EntityReport{.id = 1, .velocity = {5, 0}}}));
      }),
      seed_of(raise_waves),
      seed_of([](World& world) {
        raise_waves(world);
        expect(world.sea.report(std::array{VesselReport{.id = 1, .at = {-30, 0}, .velocity = {0, 5}}}));
        expect(world.sea.splash({{-20, 0}}));
      }),
  };
}

void check_queries(const World& world) {
  const Vec2 at{-20, 1};
  const Transmission through = made(world.air.transmittance(Band::visible, {{-50, 0, 1}, {50, 0, 900}}));
  expect(through.transmittance >= 0 && through.transmittance <= 1, "the transmittance is out of range");
  Condition soil;
  expect(world.core.conditions({&at, 1}, {&soil, 1}));
  expect(soil.wetness >= 0 && soil.wetness <= 1, "the wetness is out of range");
  expect(std::isfinite(made(world.core.snow(at)).depth), "the snow has no depth");
  double water = 0;
  expect(world.sea.heights({&at, 1}, {&water, 1}));
  expect(std::isfinite(water) == world.sea.summary().exists, "the sea has no height");
}

/// Counts the records, less those that drew a warning.
std::size_t feed(std::string_view input) {
  World world;
  std::size_t posted = 0;
  for (const std::string_view record : messages_in(input, 16)) {
    if (record.size() < 2) continue;
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(record[i]); };
    const std::span<const std::byte> value = std::as_bytes(std::span(record.substr(2)));
    const auto kind = static_cast<PostingKind>(kinds.at(byte(0) % kinds.size()));
    posted += accepted(world.backend.board().post(kind, byte(1), {value.begin(), value.end()})) ? 1 : 0;
  }
  for (const double step : {0.5, 400.0}) {
    world.pass(step);
    check_queries(world);
  }
  return posted - std::min(posted, world.complaints);
}

}  // namespace

FuzzTarget fuzz_target() {
  return {.seeds = seeds(), .feed = feed, .rounds = 300, .separator = message_separator};
}

}  // namespace dtc::test
