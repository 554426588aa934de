// Weather, clocks and hosts that do not keep still.

#include <set>

#include "services/base/vector_math.hpp"
#include "tests/services/environment/exercise.hpp"

namespace dtc::test {
namespace {

constexpr double hour = 3600;
constexpr double day = 24 * hour;

UniformWeather raining(double rate) {
  return {{.humidity = 100, .rain = rate}};
}

TEST_CASE("smoke follows a wind that turns a little in every frame") {
  constexpr double speed = 4;
  constexpr double turn_time = 60;
  constexpr int frames = 1200;
  Fieldwork field;
  must(field.air.send(breeze(speed)));
  const EffectId burst = must(field.air.start({SmokeSource{.burst_mass = 1}, {0, 0, 10}}));
  const EffectId stream = must(field.air.start({tracer(), {0, 0, 10}}));
  field.run(0);
  for (int i = 0; i < frames; ++i) {
    const double angle = std::numbers::pi / 2 * (i + 0.5) / frames;
    must(field.air.send(UniformWeather{
        {.wind_east = speed * std::cos(angle), .wind_north = speed * std::sin(angle)}, wind_data}));
    field.run(turn_time / frames);
  }
  // The burst has gone round a quarter of a circle, and the stream's centre is the mean of such arcs.
  const double radius = speed * turn_time * 2 / std::numbers::pi;
  const Vec3 puff = centre_of_mass(must(field.air.phenomenon(burst)));
  CHECK(puff.x == within_percent(radius, 2));
  CHECK(puff.y == within_percent(radius, 2));
  const Vec3 plume = centre_of_mass(must(field.air.phenomenon(stream)));
  CHECK(plume.x == near(radius * (1 - 2 / std::numbers::pi), 0.05 * radius));
  CHECK(plume.y == near(radius * 2 / std::numbers::pi, 0.05 * radius));
}

TEST_CASE("a shower between two steps of the ground counts for as long as it lasted") {
  for (const double start : {10.0, 230.0}) {
    CAPTURE(start);
    Fieldwork field;
    must(field.air.set_time(must(read_utc("2000-01-01T00:00Z"))));
    must(field.air.send(raining(0)));
    field.run(start);
    must(field.air.send(raining(180)));
    field.run(120, 12);
    must(field.air.send(raining(0)));
    field.run(500, 50);
    CHECK(field.condition().wetness == near(6.0 / 30, 0.011));
  }
}

TEST_CASE("snow that falls between two steps of the ground is laid, and a skip does not lengthen it") {
  Fieldwork field;
  must(field.air.set_time(must(read_utc("2000-01-01T00:00Z"))));
  must(field.air.send(UniformWeather{{.temperature = -5, .humidity = 95, .snowfall = 30}}));
  field.run(240, 24);
  must(field.air.send(only(Datum::snowfall, 0)));
  must(field.air.pass_time(hour));
  CHECK(field.core.winter().depth * field.core.winter().density == near(2, 0.2));
}

TEST_CASE("a peer does not put the weather that follows a skip into the skipped days") {
  Exercise exercise;
  Environment& air = exercise.join();
  exercise.join();
  exercise.run(2);
  must(air.pass_time(3 * day));
  exercise.run(1);
  must(air.send(only(Datum::temperature, -20)));
  exercise.run(10);
  CHECK(condition_of(exercise.cores[0]).frost_depth == 0);
}

TEST_CASE("a peer weathers the days that a host without a ground model has skipped") {
  Exercise exercise;
  Environment& instructor = exercise.join();
  must(instructor.choose_models("uniform-weather"));
  exercise.join();
  exercise.run(2);
  must(instructor.send(raining(6)));
  must(instructor.pass_time(hour));
  exercise.run(10);
  CHECK(condition_of(exercise.cores[0]).wetness == near(0.2, 0.011));
}

TEST_CASE("a late joiner does not put the present weather into the time before it") {
  for (const bool has_record : {false, true}) {
    CAPTURE(has_record);
    Exercise exercise;
    Environment& air = exercise.join();
    must(air.set_time(1e9, 1000));
    if (has_record) {
      must(air.send(raining(1)));
      must(air.pass_time(hour));
      must(air.send(UniformWeather{}));
      must(air.pass_time(20 * day));
    }
    exercise.run(30);
    must(air.set_time(1e9, 1));
    exercise.run(15);
    must(air.send(only(Datum::temperature, -20)));
    exercise.join();
    exercise.run(10);
    // Five minutes of such a frost reach 1 cm, and the eight hours before them 10.
    CHECK(condition_of(exercise.cores[0]).frost_depth <= 0.01);
  }
}

TEST_CASE("the ground goes on weathering after the clock is set back") {
  Fieldwork field;
  must(field.air.send(raining(6)));
  field.run(3000, 10);
  field.clock = 1000;
  field.run(0);
  field.run(3000, 10);
  CHECK(field.condition().wetness == near(10.0 / 30, 0.021));
}

TEST_CASE("a snapshot that is restored with its clock has the effects that have ended since") {
  Fieldwork field;
  const EffectId flare = must(field.air.start({FlareRound{.burn_time = 60}, {0, 0, 600}}));
  field.run(10);
  const SnapshotId snapshot = must(field.core.take_snapshot());
  const double then = field.clock;
  field.run(100);
  CHECK_FALSE(field.air.phenomenon(flare));
  field.clock = then;
  must(field.core.restore_snapshot(snapshot));
  field.run(0);
  CHECK(must(field.air.phenomenon(flare)).light.at.z == near(550, 0.01));
}

TEST_CASE("short effects among long ones do not take ever more records") {
  std::set<EntryKey> keys;
  Fieldwork field;
  must(field.air.choose_models("uniform-weather"));
  must(field.core.set_command(Save([&](const SaveBatch& batch) {
    for (const Entry& entry : batch.entries) keys.insert(entry.key);
  })));
  for (int i = 0; i < 100; ++i) must(field.air.start({FlareRound{.burn_time = day}}));
  for (int i = 0; i < 10'000; ++i) {
    must(field.air.start({FlareRound{.burn_time = 0.5}}));
    field.run(1);
  }
  must(field.core.save());
  CHECK(keys.size() <= 210);
}

TEST_CASE("an old effect in the record of one that has ended does not make a peer start afresh") {
  Exercise exercise;
  Environment& air = exercise.join();
  Environment& peer = exercise.join();
  must(air.start({FlareRound{.burn_time = 2}}));
  exercise.run(1);
  must(peer.set_weather_cells(column({0, 0}, {1, 1}), 0, mask_of(Datum::temperature), {.temperature = 30}));
  exercise.cores.run(2);
  must(air.update());
  const EffectId old = must(air.start({.source = tracer(), .age = 100}));
  exercise.run(1);
  CHECK(peer.phenomenon(old));
  CHECK(must(peer.weather({1, 1, 0})).temperature == 30);
}

TEST_CASE("a flare over a valley drifts as one does over the plain") {
  Fieldwork field({}, "sandy-loam", [](double /*x*/, double y) { return y > 1000 ? -500 : 0; });
  must(field.air.send(breeze(5)));
  const EffectId plain = must(field.air.start({FlareRound{}, {0, 0, 300}}));
  const EffectId valley = must(field.air.start({FlareRound{}, {0, 2000, 300}}));
  field.run(20, 2);
  CHECK(must(field.air.phenomenon(valley)).light.at.x == must(field.air.phenomenon(plain)).light.at.x);
}

TEST_CASE("a flare lands on terrain that was pending when it was lit") {
  Fieldwork field({.ground_level = 0});
  field.run(0);
  bool is_loaded = false;
  must(field.air.set_command(ReadTerrain([&](std::span<const Vec2>, std::span<double> heights) -> Status {
    if (!is_loaded) return Error{ErrorCode::pending, "not yet"};
    std::ranges::fill(heights, 20);
    return {};
  })));
  const EffectId id = must(field.air.start({FlareRound{}, {0, 0, 100}, false}));
  field.run(1);
  is_loaded = true;
  field.run(40, 40);
  CHECK(must(field.air.phenomenon(id)).light.at.z == near(20.3, 0.01));
}

TEST_CASE("the log may not change the models from within a call") {
  Fieldwork field;
  const HandleEvent failing([](const ModelEvent&) -> Status { return Error{ErrorCode::bad_message, "no"}; });
  for (const char* name : {"one", "two", "three"})
    must(field.air.add_model({.name = name, .handlers = {{ModelEventKind::update, failing}}}));
  Status answer;
  must(field.air.set_command(
      Log([&](Severity, std::string_view) { answer = field.air.choose_models("uniform-weather"); })));
  CHECK_FALSE(field.air.update());
  check_error(answer, ErrorCode::busy, "choose_models");
}

TEST_CASE("without a clock, smoke and the ground go by the core's steps") {
  Core core = core_on("sandy-loam");
  Environment air = must(connect_environment(core));
  must(air.send(UniformWeather{{.humidity = 100, .wind_east = 2, .rain = 36}}));
  const EffectId id = must(air.start({SmokeSource{.burst_mass = 1, .lifetime = 900}, {0, 0, 10}}));
  for (int i = 0; i < 610; ++i) {
    must(core.update(1));
    must(air.update());
  }
  CHECK(centre_of_mass(must(air.phenomenon(id))).x == within_percent(1220, 1));
  CHECK(condition_of(core).wetness == near(6.0 / 30, 0.011));
}

}  // namespace
}  // namespace dtc::test
