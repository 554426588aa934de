#include <complex>

#include "tests/services/sea/gauges.hpp"

namespace dtc::test {
namespace {

constexpr double pi = std::numbers::pi;

/// By bisection on Airy's relation.
double airy_wavenumber(double period, double depth) {
  double low = 0;
  double high = 100;
  for (int i = 0; i < 60; ++i) {
    const double k = (low + high) / 2;
    (9.80665 * k * std::tanh(k * depth) < square(2 * pi / period) ? low : high) = k;
  }
  return low;
}

double group_speed(double period, double depth) {
  return (2 * pi / period) * 0.002 /
         (airy_wavenumber(period / 1.001, depth) - airy_wavenumber(period / 0.999, depth));
}

/// Reads one train from the heights at two moments, a quarter of a period apart.
class Gauge {
 public:
  Gauge(const sea::WeighedWaves& set, double period) : now_({set}, 0), later_({set}, period / 4) {}

  double amplitude(Vec2 at) const { return std::abs(wave(at)); }
  Vec2 wavenumber(Vec2 at) const {
    const auto along = [&](Vec2 step) { return std::arg(wave(at + step) / wave(at - step)); };
    return {along({0.5, 0}), along({0, 0.5})};
  }

 private:
  std::complex<double> wave(Vec2 at) const {
    return {found(now_, {at})[0].position.z, found(later_, {at})[0].position.z};
  }

