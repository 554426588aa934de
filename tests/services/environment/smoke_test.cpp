#include <sstream>

#include <dtc/core_mobility.hpp>

#include "services/base/vector_math.hpp"
#include "tests/services/environment/fieldwork.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/files.hpp"

namespace dtc::test {
namespace {

constexpr double pi = std::numbers::pi;

/// The class whose line in Golder's chart is nearest to an Obukhov length.
Stability class_of(double obukhov, double roughness) {
  constexpr std::array<Vec2, 6> lines{
      {{-0.096, 0.029}, {-0.037, 0.029}, {-0.002, 0.018}, {0, 0}, {0.004, -0.018}, {0.035, -0.036}}};
  const auto* nearest = std::ranges::min_element(
      lines, {}, [&](Vec2 line) { return std::abs(1 / obukhov - line.x - line.y * std::log10(roughness)); });
  return static_cast<Stability>(nearest - lines.begin() + 1);
}

TEST_CASE("the Prairie Grass crosswind integrals are within a factor of two") {
  const auto path = outside_file("data/smoke/prairie_grass_arcs.csv");
  if (!path) return;
  constexpr double roughness = 0.008;
  std::istringstream lines(read_file(*path));
  std::vector<double> ratios;
  std::string line;
  for (std::getline(lines, line); std::getline(lines, line);) {
    std::vector<std::string> row;
    std::istringstream cells(line);
    for (std::string cell; std::getline(cells, cell, ',');) row.push_back(cell);
    if (row[7].empty() || row[11].empty()) continue;
    const auto number = [&](std::size_t column) { return std::stod(row[column]); };
    Fieldwork field({.grid = {.columns = 1, .rows = 1}, .roughness = roughness});
    const double wind = number(11) * std::log(10 / roughness) / std::log(2 / roughness);
    must(field.air.send(breeze(wind, class_of(number(7), roughness))));
    SmokeSource gas = tracer(3600);
    gas.lifetime = 3600;
    must(field.air.start({.source = gas, .at = {0, 0, number(5)}, .amount = number(4) / 1000, .age = 3000}));
    field.run(0);
    const double predicted =
        -1000 * std::log(field.through({number(3), -2000, number(6)}, {number(3), 2000, number(6)}).smoke);
    ratios.push_back(predicted / number(15));
  }
  REQUIRE(ratios.size() > 250);
  const auto good = std::ranges::count_if(ratios, [](double ratio) { return ratio >= 0.5 && ratio <= 2; });
  std::ranges::sort(ratios);
  MESSAGE(good, " of ", ratios.size(), " arcs are within a factor of two; the median ratio is ",
          ratios[ratios.size() / 2]);
  CHECK(static_cast<double>(good) >= 0.85 * static_cast<double>(ratios.size()));
}

TEST_CASE("a steady plume is the textbook's Gaussian plume, at every moment") {
  Fieldwork field;
  must(field.air.send(breeze(4)));
  must(field.air.start({.source = tracer(), .at = {0, 0, 10}, .amount = 0.01, .age = 300}));
  for (int moment = 0; moment < 40; ++moment) {
    field.run(1.37);
    for (const double x : {150.0, 300.0, 600.0}) {
      const double across = 0.08 * x / std::sqrt(1 + 0.0001 * x);
      const double upward = 0.06 * x / std::sqrt(1 + 0.0015 * x);
      const double on_axis = 10 / (2 * pi * 4 * across * upward) * (1 + std::exp(-200 / square(upward)));
      CHECK(field.sample({x, 0, 10}).smoke == within_percent(on_axis, 15));
      CHECK(-std::log(field.through({x, -500, 10}, {x, 500, 10}).smoke) ==
            within_percent(on_axis * std::sqrt(2 * pi) * across, 15));
    }
  }
}

TEST_CASE("smoke keeps its mass and moves smoothly while its puffs merge") {
  Fieldwork field;
  must(field.air.send(breeze(4)));
  must(field.air.start({.source = tracer(50), .amount = 0.02}));
  field.run(30);
  double last = field.through({60, -100, 1}, {60, 100, 1}).smoke;
  for (int frame = 1; frame <= 2000; ++frame) {
    field.run(0.02);
    const double now = field.through({60, -100, 1}, {60, 100, 1}).smoke;
    REQUIRE(now == near(std::exchange(last, now), 0.005));
    if (frame % 100 == 0)
      CHECK(field.mass(PhenomenonKind::smoke) == near(0.02 * std::min(30 + frame * 0.02, 50.0), 1e-7));
  }
}

TEST_CASE("the depth of a path is the sum of the concentration along it, in each band") {
  for (const unsigned seed : chosen_seeds(20)) {
    CAPTURE(seed);
    Dice dice(seed);
    Fieldwork field({.grid = {.columns = 1, .rows = 1}});
    const auto place = [&] { return Vec3{dice(-20, 20), dice(-20, 20), dice(0, 15)}; };
    Phenomenon cloud{.id = 1, .extinction = {2, 1, 0.5, 0}};
    for (int i = 0; i < 5; ++i) {
      const double angle = dice(0, 7);
      cloud.puffs.push_back({place(),
                             {std::cos(angle), std::sin(angle)},
                             {dice(2, 20), dice(2, 9), dice(2, 9)},
                             0.2,
                             dice.one_in(2) ? 0 : -infinity});
    }
    must(field.air.set_phenomenon(cloud));
    const Vec3 from = place();
    const Vec3 to = seed % 4 == 0 ? from + Vec3{0, 0, 30} : place();
    double load = 0;
    for (int i = 0; i < 200; ++i)
      load += field.sample(from + (to - from) * ((i + 0.5) / 200)).smoke * length(to - from) / 200;
    for (std::size_t band = 0; band < band_count; ++band) {
      const Transmission through = field.through(from, to, static_cast<Band>(band));
      CHECK(through.smoke == near(std::exp(-cloud.extinction[band] * load), 5e-4));
      CHECK(through.transmittance == near(through.smoke * through.haze, 1e-12));
    }
  }
}

TEST_CASE("a hot plume rises as Briggs says, and less in stable air") {
  const auto height_at = [](double x, Stability stability) {
    Fieldwork field;
    must(field.air.send(breeze(5, stability)));
    SmokeSource fire = tracer();
    fire.burn_heat = 10 / 8.99e-6;  // A flux of 10 m4/s3.
    const EffectId id = must(field.air.start({.source = fire, .age = 200}));
    field.run(0);
    const std::vector<Puff> puffs = must(field.air.phenomenon(id)).puffs;
    return std::ranges::min_element(puffs, {}, [&](const Puff& puff) { return std::abs(puff.centre.x - x); })
        ->centre.z;
  };
  CHECK(height_at(100, Stability::d) == within_percent(1.6 * std::cbrt(10 * 100 * 100) / 5, 12));
  CHECK(height_at(800, Stability::d) == within_percent(21.425 * std::pow(10, 0.75) / 5, 1));
  CHECK(height_at(800, Stability::f) <= 2.6 * std::cbrt(10 / (5 * 9.80665 / 288.15 * 0.035)));
}

TEST_CASE("smoke spreads faster under the sun than on a clear night, and not at all upwind") {
  const auto width = [](const char* time) {
    Fieldwork field;
    must(field.air.set_time(must(read_utc(time)), 0));
    must(field.air.send(breeze(1.5, Stability::automatic)));
    const EffectId id = must(field.air.start({.source = tracer(), .age = 100}));
    field.run(0);
    CHECK(field.through({-30, -50, 1}, {-30, 50, 1}).smoke > 0.999);
    const Puff oldest = must(field.air.phenomenon(id)).puffs.front();
    return oldest.sigma.y / oldest.centre.x;
  };
  CHECK(width("2000-06-21T12:00Z") == within_percent(0.22, 3));
  CHECK(width("2000-06-21T00:00Z") == within_percent(0.04, 3));
}

TEST_CASE("when the wind turns, a burst goes on from where it is") {
  Fieldwork field;
  must(field.air.send(breeze(4)));
  const EffectId id = must(field.air.start({SmokeSource{.burst_mass = 1}, {0, 0, 10}}));
  field.run(25, 5);
  must(field.air.send(UniformWeather{{.wind_north = 2}, wind_data}));
  field.run(0);
  field.run(10, 5);
  const Vec3 centre = centre_of_mass(must(field.air.phenomenon(id)));
  CHECK(centre.x == near(100, 0.01));
  CHECK(centre.y == near(20, 0.01));
}

TEST_CASE("smoke that the wind has turned still follows the ground") {
  Fieldwork field({}, "sandy-loam", [](double, double y) { return 0.05 * y; });
  must(field.air.send(breeze(4)));
  const EffectId id = must(field.air.start({tracer(), {0, 0, 3}}));
  field.run(60);
  must(field.air.send(UniformWeather{{.wind_north = 5}, wind_data}));
  field.run(30, 300);
  const std::vector<Puff> puffs = must(field.air.phenomenon(id)).puffs;
  CHECK(puffs.front().centre.y > 90);
  for (const Puff& puff : puffs) CHECK(puff.centre.z == near(0.05 * puff.centre.y + 3, 0.1));
}

TEST_CASE("only the terrain model follows the ground and the local wind") {
  const auto burst_in = [](const char* model, const HeightFunction& height, Stability stability, bool turns) {
    Fieldwork field({.grid = {{{-1000, -1000, 0}, {1000, 1000, 1000}}, 20, 20}}, "sandy-loam", height);
    must(field.air.control_model(model, {}));
    must(field.air.send(breeze(4, stability)));
    if (turns)
      must(field.air.set_weather_cells(column({100, -1000}, {1000, 1000}), 0, wind_data, {.wind_north = 4}));
    const EffectId id = must(field.air.start({SmokeSource{.burst_mass = 1}, {0, 0, 10}}));
    field.run(60);
    return centre_of_mass(must(field.air.phenomenon(id)));
  };
  const HeightFunction ramp = [](double x, double) { return 0.1 * x; };
  const Vec3 climbed = burst_in("terrain-obscurants", ramp, Stability::d, false);
  CHECK(climbed.x > 150);
  CHECK(climbed.z == near(0.1 * climbed.x + 10, 0.01));
  CHECK(length(burst_in("obscurants", ramp, Stability::d, true) - Vec3{240, 0, 10}) < 0.01);
  const Vec3 turned = burst_in("terrain-obscurants", {}, Stability::d, true);
  CHECK(turned.x == near(100, 15));
  CHECK(turned.y == near(140, 15));

  const HeightFunction hill = [](double x, double y) {
    return 60 * std::exp(-(square(x - 120) + square(y + 20)) / 5000);
  };
  CHECK(burst_in("terrain-obscurants", hill, Stability::f, false).y >
        burst_in("terrain-obscurants", hill, Stability::a, false).y + 10);
}

TEST_CASE("phosphorus makes more smoke in humid air, rain washes it out, and a stopped source drifts on") {
  const auto mass = [](const Weather& weather) {
    Fieldwork field;
    must(field.air.send(UniformWeather{weather}));
    SmokeSource source = tracer();
    source.dry_yield = 3.5;
    source.humid_yield = 8;
    const EffectId id = must(field.air.start({source}));
    field.run(10);
    must(field.air.stop(id));
    field.run(100);
    return field.mass(PhenomenonKind::smoke);
  };
  CHECK(mass({.humidity = 0}) == near(35, 1e-6));
  CHECK(mass({.humidity = 90}) == near(80, 1e-6));
  CHECK(mass({.humidity = 90, .rain = 50}) < 70);
}

TEST_CASE("every standard source works in a calm and in a hurricane, and ends") {
  for (const double wind : {0.0, 80.0}) {
    Fieldwork field;
    must(field.air.send(breeze(wind, Stability::automatic)));
    for (const SmokeSource& source : standard_smoke_sources()) must(field.air.start({source}));
    for (const FlareRound& round : standard_flare_rounds())
      must(field.air.start({round, {0, 0, round.height}}));
    for (const double step : {0.0, 0.1, 5.0, 50.0}) {
      field.run(step);
      for (const Effect& effect : field.air.effects())
        must(field.air.set_phenomenon(must(field.air.phenomenon(effect.id))));
      CHECK(field.through({3, -100, 1}, {3, 100, 1}).transmittance >= 0);
    }
    field.run(8000);
    CHECK(field.air.statistics().effects == 0);
    CHECK(field.air.statistics().phenomena == 0);
  }
}

TEST_CASE("a flare sinks, drifts, lights the ground by the inverse square, and lands") {
  Fieldwork field;
  must(field.air.choose_models("uniform-weather\nflares"));
  const EffectId id = must(field.air.start({FlareRound{"test", 1e6, 200, 5}, {0, 0, 650}}));
  field.run(10);
  CHECK(field.sample({}).local_light == within_percent(2.78, 10.1));
  CHECK(field.sample({600, 0, 0}).local_light ==
        within_percent(field.sample({}).local_light / std::pow(2, 1.5), 0.01));
  must(field.air.send(breeze(2)));
  field.run(0);
  field.run(150);
  const Vec3 landed = must(field.air.phenomenon(id)).light.at;
  CHECK(landed.z == near(0, 0.5));
  CHECK(landed.x > 240);
  field.run(20);
  CHECK(must(field.air.phenomenon(id)).light.at == landed);

  must(field.air.start({.source = FlareRound{"spot", 1e6, 200, 0, 30}, .at = {0, 0, 100}, .id = id}));
  field.run(1);
  CHECK(field.sample({50, 0, 0}).local_light > 50);
  CHECK(field.sample({60, 0, 0}).local_light == 0);
}

/// Drives east for 10 s, and returns the kg of dust in the air.
double dust_behind(Fieldwork& field, EntityReport vehicle) {
  for (int frame = 0; frame < 100; ++frame) {
    must(field.air.report({&vehicle, 1}));
    field.run(0.1);
    vehicle.at = vehicle.at + vehicle.velocity * 0.1;
  }
  return field.mass(PhenomenonKind::dust);
}

TEST_CASE("a vehicle raises the dust of AP-42, by soil, moisture and speed") {
  const EntityReport truck{.id = 1, .velocity = {13.411, 0}, .mass = 3 * 907.185};
  const auto dust = [&](const char* soil, const Weather& weather, double hours, double speed = 13.411) {
    Fieldwork field({.silt = {{"sandy-loam", 12}}}, soil);
    must(field.air.send(UniformWeather{weather}));
    must(field.air.pass_time(3600 * hours));
    if (hours > 0) must(field.air.send(UniformWeather{}));
    EntityReport vehicle = truck;
    vehicle.velocity.x = speed;
    return dust_behind(field, vehicle);
  };
  // 4.9 lb for each mile, less the little that has settled.
  const double expected = 4.9 * 0.45359 / 1609.3 * 134.11;
  CHECK(dust("sandy-loam", {}, 0) == near(0.96 * expected, 0.04 * expected));
  CHECK(dust("sandy-loam", {}, 0, 13.411 / 4) == within_percent(dust("sandy-loam", {}, 0) / 8, 1));
  CHECK(dust("pavement", {}, 0) < expected / 50);
  CHECK(dust("wet-sandy-loam", {}, 0) == 0);
  CHECK(dust("sandy-loam", {.rain = 2}, 0) == 0);
  CHECK(dust("sandy-loam", {.rain = 5}, 2) == 0);
  CHECK(dust("sandy-loam", {.temperature = -5, .snowfall = 2}, 2) == 0);
}

TEST_CASE("dust lies along the way that was driven, drifts, and is gone after a stop") {
  Fieldwork field({}, "sandy-loam", [](double x, double) { return 100 + 0.1 * x; });
  must(field.air.send(UniformWeather{{.wind_north = 1}}));
  dust_behind(field, {.id = 1, .velocity = {10, 0}, .mass = 60'000, .tracked = true});
  CHECK(field.through({70, -50, 108}, {70, 50, 108}).dust < 0.5);
  CHECK(field.through({120, -50, 113}, {120, 50, 113}).dust > 0.999);
  CHECK(field.sample({20, 6, 103}).dust > 10 * field.sample({20, -6, 103}).dust);
  field.run(40, 4);
  CHECK(field.air.statistics().phenomena == 0);
}

TEST_CASE("an explosion raises dust, less after rain, and flashes unless it is buried") {
  const auto blast = [](double rain, double height) {
    Fieldwork field;
    must(field.air.send(only(Datum::rain, rain)));
    must(field.core.detonate({.at = {5, 0}, .tnt = 10, .height = height}));
    field.run(0.01);
    const double light = field.sample({20, 0, 0}).local_light;
    field.run(1);
    CHECK(field.sample({20, 0, 0}).local_light == 0);
    return std::tuple(field.mass(PhenomenonKind::dust), light,
                      field.through({5, -50, 2}, {5, 50, 2}).transmittance);
  };
  const auto [dry, flash, seen] = blast(0, 0);
  CHECK(seen < 0.05);
  CHECK(flash > 100);
  CHECK(std::get<0>(blast(5, 0)) < dry / 3);
  CHECK(std::get<0>(blast(0, 30)) == 0);
  CHECK(std::get<1>(blast(0, -2)) == 0);
}

TEST_CASE("a look joins the ground's line of sight with the air") {
  Fieldwork field({}, "sandy-loam", [](double x, double y) { return x > 90 && x < 110 && y > 50 ? 20 : 0; });
  Mobility mobility = must(connect_mobility(field.core));
  must(field.air.send(UniformWeather{{.meteorological_range = 2000}}));
  must(field.air.start(
      {.source = must(standard_smoke_source("fog-oil")), .at = {100, -100, 0}, .amount = 0.1, .age = 30}));
  field.run(0);
  const std::vector<SightLine> lines{{{0, 0, 2}, {200, 0, 2}, true},
                                     {{0, 100, 2}, {200, 100, 2}, true},
                                     {{0, -100, 2}, {200, -100, 2}, true}};
  std::vector<Seeing> seen(3);
  must(look(mobility, field.air, Band::visible, lines, seen));
  CHECK(seen[0].transmittance == near(std::exp(-3.912 * 200 / 2000), 0.02));
  CHECK(seen[0].air.radiance > 0);
  CHECK(seen[1].sighting.visibility == Visibility::behind_ground);
  CHECK(seen[1].transmittance == 0);
  CHECK(seen[2].transmittance < 0.01);
  must(look(mobility, field.air, Band::far_ir, lines, seen));
  CHECK(seen[2].transmittance > 0.6);
}

TEST_CASE("bad effects and queries are named") {
  Fieldwork field({}, "sandy-loam", [](double x, double) { return x > 100 ? no_height : 0; });
  const auto refused = [&](const Release& release, std::string_view words) {
    check_error(field.air.start(release), ErrorCode::invalid_argument, words);
  };
  refused({SmokeSource{.name = "mine", .radius = 0}}, "smoke source 'mine': radius is 0");
  refused({FlareRound{.cone = no_height}}, "cone");
  refused({.at = {0, no_height, 0}}, "place");
  refused({.amount = -1}, "amount");
  CHECK(field.air.start({.at = {200, 0, 0}}).is(ErrorCode::no_ground));
  check_error(standard_smoke_source("fogoil"), ErrorCode::invalid_argument, "the nearest is 'fog-oil'");
  check_error(field.air.stop(5), ErrorCode::stale_id, "effect 5");
  const EntityReport ghost{.id = 9, .mass = 0};
  check_error(field.air.report({&ghost, 1}), ErrorCode::invalid_argument, "entity 9: its mass");
  check_error(field.air.set_phenomenon({.id = 1, .puffs = {{.sigma = {1, 0, 1}}}}),
              ErrorCode::invalid_argument, "sigma");
  check_error(field.air.transmittance(Band::visible, {{}, {2e6, 0, 0}}), ErrorCode::invalid_argument,
              "length");
  CHECK(std::isnan(must(field.air.transmittance(Band::visible, {{}, {200, 0, 0}, true})).transmittance));
  CHECK(field.through({}, {}).transmittance == 1);
  CHECK(field.air.effects().empty());
}

}  // namespace
}  // namespace dtc::test
