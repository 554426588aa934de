#include <deque>

#include "dtc/facade/backend.hpp"
#include "services/base/noticeboard.hpp"
#include "services/base/vector_math.hpp"
#include "tests/dtc/seaside.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/federation.hpp"

namespace dtc::test {
namespace {

std::vector<Vec2> places_round(Vec2 centre, double reach) {
  Dice dice(5);
  std::vector<Vec2> all(100);
  for (Vec2& each : all) each = centre + Vec2{dice(-reach, reach), dice(-reach, reach)};
  return all;
}

double greatest_difference(const std::vector<double>& one, const std::vector<double>& other) {
  double most = 0;
  for (std::size_t i = 0; i < one.size(); ++i) {
    REQUIRE(std::isfinite(one[i] - other[i]));
    most = std::max(most, std::abs(one[i] - other[i]));
  }
  return most;
}

TEST_CASE("the waves follow the environment's wind without a jump") {
  Seaside side;
  must(side.air.send(breeze(5)));
  must(side.sea.set_state({.response_time = 20, .coast = {.spacing = 0}}));
  CHECK(side.sea.summary().significant_height == within_percent(0.615, 1));
  const std::vector<Vec2> places = places_round({}, 500);
  std::vector<double> last = heights_of(side.sea, places);
  double fastest = 0;
  for (int frame = 0; frame < 8000; ++frame) {
    if (frame == 10) must(side.air.send(breeze(12)));
    if (frame == 1500) must(side.air.send(UniformWeather{{.wind_north = 10}}));
    side.pass(0.01);
    const std::vector<double> now = heights_of(side.sea, places);
    fastest = std::max(fastest, greatest_difference(now, std::exchange(last, now)) / 0.01);
  }
  // The water of a 3.5 m sea rises by about 0.8 m/s; a jump of 6 cm would show.
  CHECK(fastest < 6);
  CHECK(side.sea.summary().significant_height == within_percent(2.46, 1));
  CHECK(side.sea.summary().from == near(180, 8));
  CHECK(side.sea.trains().size() == 64);
}

TEST_CASE("states that follow each other fast still fade, and the level with them") {
  Seaside side;
  must(side.sea.set_state(open_sea(0)));
  double last = 0;
  for (int frame = 0; frame < 2000; ++frame) {
    SeaState state = open_sea(0);
    state.level = 1 + frame / 100.0;
    if (frame % 100 == 0 && frame < 1000) must(side.sea.set_state(state, 4));
    side.pass(0.01);
    const double level = side.water({}).position.z;
    REQUIRE(level == near(std::exchange(last, level), 0.1));
  }
  CHECK(last == 10);
}

/// Seas on the cores of a federation, over a bed that slopes up to the north.
struct Fleet {
  explicit Fleet(const SimulatedLinkSettings& link = {}) : cores(link) {}
  Sea& join(const Settings& settings = {}) {
    auto& federate = cores.join(settings);
    federate.skew = skew;
    sure(federate.core.set_command(SupplyHeights([](std::span<const Vec2> at, std::span<double> heights) {
      std::ranges::transform(at, heights.begin(), [](Vec2 p) { return std::max(0.05 * p.y - 2, -40.0); });
    })));
    airs.push_back(sure(connect_environment(federate.core, {.grid = {.columns = 1, .rows = 1}})));
    return seas.emplace_back(sure(connect_sea(federate.core, &airs.back())));
  }
  void run(double seconds) {
    for (auto left = std::lround(seconds / 0.25); left > 0; --left) {
      cores.run(0.25);
      for (std::size_t i = 0; i < seas.size(); ++i) {
        if (cores.federates()[i].gone) continue;
        sure(airs[i].update());
        sure(seas[i].update());
      }
    }
  }
  void skip(double seconds) {
    skew += seconds;
    for (auto& federate : cores.federates()) federate.skew = skew;
  }