  SeaSurface now_;
  SeaSurface later_;
};

/// It rises by 1 in 50 from a depth of 20 m, to a shore 500 m from the origin.
Bed plane_beach(Vec2 landward) {
  return [=](Vec2 at) { return std::max((dot(at, landward) - 500) / 50, -20.0); };
}

/// An hour's record at one place, since the waves of one moment come in groups.
Samples record_of(const sea::WeighedWaves& set, Vec2 at) {
  Samples record;
  for (int i = 0; i < 2000; ++i) record.push_back(found(SeaSurface({set}, 1.8 * i), {at})[0]);
  return record;
}

TEST_CASE("on a plane beach, crests turn by Snell's law, shorten by Airy's, and keep their flux of energy") {
  Vec3 worst;  // In degrees, and as shares of the length and of the height.
  for (const double facing : {0.0, 270.0, 30.0, 200.0}) {
    const Vec2 landward = heading_of(facing);
    for (const auto [period, angle] : {Vec2{5, -45}, Vec2{8, 0}, Vec2{8, 60}, Vec2{10, 30}, Vec2{14, -20}}) {
      const Gauge gauge(over(one_train(0.05, period, facing + angle, 20), plane_beach(landward)), period);
      for (const double depth : {10.0, 5.0, 2.0}) {
        INFO("facing ", facing, ", period ", period, ", angle ", angle, ", depth ", depth);
        const Vec2 at = landward * (500 - 50 * depth);
        const double k = airy_wavenumber(period, depth);
        const double snell = std::asin(std::sin(radians(angle)) * airy_wavenumber(period, 20) / k);
        const double gain = std::sqrt(group_speed(period, 20) * std::cos(radians(angle)) /
                                      (group_speed(period, depth) * std::cos(snell)));
        const Vec2 seen = gauge.wavenumber(at);
        const Vec3 error{
            std::abs(std::atan2(cross(landward, seen), dot(landward, seen)) - snell) / radians(1),
            std::abs(k / length(seen) - 1), std::abs(gauge.amplitude(at) / (0.05 * gain) - 1)};
        CHECK(error.x < 1);
        CHECK(error.y < 0.03);
        CHECK(error.z < 0.03);
        worst = {std::max(worst.x, error.x), std::max(worst.y, error.y), std::max(worst.z, error.z)};
      }
    }
  }
  MESSAGE("at worst ", worst.x, " degrees, ", 100 * worst.y, " % of the length, ", 100 * worst.z,
          " % of the height");
}

TEST_CASE("crests keep to Snell's law up to the sides that a beach crosses") {
  const Gauge gauge(over(one_train(0.05, 10, 40, 20), plane_beach({1, 0})), 10);
  for (const double y : {-910.0, 910.0}) {
    CHECK(length(gauge.wavenumber({300, y}) - gauge.wavenumber({300, 0})) < 1e-4);
    CHECK(std::abs(gauge.amplitude({300, y}) - gauge.amplitude({300, 0})) < 1e-3);
  }
}

TEST_CASE("long waves grow by Green's law") {
  const Gauge gauge(over(one_train(0.02, 40, 0, 20), plane_beach({1, 0})), 40);
  const double growth = gauge.amplitude({400, 0}) / gauge.amplitude({100, 0});
  MESSAGE("from 8 m to 2 m, they grow by ", growth);
  CHECK(growth == within_percent(std::pow(8.0 / 2, 0.25), 2));
}

TEST_CASE("waves break to a height that the depth allows, and are white there") {
  const auto set = over(wind_sea({10, 0}, 20), plane_beach({1, 0}));
  const Samples outside = record_of(set, {0, 0});
  CHECK(mean_of(outside, &WaterSample::breaking) == 0);
  double breaking = 0;
  for (const double depth : {3.0, 2.0, 1.0}) {
    const Samples surf = record_of(set, {500 - 50 * depth, 0});
    MESSAGE("in ", depth, " m they are ", significant_height(surf), " m high");
    CHECK(significant_height(surf) == within_percent(0.6 * depth, 5));
    CHECK(mean_of(surf, &WaterSample::breaking) > breaking + 0.1);
    CHECK(mean_of(surf, &WaterSample::foam) > 10 * mean_of(outside, &WaterSample::foam));
    breaking = mean_of(surf, &WaterSample::breaking);
  }
  CHECK(is_sensible(found(SeaSurface({set}, 30), scattered(500, 100, {620, 0})), 0));
}

TEST_CASE("what breaks on a reef is lost to the lagoon, where the surf ends") {
  const auto set =
      over(one_train(1, 8, 0, 20), [](Vec2 at) { return std::max(-1 - square(at.x / 80), -20.0); });
  const Gauge gauge(set, 8);
  CHECK(gauge.amplitude({-600, 0}) == near(1, 1e-3));
  // Over the reef, the significant height is 0.6 m.
  const double left = 0.6 / std::sqrt(8.0) * std::sqrt(group_speed(8, 1) / group_speed(8, 20));
  CHECK(gauge.amplitude({600, 0}) == within_percent(left, 5));
  CHECK(found(SeaSurface({set}, 0), {{0, 0}})[0].breaking > 0.7);
  CHECK(found(SeaSurface({set}, 0), {{600, 0}})[0].breaking == 0);
}

TEST_CASE("an island shelters its lee, and leaves the sea before it as it was") {
  const Waves waves = wind_sea({10, 0}, 30);
  const auto set = over(waves, [](Vec2 at) { return length(at - Vec2{400, 0}) < 200 ? 5 : -30; });
  const std::vector<Vec2> before = scattered(1000, 200, {-700, 0});
  CHECK(farthest(displaced(SeaSurface({set}, 8), before), displaced(SeaSurface({{waves}}, 8), before)) <
        1e-3);
  // From the lee, the island hides 50 degrees each way, of waves whose directions have a deviation of 30.
  const double unhidden = std::erfc(std::asin(200.0 / 260) / radians(30) / std::numbers::sqrt2);
  CHECK(significant_height(record_of(set, {660, 0})) / significant_height(record_of({waves}, {660, 0})) ==
        near(std::sqrt(unhidden), 0.1));
}

TEST_CASE("in a hurricane, a pond has few whitecaps") {
  const SeaSurface surface({over(wind_sea({60, 0}, 30), [](Vec2 at) { return length(at) < 60 ? -30 : 5; })},
                           8);
  CHECK(mean_of(found(surface, scattered(500, 30)), &WaterSample::foam) < 0.15);
}

TEST_CASE("a coast joins the open sea without a step, and can be searched like it") {
  for (const Vec2 wind : {Vec2{10, -3}, Vec2{-10, 1}}) {
    const Waves waves = wind_sea(wind, 30);
    const SeaSurface surface({over(waves, bay)}, 8);
    std::vector<Vec2> border;
    for (const Vec2 p : scattered(200, 1000))
      border.insert(border.end(), {{p.x, 999.99}, {p.x, -999.99}, {999.99, p.y}, {-999.99, p.y}});
    CHECK(farthest(displaced(surface, border), displaced(SeaSurface({{waves}}, 8), border)) < 1e-4);
    const double error = normal_error(surface, scattered(2000, 1050));
    MESSAGE("normals are within ", error);
    CHECK(error < 0.02);
    CHECK(inversion_error(surface, scattered(20'000, 1050)) < 1e-4);
  }
}

TEST_CASE("in a wind off the land, and on a lake, waves grow with the way from the shore") {
  const Bed lake = [](Vec2 at) { return std::max(length(at) / 10 - 85, -20.0); };
  for (const Bed& bed : {plane_beach({1, 0}), lake}) {
    const Waves waves = wind_sea({-10, 0}, 20);
    const auto set = over(waves, bed);
    const double inshore = significant_height(record_of(set, {400, 0}));
    const double offshore = significant_height(record_of(set, {-600, 0}));
    CHECK(inshore > 0.02);
    CHECK(offshore > 1.3 * inshore);
    CHECK(offshore < 0.6 * significant_height(record_of({waves}, {})));
  }
}

TEST_CASE("a bed that no train feels costs nothing") {
  CHECK(over(wind_sea({10, 0}), [](Vec2 at) { return at.x - 2000; }).shoal->fields() == nullptr);
  CHECK(over(wind_sea({10, 0}, 5), [](Vec2 at) { return at.x > 0 ? no_height : -5; }).shoal->fields() ==
        nullptr);
  CHECK(over(wind_sea({}), bay).shoal->fields() == nullptr);
}

TEST_CASE("dry land and zero depth have no waves") {
  for (const double z : {0.0, 40.0}) {
    const SeaSurface surface({over(wind_sea({15, 0}, 20), [&](Vec2 /*at*/) { return z; })}, 8);
    CHECK(is_sensible(found(surface, scattered(500, 900)), 0));
  }
}

TEST_CASE("any wind over any rough bed gives a finite surface") {
  for (const unsigned seed : chosen_seeds(40)) {
    INFO("seed ", seed);
    Dice dice(seed);
    const double relief = dice.one_of({0.01, 3, 50, 4000});
    const Waves waves = wind_sea(heading_of(dice.one_of({0, 90, 135, 250})) * dice.one_of({0.5, 4, 15, 70}),
                                 dice.one_of({1e-3, 2, 40, infinity}));
    const double spacing = dice.one_of({0.1, 8, 500});
    waves->coast = {{{}, Vec2{dice.one_of({2, 2.5, 40}), dice.one_of({2, 3, 30})} * spacing}, spacing};
    const auto set =
        over(waves, [&](Vec2 /*at*/) { return dice.one_in(20) ? no_height : dice(-relief, relief / 4); });
    CHECK(is_sensible(found(SeaSurface({set}, 8), scattered(500, 20 * spacing, Vec2{18, 15} * spacing)), 40));
  }
}

TEST_CASE("a shoal that is worked out in steps, over a bed that is pending at times, is the same") {
  const Waves waves = wind_sea({7, 7}, 30);
  const auto shoal = std::make_shared<sea::Shoal>(waves);
  int reads = 0;
  const sea::ReadPlaces bed = [&](auto at, auto z) {
    return ++reads % 3 == 0 ? pending() : reader_of(bay)(at, z);
  };
  int calls = 0;
  int pendings = 0;
  for (; !shoal->is_ready() && calls < 1000; ++calls) {
    REQUIRE(shoal->fields() == nullptr);
    pendings += shoal->advance(bed, false).is(ErrorCode::pending) ? 1 : 0;
  }
  CHECK(calls > 50);
  CHECK(pendings == reads / 3);
  const std::vector<Vec2> places = scattered(1000, 1000);
  CHECK(farthest(found(SeaSurface({{waves, shoal}}, 1), places),
                 found(SeaSurface({over(waves, bay)}, 1), places)) == 0);
}

}  // namespace
}  // namespace dtc::test
