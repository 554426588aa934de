#include <map>
#include <set>

#include "services/base/vector_math.hpp"
#include "tests/services/environment/exercise.hpp"
#include "tests/support/dice.hpp"

namespace dtc::test {
namespace {

constexpr double hour = 3600;
constexpr double day = 24 * hour;
const Weather downpour{.humidity = 100, .rain = 20};
const Weather hard_frost{.temperature = -20, .humidity = 90};

void live_through(Environment& air, const Weather& weather, double seconds) {
  must(air.send(UniformWeather{weather}));
  must(air.pass_time(seconds));
}

TEST_CASE("rain softens the soil under a wheel, frost hardens it, and a thaw makes mud again") {
  Fieldwork field;
  double y = 0;
  const auto sinkage = [&] {
    y += 5;
    return drive(field.core, Wheel{}, 10'000, {0, y}, {3, y}).sinkage;
  };
  const double dry = sinkage();
  live_through(field.air, downpour, 3 * hour);
  CHECK(field.condition().wetness == 1);
  CHECK(sinkage() > 3 * dry);
  live_through(field.air, hard_frost, 3 * day);
  CHECK(sinkage() < dry / 3);
  live_through(field.air, {.temperature = 10, .humidity = 95}, 2 * day);
  CHECK(field.condition().frost_depth == 0);
  CHECK(sinkage() > 1.5 * dry);
  live_through(field.air, {.temperature = 25, .humidity = 30, .wind_east = 3}, 20 * day);
  CHECK(field.condition().wetness == 0);
  CHECK(sinkage() == within_percent(dry, 1));
}

TEST_CASE("the soil takes up the rain that falls, where it falls, whether time runs or is skipped") {
  const ObservedWeather shower{{.humidity = 100, .rain = 15}, all_weather, {10'000, 0}, 3000};
  Fieldwork skipped;
  Fieldwork lived;
  Fieldwork hurried;
  for (Fieldwork* field : {&skipped, &lived, &hurried}) {
    must(field->air.set_time(must(read_utc("2000-01-01T00:00Z")), field == &hurried ? 60 : 1));
    must(field->air.send(shower));
  }
  must(skipped.air.pass_time(hour));
  lived.run(hour, 360);
  hurried.run(60, 600);
  for (const Fieldwork* field : {&skipped, &lived, &hurried}) {
    CHECK(field->condition({10'000, 0}).wetness == near(0.5, 0.011));
    CHECK(field->condition().wetness == 0);
  }
}

TEST_CASE("frost goes down with the root of the degree-days, and less under snow") {
  const auto frost = [](double snow, double days) {
    Fieldwork field;
    must(field.air.set_time(must(read_utc("2001-01-01T00:00Z"))));
    must(field.core.set_snow("depth = " + std::to_string(snow)));
    live_through(field.air, {.temperature = -10}, days * day);
    return field.condition().frost_depth;
  };
  // Stefan's depth for 1.6 W/(m K) and 15 % of water is an upper bound, which the air's resistance keeps off.
  const double stefan = std::sqrt(2 * 1.6 * 10 * 30 * day / (0.15 * 334e6));
  CHECK(frost(0, 30) == near(0.93 * stefan, 0.06 * stefan));
  CHECK(frost(0, 30) / frost(0, 7.5) == near(2, 0.2));
  CHECK(frost(0.4, 30) < frost(0, 30) / 2);
}

TEST_CASE("snowfall lays snow, frost grows ice, and warmth melts both into the soil") {
  Fieldwork field;
  must(field.air.set_time(must(read_utc("2001-01-10T00:00Z"))));
  live_through(field.air, {.temperature = -6, .humidity = 90, .snowfall = 2, .low_cover = 1}, 10 * hour);
  const Winter fallen = field.core.winter();
  CHECK(fallen.depth * fallen.density == near(20, 1));
  live_through(field.air, hard_frost, 5 * day);
  // CRREL gives 1.7 to 2.7 cm for each root of a degree-day.
  CHECK(field.core.winter().ice == near(0.22, 0.06));
  CHECK(field.condition().wetness == 0);
  live_through(field.air, {.temperature = 12, .humidity = 90, .wind_east = 3, .low_cover = 1}, day);
  CHECK(field.core.winter().depth == 0);
  CHECK(field.condition().wetness > 0.4);
  must(field.air.pass_time(10 * day));
  CHECK(field.core.winter().ice == 0);
}

TEST_CASE("without weather the ground stays as the host made it, and its command has the last word") {
  Fieldwork field;
  must(field.core.set_snow("depth = 0.3"));
  const std::string digest = must(field.core.digest());
  field.run(day, 24);
  CHECK(must(field.core.digest()) == digest);
  must(field.air.send(only(Datum::wind_east, 3)));
  must(field.air.pass_time(day));
  CHECK(field.core.winter().depth == 0.3);

  must(field.core.set_snow(""));
  must(field.core.set_command(SupplyConditions([](std::span<const Vec2> at, std::span<Condition> conditions) {
    for (std::size_t i = 0; i < at.size(); ++i) conditions[i].wetness *= at[i].x > 0 ? 0.5 : 1;
  })));
  live_through(field.air, downpour, 3 * hour);
  CHECK(field.condition({-1, 0}).wetness == 1);
  CHECK(field.condition({1, 0}).wetness == 0.5);
}

TEST_CASE("a snapshot takes the weather, the smoke and the ground back, and a reset clears them") {
  Fieldwork field;
  live_through(field.air, {.humidity = 100, .rain = 6}, hour);
  const EffectId early = must(field.air.start({tracer()}));
  const double time = field.air.time();
  const SnapshotId snapshot = must(field.core.take_snapshot());
  must(field.air.send(ObservedWeather{{.temperature = 30}}));
  live_through(field.air, downpour, hour);
  must(field.air.send(ObservedWeather{{.temperature = 31}, all_weather, {1, 1}}));
  const EffectId late = must(field.air.start({tracer()}));
  field.run(1);
  must(field.core.restore_snapshot(snapshot));
  field.run(1);
  CHECK(field.weather({}) == Weather{.humidity = 100, .rain = 6});
  CHECK(field.air.time() == time);
  CHECK(field.condition().wetness == 0.2);
  CHECK(field.air.phenomenon(early));
  CHECK_FALSE(field.air.phenomenon(late));
  must(field.air.pass_time(hour));
  CHECK(field.condition().wetness == near(0.4, 0.021));

  field.clock += 1;
  must(field.core.reset());
  field.run(1);
  CHECK(field.weather({}) == Weather{});
  CHECK(field.condition().wetness == 0);
  CHECK(field.air.statistics().phenomena == 0);
  live_through(field.air, {.humidity = 100, .rain = 6}, hour);
  CHECK(field.condition().wetness == 0.2);
}

TEST_CASE("a saved exercise resumes with its weather and its mud") {
  std::map<EntryKey, std::vector<std::byte>> shelf;
  Fieldwork before;
  must(before.core.set_command(Save([&](const SaveBatch& batch) {
    for (const Entry& entry : batch.entries) shelf[entry.key].assign(entry.data.begin(), entry.data.end());
  })));
  live_through(before.air, downpour, 3 * hour);
  must(before.air.send(only(Datum::rain, 0)));
  must(before.core.save());

  Fieldwork after;
  after.clock += 100 * day;
  for (const auto& [key, data] : shelf) must(after.core.load(data, Loading::resume));
  CHECK(after.condition().wetness == 1);
  after.run(20, 20);
  CHECK(after.weather({}).humidity == 100);
  CHECK(after.condition().wetness == 1);
}

TEST_CASE("a long run of effects takes no more records than were in use at once") {
  std::set<EntryKey> keys;
  Fieldwork field;
  must(field.core.set_command(Save([&](const SaveBatch& batch) {
    for (const Entry& entry : batch.entries) keys.insert(entry.key);
  })));
  std::set<EffectId> ids;
  for (int i = 0; i < 300; ++i) {
    ids.insert(must(field.air.start({FlareRound{.burn_time = 9.5}})));
    field.run(1);
  }
  must(field.core.save());
  CHECK(ids.size() == 300);
  CHECK(field.air.effects().size() == 9);
  CHECK(keys.size() <= 12);
}

TEST_CASE(
    "replicas agree on weather, time, clouds, smoke and ground, over a bad link and after a late join") {
  for (const unsigned seed : chosen_seeds(3)) {
    CAPTURE(seed);
    Dice dice(seed);
    Exercise exercise({.loss = 0.3, .latency = 0.05, .jitter = 0.2, .seed = seed});
    exercise.join();
    exercise.join();
    must(exercise.airs[0].set_time(1e9, 100));
    for (int round = 0; round < 24; ++round) {
      Environment& air = exercise.airs[round % 2];
      const Weather weather{.temperature = dice(1, 30),
                            .wind_east = dice(0, 9),
                            .rain = dice(0, 20),
                            .low_cover = dice(0.3, 1)};
      const DataMask data = dice.one_in(2) ? all_weather : mask_of(Datum::rain, Datum::temperature);
      if (round % 6 == 0) must(air.send(UniformWeather{weather, data}));
      must(air.send(ObservedWeather{weather, data, {dice.one_of({0, 5000}), 0}}));
      must(air.send(GriddedWeather{.step = {dice.one_of({3000, 9000}), 5000, 1},
                                   .columns = 2,
                                   .values = {static_cast<float>(round), 9}}));
      if (round % 2 == 1) exercise.run(0.25);
    }
    exercise.run(15);
    must(exercise.airs[1].start({.source = must(standard_smoke_source("hc-pot")), .age = 20}));
    must(exercise.airs[0].start({must(standard_flare_round("155mm")), {0, 0, 600}}));
    must(exercise.cores[0].detonate({.at = {5, 5}, .tnt = 5}));
    exercise.run(1);
    exercise.join();
    must(exercise.airs[0].set_time(1e9, 1));
    exercise.run(25);

    const auto state = [&](std::size_t i) {
      const Environment& air = exercise.airs[i];
      std::vector<double> all{air.time(), air.sky().illuminance, static_cast<double>(air.effects().size())};
      for (double x = -20'000; x < 20'000; x += 2000) {
        for (std::size_t datum = 0; datum < weather_data_count; ++datum)
          all.push_back(value_of(must(air.weather({x, 1, 0})), static_cast<Datum>(datum)));
        all.push_back(condition_of(exercise.cores[i], {x, 1}).wetness);
        all.push_back(must(air.transmittance(Band::visible, {{x, 0, 600}, {x, 0, 750}})).cloud);
      }
      return all;
    };
    const auto smoke = [&](std::size_t i) {
      return -std::log(
          must(exercise.airs[i].transmittance(Band::visible, {{20, -99, 1}, {20, 99, 1}})).smoke);
    };
    CHECK(condition_of(exercise.cores[0]).wetness > 0);
    CHECK(exercise.airs[0].effects().size() == 4);
    CHECK(smoke(0) > 0.005);
    for (const std::size_t i : {1U, 2U}) {
      CHECK(state(i) == state(0));
      CHECK(smoke(i) == within_percent(smoke(0), 2));
    }
  }
}

TEST_CASE(
    "the ground weathers once for all, also when its keeper leaves, and on a core without an environment") {
  Exercise exercise;
  for (int i = 0; i < 3; ++i) exercise.join();
  const Core& bare = exercise.cores.join().core;
  must(exercise.airs[0].set_time(must(read_utc("2001-01-10T00:00Z")), 120));
  must(exercise.airs[0].send(UniformWeather{{.temperature = -5, .humidity = 95, .snowfall = 5}}));
  exercise.run(30);
  exercise.cores.kill(exercise.cores.federates()[0]);
  exercise.run(31);
  CHECK(bare.winter().depth * bare.winter().density == near(10, 0.7));
  CHECK(exercise.cores[1].winter() == bare.winter());
}

TEST_CASE("a client may make smoke and dust, but not weather") {
  Exercise exercise;
  Environment& authority = exercise.join({.network = {.role = NetworkRole::authority}});
  Environment& client = exercise.join({.network = {.role = NetworkRole::client}});
  exercise.run(2);
  check_error(client.send(only(Datum::rain, 1)), ErrorCode::invalid_argument, "a client may not");
  check_error(client.pass_time(1), ErrorCode::invalid_argument, "a client may not");
  const EffectId shared = must(client.start({tracer()}));
  const EffectId own = must(client.start({.source = tracer(), .shared = false}));
  const EntityReport truck{.id = 3, .at = {0, 500}, .velocity = {10, 0}};
  must(client.report({&truck, 1}));
  exercise.run(2);
  CHECK(authority.phenomenon(shared));
  CHECK_FALSE(authority.phenomenon(own));
  CHECK(client.phenomenon(own));
  CHECK(must(authority.transmittance(Band::visible, {{10, 450, 1}, {10, 550, 1}})).dust < 0.99);
  live_through(authority, downpour, 3 * hour);
  must(authority.stop(shared));
  exercise.run(2);
  CHECK(condition_of(exercise.cores[1]).wetness == 1);
  CHECK(std::ranges::count(client.effects(), infinity, &Effect::stop) == 1);
}

}  // namespace
}  // namespace dtc::test