  Federation cores;
  double skew = 0;
  std::deque<Environment> airs;
  std::deque<Sea> seas;
};

TEST_CASE("a replica that joins late agrees after a day, 1,000 km out and in the surf") {
  Fleet fleet({.loss = 0.2, .latency = 0.05, .jitter = 0.1});
  fleet.join();
  fleet.join();
  must(fleet.airs[0].send(UniformWeather{{.wind_north = 8}}));
  must(fleet.seas[0].set_state({.swells = {{}}, .coast = {{{-400, -800}, {400, 100}}, 10}}));
  for (int hour = 0; hour < 24; ++hour) {
    if (hour % 4 == 3)
      must(fleet.airs[hour / 4 % 2].send(UniformWeather{{.wind_east = 3, .wind_north = 5 + hour / 2.0}}));
    if (hour == 23) must(fleet.cores[0].detonate({.at = {0, 30}, .tnt = 20}));
    if (hour < 23) fleet.skip(3600);
    fleet.run(2);
  }
  fleet.skip(20);
  fleet.join();
  double worst = 0;
  // In the middle of a change of wind, and after it.
  for (const double wait : {0.0, 3600.0}) {
    fleet.skip(wait);
    fleet.run(15);
    CHECK(fleet.seas[2].trains().size() == (wait == 0 ? 144 : 72));
    CHECK(fleet.seas[2].summary().wind == Vec2{3, 16.5});
    for (const auto& places : {places_round({1e6, -1e6}, 300), places_round({0, -100}, 150)}) {
      const std::vector<double> first = heights_of(fleet.seas[0], places);
      CHECK(std::ranges::max(first) > 0.5);
      for (const std::size_t i : {1U, 2U}) {
        // At first the surf still has the blast's ripples, which the late one never saw.
        if (wait > 0 || places[0].x > 1e5)
          worst = std::max(worst, greatest_difference(heights_of(fleet.seas[i], places), first));
      }
    }
  }
  MESSAGE("the replicas differ by at most ", worst, " m");
  CHECK(worst < 0.001);
}

TEST_CASE("another core draws the trains when the wind's sender has no sea, and a client never does") {
  Fleet fleet;
  fleet.join({.network = {.role = NetworkRole::authority}});
  Sea& client = fleet.join({.network = {.role = NetworkRole::client}});
  Environment instructor =
      must(connect_environment(fleet.cores.join({.network = {.role = NetworkRole::controller}}).core));
  check_error(client.set_state({}), ErrorCode::invalid_argument, "a client may not");
  check_error(client.drain(), ErrorCode::invalid_argument, "a client may not");
  must(fleet.seas[0].set_state({.response_time = 2, .coast = {.spacing = 0}}));
  fleet.run(2);
  CHECK(client.summary().exists);
  must(instructor.send(breeze(10)));
  fleet.run(20);
  CHECK(client.summary().significant_height == within_percent(2.46, 1));
  must(fleet.seas[0].drain());
  fleet.run(2);
  CHECK_FALSE(client.state());
  CHECK(std::isnan(heights_of(client, {{}}).front()));
}

TEST_CASE("a snapshot and a store bring the same waves back, and a reset takes them away") {
  Seaside side;
  std::vector<std::vector<std::byte>> shelf;
  must(side.core.set_command(Save([&](const SaveBatch& batch) {
    for (const Entry& entry : batch.entries) shelf.emplace_back(entry.data.begin(), entry.data.end());
  })));
  SeaState state{.level = 2,
                 .spectrum = Spectrum::jonswap,
                 .wind = Vec2{3, 9},
                 .measured = {{0.1, 1}, {0.2, 2}},
                 .swells = {{}},
                 .depth = 25,
                 .seed = 4};
  state.coast.spacing = 0;
  must(side.sea.set_state(state));
  const std::vector<Vec2> places = places_round({}, 100);
  const std::vector<double> before = heights_of(side.sea, places);
  must(side.core.save());
  std::size_t bytes = 0;
  for (const auto& entry : shelf) bytes += entry.size();
  CHECK(bytes < 2000);

  Seaside other;
  for (const auto& entry : shelf) must(other.core.load(entry, Loading::resume));
  other.pass(0);
  CHECK(other.sea.state() == state);
  CHECK(heights_of(other.sea, places) == before);

  const SnapshotId snapshot = must(side.core.take_snapshot());
  must(side.sea.set_state(open_sea(3)));
  must(side.core.restore_snapshot(snapshot));
  side.pass(0);
  CHECK(heights_of(side.sea, places) == before);
  side.pass(1);
  must(side.core.reset());
  side.pass(1);
  CHECK_FALSE(side.sea.summary().exists);
}

TEST_CASE("an explosion in deep water makes a spout, and no crater or dust") {
  Seaside side([](double x, double) { return x > 900 ? no_height : -0.1 * x; });
  must(side.sea.set_state(open_sea(0)));
  const auto blast = [&](double x) {
    side.pass(200);
    must(side.core.detonate({.at = {x, 0}, .tnt = 8}));
    settle(side.core);
    side.pass(0.2, 2);
    return x > 900 ? 0 : must(side.core.sample({x, 0})).change;
  };
  for (const double deep : {100.0, 1000.0}) {
    CHECK(blast(deep) == 0);
    CHECK(side.sea.spouts().size() == 1);
    CHECK(side.air.effects().empty());
  }
  CHECK(blast(5) < -0.2);
  CHECK(side.sea.spouts().size() == 1);
  CHECK(blast(-50) < -0.2);
  CHECK(side.sea.spouts().empty());
  CHECK(side.air.effects().size() == 3);
  check_error(side.core.detonate({.at = {100, 0}, .tnt = -1}), ErrorCode::invalid_argument, "tnt");
}

TEST_CASE("frozen water has no waves, all over or where the core has ice") {
  Seaside side([](double, double) { return -30; });
  SeaState state{.wind = Vec2{10, 0}, .coast = {{{-300, -300}, {300, 300}}, 10}};
  must(side.sea.set_state(state));
  const Feature bay{.id = 1,
                    .kind = FeatureKind::water,
                    .form = FeatureForm::area,
                    .points = {{-100, -100}, {100, -100}, {100, 100}, {-100, 100}},
                    .depth = 30};
  must(side.core.put_features({&bay, 1}));
  must(side.core.set_snow("depth = 0\nice = 0.3"));
  side.pass(1);
  CHECK(side.water({}).presence == WaterPresence::frozen);
  CHECK(heights_of(side.sea, places_round({}, 50)) == std::vector(100, 0.0));
  CHECK(std::ranges::max(heights_of(side.sea, places_round({-220, 0}, 50))) > 0.3);
  must(side.core.set_snow(""));
  side.pass(1);
  CHECK(side.water({}).presence == WaterPresence::open);

  state.frozen = true;
  must(side.sea.set_state(state));
  CHECK(side.water({5000, 0}).presence == WaterPresence::frozen);
  CHECK(heights_of(side.sea, places_round({}, 5000)) == std::vector(100, 0.0));
}

TEST_CASE("the sea waits for pending ground, and sounds a new terrain") {
  Seaside side;
  bool is_loaded = false;
  const auto supply = [&](double slope) {
    must(side.core.set_command(SupplyHeights([&, slope](std::span<const Vec2> at, std::span<double> heights) {
      if (is_loaded)
        std::ranges::transform(at, heights.begin(), [&](Vec2 p) { return slope * (p.x + 200) - 20; });
      return is_loaded ? Status{} : pending();
    })));
  };
  supply(0);
  const SeaState state{.wind = Vec2{10, 0}, .coast = {{{-200, -200}, {400, 200}}, 10}};
  CHECK(side.sea.set_state(state).is(ErrorCode::pending));
  CHECK_FALSE(side.sea.state());
  is_loaded = true;
  must(side.sea.set_state(state));
  CHECK(side.sea.summary().depth == 20);
  CHECK(side.water({185, 0}).breaking < 0.1);
  supply(0.05);
  side.pass(0);
  CHECK(side.water({185, 0}).breaking > 0.3);
  CHECK(side.water({260, 0}).presence == WaterPresence::dry);
}

TEST_CASE("a bad state is named, and the sea stays") {
  Seaside side;
  must(side.sea.set_state(open_sea(10)));
  const auto refused = [&](const SeaState& state, std::string_view words,
                           ErrorCode code = ErrorCode::invalid_argument) {
    check_error(side.sea.set_state(state), code, words);
  };
  refused({.level = no_height}, "level");
  refused({.spectrum = Spectrum::measured}, "two values");
  refused({.measured = {{0.2, 1}, {0.1, 1}}}, "value 2 of the measured spectrum");
  refused({.swells = {{.period = 0}}}, "a swell's period");
  refused({.trains = 1000}, "trains is 1000");
  refused({.coast = {.spacing = 0.5}}, "raise its spacing", ErrorCode::limit_exceeded);
  CHECK(side.sea.state() == open_sea(10));
  std::vector<double> one(1);
  check_error(side.sea.heights(std::vector<Vec2>{{1e300, 0}}, one), ErrorCode::invalid_argument,
              "100,000 km");
  check_error(side.sea.heights({}, one), ErrorCode::invalid_argument, "room for 1");
}

TEST_CASE("a damaged record of the sea is ignored with a warning, or does no harm") {
  Seaside source;
  must(source.sea.set_state(
      {.wind = Vec2{9, 0}, .swells = {{}}, .trains = 8, .coast = {{{-40, -40}, {40, 40}}, 10}}));
  Noticeboard::Bookmark start;
  const std::vector<Posting> records = backend_of(source.core).lock()->board().read(start).postings;
  int warnings = 0;
  for (const unsigned seed : chosen_seeds(150)) {
    CAPTURE(seed);
    Dice dice(seed);
    Seaside side([](double x, double) { return 0.1 * x - 3; });
    must(side.sea.set_command(Log([&](Severity, std::string_view) { ++warnings; })));
    for (Posting posting : records) {
      if (dice.one_in(2))
        posting.value[static_cast<std::size_t>(dice(0, static_cast<double>(posting.value.size())))] =
            static_cast<std::byte>(dice(0, 255));
      must(backend_of(side.core).lock()->board().post(posting.kind, posting.id, posting.value));
    }
    side.pass(20, 2);
    if (side.sea.summary().exists) CHECK(finite(side.water({}).position));
  }
  CHECK(warnings > 0);
}

}  // namespace
}  // namespace dtc::test
