// Shadows in the air, and the warmth of the ground.

#include "tests/services/environment/fieldwork.hpp"
#include "tests/support/winter.hpp"

namespace dtc::test {
namespace {

/// On the equator at an equinox, at an hour of the sun's time, give or take 7 minutes.
struct Equator : Fieldwork {
  explicit Equator(double hour, const std::string& soil = "sandy-loam", const HeightFunction& height = {})
      : Fieldwork({.geo_origin = {0, 0}}, soil, height) {
    must(air.set_time(must(read_utc("2023-03-21")) + 3600 * hour, 0));
    run(1);
  }

  /// A puff 200 m toward the sun from the origin, of an optical depth through its middle.
  void shade(double depth) {
    constexpr double sigma = 10;
    const Puff puff{.centre = air.sky().sun.direction * 200,
                    .sigma = {sigma, sigma, sigma},
                    .mass = depth * 2 * std::numbers::pi * sigma * sigma / 1000};
    must(air.set_phenomenon({.id = 1, .puffs = {puff}}));
    run(1);
  }
  ThermalSample thermal(Vec2 at = {}) const {
    ThermalSample found;
    must(air.thermal({&at, 1}, {&found, 1}));
    return found;
  }
};

/// W/(m2 sr) between two wavelengths in micrometres, by quadrature of Planck's law.
double planck(double celsius, double from, double to) {
  double sum = 0;
  for (int i = 0; i < 1000; ++i) {
    const double wave = std::lerp(from, to, (i + 0.5) / 1000);
    sum += 1.191043e8 / std::pow(wave, 5) / std::expm1(14'387.77 / (wave * (celsius + 273.15)));
  }
  return sum * (to - from) / 1000;
}

TEST_CASE("smoke casts its shadow away from the sun, by Beer's law") {
  Equator field(9);
  const Sky sky = field.air.sky();
  CHECK(field.sample({}).direct_light == within_percent(sky.sun.illuminance, 1e-6));
  CHECK(field.sample({}).natural_light == within_percent(sky.illuminance, 0.1));
  field.shade(2);
  CHECK(field.sample({}).direct_light == within_percent(sky.sun.illuminance * std::exp(-2), 1));
  CHECK(field.sample({}).natural_light ==
        within_percent(sky.diffuse + (sky.illuminance - sky.diffuse) * std::exp(-2), 1));
  // Straight under the puff.
  CHECK(field.sample({141, 0, 0}).direct_light == within_percent(sky.sun.illuminance, 0.1));
}

TEST_CASE("clouds shade their cover of the ground, and the light's mean stays the sky's") {
  Equator field(12);
  const double clear = field.air.sky().sun.illuminance;
  must(field.air.send(only(Datum::low_cover, 0.4)));
  field.run(1);
  double shaded = 0;
  double mean = 0;
  for (int y = 0; y < 50; ++y) {
    for (int x = 0; x < 50; ++x) {
      const AirSample sample = field.sample({500.0 * x, 500.0 * y, 0});
      shaded += sample.direct_light < clear / 2 ? 1 / 2500.0 : 0;
      mean += sample.natural_light / 2500;
    }
  }
  CHECK(shaded == near(0.4, 0.06));
  CHECK(mean == within_percent(field.air.sky().illuminance, 8));
  CHECK(field.sample({0, 0, 5000}).direct_light == within_percent(clear, 0.1));

  must(field.air.control_model("clouds", {.active = false}));
  field.run(1);
  CHECK(field.sample({}).direct_light == within_percent(0.6 * clear, 0.1));
}

TEST_CASE("ground that is as warm as its air and its sky glows as Planck's law says") {
  Fieldwork field;
  must(field.air.choose_models("uniform-weather"));
  must(field.air.set_sky({}));
  for (const double celsius : {-20, 0, 35}) {
    must(field.air.send(only(Datum::temperature, celsius)));
    field.run(1);
    const Vec2 at;
    ThermalSample found;
    must(field.air.thermal({&at, 1}, {&found, 1}));
    CHECK(found.temperature == near(celsius, 0.001));
    CHECK(found.mid_ir == within_percent(planck(celsius, 3, 5), 0.1));
    CHECK(found.far_ir == within_percent(planck(celsius, 8, 12), 0.1));
  }
}

TEST_CASE("sunshine warms the soil, and shade, a slope away, wind and water leave it cooler") {
  Equator field(9, "sandy-loam", [](double x, double y) { return y < 50 ? 0 : x / 3; });
  const double sunlit = field.thermal().temperature;
  CHECK(sunlit > 25);
  CHECK(sunlit < 60);
  CHECK(field.thermal({0, 100}).temperature < sunlit - 3);
  field.shade(5);
  CHECK(field.thermal().temperature < sunlit - 10);
  must(field.air.remove_phenomenon(1));
  must(field.air.send(only(Datum::wind_east, 8)));
  field.run(1);
  const double in_wind = field.thermal().temperature;
  CHECK(in_wind < sunlit - 5);
  must(field.core.set_command(SupplyConditions(
      [](std::span<const Vec2>, std::span<Condition> all) { std::ranges::fill(all, Condition{1, 0}); })));
  CHECK(field.thermal().temperature < in_wind - 5);
}

TEST_CASE("fresh spoil is warmer than the field by day, and colder on a clear night") {
  for (const double hour : {12, 0}) {
    Equator field(hour);
    must(field.core.detonate({{0, 0}, 100}));
    settle(field.core);
    // The crest of the lip, where it is level.
    Vec2 lip;
    for (int i = 0; i < 200; ++i) {
      if (must(field.core.height({0, i * 0.05})) > must(field.core.height(lip))) lip = {0, i * 0.05};
    }
    const double open = field.thermal({100, 0}).temperature;
    CHECK((open > 15) == (hour == 12));
    CHECK((field.thermal(lip).temperature - open) * (open - 15) > 1);
  }
}

TEST_CASE("snow shows at its own temperature, and a crater in it at the soil's") {
  Equator field(12);
  must(field.core.set_snow(even_snow(0.3)));
  must(field.core.detonate({{0, 0}, 20}));
  settle(field.core);
  const ThermalSample snow = field.thermal({50, 0});
  CHECK(snow.temperature == -5);
  CHECK(snow.far_ir == within_percent(planck(-5, 8, 12), 2));
  CHECK(field.thermal().temperature > 15);
}

TEST_CASE("a thermal query has no answer over a void, waits for the ground, and names a bad place") {
  Equator field(12, "sandy-loam", [](double x, double /*y*/) { return x < 10 ? 0 : no_height; });
  CHECK(std::isnan(field.thermal({20, 0}).far_ir));
  Vec2 at{no_height, 0};
  ThermalSample found;
  check_error(field.air.thermal({&at, 1}, {&found, 1}), ErrorCode::invalid_argument, "a place");
  check_error(field.air.thermal({&at, 1}, {}), ErrorCode::invalid_argument, "room for 0");
  must(field.core.set_command(
      SupplyHeights([](std::span<const Vec2>, std::span<double>) { return pending(); })));
  at = {};
  CHECK(field.air.thermal({&at, 1}, {&found, 1}).is(ErrorCode::pending));
}

}  // namespace
}  // namespace dtc::test
