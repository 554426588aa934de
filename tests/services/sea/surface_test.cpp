#include "services/sea/instructions.hpp"
#include "tests/services/sea/gauges.hpp"

namespace dtc::test {
namespace {

/// Raises all water by a metre, and whitens it.
class Heave final : public sea::Disturbance {
 public:
  void add_to(std::span<WaterSample> samples, std::span<const float> /*spacings*/,
              std::uint64_t but_vessel) const override {
    if (but_vessel != 0) return;
    for (WaterSample& sample : samples) {
      sample.position.z += 1;
      sample.foam = 1;
    }
  }
};

/// Runs with each instruction set that this processor has.
void on_each_processor(const std::function<void()>& run) {
  const auto widest = static_cast<int>(sea::chosen_instructions());
  for (int target = widest; target >= 0; --target) {
    CAPTURE(target);
    sea::limit_instructions(static_cast<sea::Instructions>(target));
    run();
  }
  sea::limit_instructions(sea::Instructions::avx512);
}

TEST_CASE("the surface is the plain sum, thousands of kilometres out and after days, on every processor") {
  for (const double wind : {3.0, 12.0, 28.0}) {
    const Waves waves = wind_sea(heading_of(40) * wind);
    waves->start = 1000;
    waves->level = 3;
    const double clock = 10 * 86'400 + 0.37;
    const std::vector<Vec2> rests = scattered(400, 3e6, {1e6, -2e6});
    Samples plain;
    for (const Vec2 rest : rests) plain.push_back(plain_sum(*waves, rest, clock));
    double worst = 0;
    on_each_processor([&] {
      const Samples samples = displaced(SeaSurface({{waves}}, clock), rests);
      worst = std::max(worst, farthest(samples, plain));
      CHECK(farthest(samples, plain) < 2e-5);
      CHECK(farthest(samples, plain, &WaterSample::normal) < 1e-5);
      CHECK(farthest(samples, plain, &WaterSample::velocity) < 2e-5);
    });
    MESSAGE("in ", wind, " m/s, ", worst, " m from the plain sum");
  }
}

TEST_CASE("processors agree on the waves of a coast") {
  const Waves waves = wind_sea({14, 5}, 30);
  waves->coast.spacing = 25;
  const std::vector<Vec2> places = scattered(2000, 1000);
  const Samples first = displaced(SeaSurface({over(waves, bay)}, 50), places);
  double worst = 0;
  on_each_processor([&] {
    const double apart = farthest(displaced(SeaSurface({over(waves, bay)}, 50), places), first);
    CHECK(apart < 5e-5);
    worst = std::max(worst, apart);
  });
  MESSAGE("processors are ", worst, " m apart");
}

TEST_CASE("a sample does not depend on its batch") {
  const SeaSurface surface({{wind_sea({9, 2})}}, 77);
  const std::vector<Vec2> places = scattered(37, 1e6);
  Samples alone;
  for (const Vec2 place : places) alone.push_back(found(surface, {place})[0]);
  CHECK(farthest(found(surface, places), alone) == 0);
}

TEST_CASE("the surface is found above a place to a tenth of a millimetre") {
  for (const double wind : {2.0, 10.0, 28.0})
    CHECK(inversion_error(SeaSurface({{wind_sea({wind, 0})}}, 1e5), scattered(5000, 1e6)) < 1e-4);
}

TEST_CASE("where crests loop, the surface that is found is one of their sheets") {
  const Waves waves = one_train(1, 4, 0, infinity);
  WaveTrain& train = waves->trains[0];
  train.sway = 1.5 / train.wavenumber;
  const Samples samples = found(SeaSurface({{waves}}, 0), scattered(2000, 100));
  CHECK(is_sensible(samples, 1.7501));
  double worst = 0;
  for (const WaterSample& sample : samples) {
    // The height and the upward speed give the particle's phase, and that gives its place.
    const double angle = std::atan2(sample.velocity.z / train.angular_frequency, sample.position.z - 0.75);
    const double miss = train.wavenumber * sample.position.x - (angle - 1.5 * std::sin(angle));
    worst = std::max(worst, std::abs(std::remainder(miss, 2 * std::numbers::pi)));
  }
  CHECK(worst < 1e-4);
}

TEST_CASE("normals and velocities are the derivatives of the particles' places") {
  const std::vector<sea::WeighedWaves> sets{{wind_sea({8, 6}), {}, 0.6}, {wind_sea({-7, 1}, 12), {}, 0.8}};
  const std::vector<Vec2> rests = scattered(300, 1e4);
  CHECK(normal_error(SeaSurface(sets, 5), rests) < 1e-3);
  const Samples before = displaced(SeaSurface(sets, 4.998), rests);
  Samples after = displaced(SeaSurface(sets, 5.002), rests);
  for (std::size_t i = 0; i < rests.size(); ++i)
    after[i].velocity = (after[i].position - before[i].position) * 250;
  CHECK(farthest(after, displaced(SeaSurface(sets, 5), rests), &WaterSample::velocity) < 1e-3);
}

TEST_CASE("the mean of a steep sea is its level") {
  const Waves waves = one_train(1, 4, 0, infinity);
  waves->trains[0].sway = 1;
  waves->level = -2;
  std::vector<Vec2> line(500);
  for (std::size_t i = 0; i < line.size(); ++i)
    line[i].x = static_cast<double>(i) / 500 * 2 * std::numbers::pi / waves->trains[0].wavenumber;
  const auto height = [](const WaterSample& sample) { return sample.position.z; };
  // Gerstner's own mean is 0.126 m lower.
  CHECK(mean_of(found(SeaSurface({{waves}}, 3), line), height) == near(-2, 1e-4));
}

TEST_CASE("a train fades into roughness as the spacing grows from a quarter of its length to a half") {
  const Waves waves = one_train(1, 8, 0, infinity);
  const double slope = square(waves->trains[0].wavenumber) / 2;
  const SeaSurface surface({{waves}}, 0);
  const auto crest = [&](float spacing) { return displaced(surface, {{}}, spacing)[0]; };
  CHECK(crest(24.9F).position.z == near(1, 1e-6));  // It is 99.9 m long.
  CHECK(crest(38).position.z == near(0.5, 0.1));
  CHECK(crest(50).position.z == 0);
  CHECK(crest(38).roughness - crest(0).roughness ==
        within_percent(slope * (1 - square(crest(38).position.z)), 0.01));
  CHECK(crest(50).roughness - crest(0).roughness == within_percent(slope, 0.01));
}

TEST_CASE("slopes add up to Cox and Munk's, and whitecaps cover what Monahan found, at any spacing") {
  for (const auto [wind, slope, cover] : {Vec3{10, 0.0542, 0.00987}, Vec3{20, 0.1054, 0.1049}}) {
    const SeaSurface surface({{wind_sea({wind, 0})}}, 0);
    for (const float spacing : {0.0F, 3.0F, 1e4F}) {
      const Samples samples = displaced(surface, scattered(30'000, 1e5), spacing);
      const auto slopes = [](const WaterSample& s) { return s.roughness + 1 / square(s.normal.z) - 1; };
      CHECK(mean_of(samples, slopes) == within_percent(slope, 10));
      CHECK(mean_of(samples, &WaterSample::foam) == within_percent(cover, 15));
      if (spacing == 0)
        CHECK(mean_of(samples, [](const WaterSample& s) { return s.foam * s.position.z; }) > 0);
    }
  }
}

TEST_CASE("without wind the sea is level, and in a hurricane or over no depth it is finite") {
  const std::vector<Vec2> places = scattered(3000, 1e6);
  const Samples calm = found(SeaSurface({{wind_sea({})}}, 9), places);
  CHECK(is_sensible(calm, 0));
  CHECK(mean_of(calm, &WaterSample::foam) == 0);
  const Samples hurricane = found(SeaSurface({{wind_sea({50, 50})}}, 9), places);
  CHECK(is_sensible(hurricane, 25));
  CHECK(significant_height(hurricane) > 14);
  CHECK(is_sensible(found(SeaSurface({{wind_sea({20, 0}, 1e-3)}}, 9), places), 1e-3));
}

TEST_CASE("a sea that freezes damps its disturbances, and is frozen once that is all of it") {
  const auto frozen = std::make_shared<sea::WaveSet>(sea::WaveSet{.level = 2, .frozen = true});
  const auto freezing = [&](double weight, std::uint64_t but_vessel = 0) {
    WaterSample sample;
    SeaSurface({{wind_sea({}), {}, std::sqrt(1 - square(weight))}, {frozen, {}, weight}}, 0, {},
               {std::make_shared<Heave>()})
        .find(std::array{Vec2{5, 5}}, {&sample, 1}, 0, but_vessel);
    return sample;
  };
  CHECK(freezing(0).position.z == 1);
  CHECK(freezing(0, 7).position.z == 0);
  CHECK(freezing(0.6).presence == WaterPresence::open);
  CHECK(freezing(0.6).position.z == near(0.36 * 2 + 0.64, 1e-9));
  CHECK(freezing(1).presence == WaterPresence::frozen);
  CHECK(freezing(1).position == Vec3{5, 5, 2});
  CHECK(freezing(1).foam == 0);
}

TEST_CASE("ice is level, and the waves die away smoothly toward its edge") {
  const auto ice = sea::map_ice({}, reader_of([](Vec2 at) { return at.x > 4 ? 0.3 : 0; }));
  REQUIRE(ice);
  const Waves waves = wind_sea({10, 0});
  const SeaSurface surface({{waves}}, 4, *ice);
  const Samples on_ice =
      found(SeaSurface({{waves}}, 4, *ice, {std::make_shared<Heave>()}), scattered(300, 495, {500, 0}));
  CHECK(is_sensible(on_ice, 0));
  CHECK(std::ranges::count(on_ice, WaterPresence::frozen, &WaterSample::presence) == 300);
  for (const Vec2 clear : {Vec2{-130, 0}, Vec2{1130, 0}}) {
    const std::vector<Vec2> places = scattered(300, 100, clear);
    CHECK(farthest(found(surface, places), found(SeaSurface({{waves}}, 4), places)) < 1e-9);
  }
  for (const Vec2 edge : {Vec2{-10, 0}, Vec2{0, 1000}, Vec2{1000, -1000}}) {
    CHECK(normal_error(surface, scattered(300, 30, edge)) < 2e-3);
    CHECK(inversion_error(surface, scattered(300, 30, edge)) < 1e-4);
  }
}

TEST_CASE("open water has no map of ice, and pending ice leaves it pending") {
  const auto none = sea::map_ice({}, reader_of([](Vec2 at) { return at.x > 0 ? no_height : 0; }));
  REQUIRE(none);
  CHECK(*none == nullptr);
  CHECK(sea::map_ice({}, [](auto, auto) { return pending(); }).is(ErrorCode::pending));
}

}  // namespace
}  // namespace dtc::test
