#include "services/snow/pack.hpp"

#include <cmath>
#include <fstream>

#include "tests/support/checks.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/files.hpp"

namespace dtc::test {
namespace {

constexpr double day = 86'400;

struct Site {
  explicit Site(std::string_view text) : rules(must(read_snow_rules(text))), pack(first_pack(rules, {})) {}
  void pass(const SnowWeather& spell) { must(weather(pack, {&spell, 1})); }
  Winter winter() const { return winter_of(rules, pack); }
  double mass() const { return pack.frozen + pack.liquid; }

  SnowRules rules;
  Snowpack pack;
};

/// Still air under a sky that is as warm as it.
SnowWeather calm(double duration, double temperature) {
  return {.duration = duration,
          .temperature = temperature,
          .wind_speed = 0,
          .longwave = 5.67e-8 * std::pow(273.15 + temperature, 4)};
}

TEST_CASE("Col de Porte's winter of 2005-06 has its observed depth, to an RMSE of 0.12 m") {
  const auto folder = outside_file("data/snow");
  if (!folder) return;
  std::ifstream forcing(*folder / "met_CdP_0506.txt");
  std::ifstream observed(*folder / "obs_CdP_0506.txt");
  const auto read = [](std::istream& file, auto& row) {
    for (double& value : row) file >> value;
    return static_cast<bool>(file);
  };
  Site site("depth = 0");
  double squares = 0;
  double deepest = 0;
  int days = 0;
  double warmth_squares = 0;
  int snowy_days = 0;
  for (std::array<double, 9> seen{}; read(observed, seen);) {
    double depth = 0;  // The day's mean, as is the next.
    double warmth = 0;
    for (int hour = 0; hour < 24; ++hour) {
      std::array<double, 12> row{};
      REQUIRE(read(forcing, row));
      REQUIRE(row[2] == seen[2]);
      site.pass(
          {3600, row[8] - 273.15, row[9], row[10], row[11], row[4], row[5], row[6] * 3600, row[7] * 3600});
      depth += site.winter().depth / 24;
      warmth += site.winter().surface_temperature / 24;
    }
    deepest = std::max(deepest, depth);
    if (seen[5] < 0) continue;
    squares += (depth - seen[5]) * (depth - seen[5]);
    ++days;
    if (seen[5] < 0.1 || seen[7] == -99) continue;
    warmth_squares += (warmth - seen[7]) * (warmth - seen[7]);
    ++snowy_days;
  }
  MESSAGE("RMSE ", std::sqrt(squares / days), " m; deepest ", deepest, " m");
  MESSAGE("surface: RMSE ", std::sqrt(warmth_squares / snowy_days), " K on ", snowy_days, " days");
  CHECK(std::sqrt(warmth_squares / snowy_days) <= 3);
  CHECK(days == 253);
  CHECK(std::sqrt(squares / days) <= 0.12);
  CHECK(site.winter().depth == 0);
}

TEST_CASE("the first winter is that of the rules") {
  const Winter winter = Site(
                            "depth = 0.3\ndensity = 250\nsnowfall = 2\nwind_speed = 6\nwind_from = 45\nice = "
                            "0.2\nseason = 'autumn'\nalways_crawl = true")
                            .winter();
  CHECK(winter == Winter{true, Season::autumn, 0.3, 250, 0.2, 0.97, 2, 6, 45, -5, true});
}

TEST_CASE("turnover rises with snow that is added or taken, and not as it settles") {
  Site site("depth = 0.3\ndensity = 120");
  must(add_snow(site.pack, site.rules, 0.2));
  must(add_snow(site.pack, site.rules, -0.1));
  CHECK(site.winter().depth == 0.4);
  CHECK(site.winter().density == 120);
  CHECK(site.pack.turnover == near(0.6, 1e-9));
  site.pass(calm(10 * day, -15));
  CHECK(site.winter().depth < 0.33);
  CHECK(site.mass() == near(48, 1e-9));
  CHECK(site.pack.turnover == near(0.6, 1e-9));
  SnowWeather fall = calm(5 * 3600, -15);
  fall.snowfall = 2;
  site.pass(fall);
  CHECK(site.mass() == near(58, 1e-9));
  CHECK(site.pack.turnover == near(0.7, 1e-9));  // Fresh snow is ten times its water.
  CHECK(site.winter().snowfall == 2);
  CHECK(first_pack(must(read_snow_rules("depth = 1")), site.pack).turnover ==
        near(1.7 - site.pack.depth, 1e-9));
  must(add_snow(site.pack, site.rules, -5));
  CHECK((site.winter().depth == 0 && site.winter().canopy == 0));
}

TEST_CASE("heat warms the pack before it melts, and then melts it by the latent heat") {
  Site site("depth = 1\ndensity = 400");
  SnowWeather thaw = calm(3600, 0);
  thaw.longwave += 98;  // With the ground's heat, 100 W/m2.
  site.pass(thaw);
  CHECK(site.pack.liquid == 0);
  thaw.duration = 5 * day - 3600;
  site.pass(thaw);
  const double melt = (100 * 5 * day - 2100 * 400 * 5) / 334'000;
  CHECK(400 - site.pack.frozen == within_percent(melt, 1));
  CHECK(site.pack.liquid == near(10, 5));
  CHECK(site.pack.turnover - 1 == within_percent(melt / 400, 10));
  CHECK(site.winter().surface_temperature == 0);
}

TEST_CASE("the surface is colder than the air under a clear night sky") {
  Site site("depth = 0.5");
  site.pass({.duration = 8 * 3600, .temperature = -10, .wind_speed = 1, .longwave = 180});
  // A black body that gives 180 W/m2 is at -35.8 degrees.
  CHECK(site.winter().surface_temperature == near(-25, 10));
}

TEST_CASE("trees catch snow, and shed it slowly in frost and soon in a thaw") {
  Site site("depth = 0");
  site.pass({.duration = 10 * 3600, .snowfall = 1});
  const double caught = site.winter().canopy;
  CHECK(caught == near(0.38, 0.02));  // 1 - exp(-0.865 * 10 / 17.6), less a little that fell off.
  site.pass(calm(10 * day, -10));
  CHECK(site.winter().canopy == near(caught / std::exp(1), 0.01));
  site.pass(calm(day, 8));
  CHECK(site.winter().canopy == 0);
}

TEST_CASE("ice grows with the root of the frost, more slowly under snow, and thaws") {
  Site bare("depth = 0");
  Site covered("depth = 0.6");
  Site solid("ice = 'solid'");
  for (Site* site : {&bare, &covered}) site->pass(calm(10 * day, -10));
  CHECK(bare.winter().ice == 0.27);  // CRREL: 2.7 and 1.7 cm per root degree-day.
  CHECK(covered.winter().ice == 0.17);
  for (Site* site : {&bare, &solid}) site->pass(calm(4 * day, 5));
  CHECK(bare.winter().ice == near(0.16, 0.01));  // 100 W/m2 melts 2.8 cm a day.
  CHECK(solid.winter().ice == infinity);
}

TEST_CASE("a long spell does what its hours do, and its minutes do nearly the same") {
  const SnowWeather spell{.duration = 2 * day, .temperature = -1, .shortwave = 100, .snowfall = 1};
  Site whole("depth = 0.2");
  whole.pass(spell);
  for (const double step : {3600, 60}) {
    Site parts("depth = 0.2");
    SnowWeather part = spell;
    part.duration = step;
    must(weather(parts.pack, std::vector(static_cast<std::size_t>(2 * day / step), part)));
    CHECK(parts.pack.depth == near(whole.pack.depth, step == 3600 ? 0 : 0.005));
  }
}

TEST_CASE("bad weather and depths are named, and change nothing") {
  Site site("depth = 9");
  const Snowpack before = site.pack;
  const auto pass = [&](const std::vector<SnowWeather>& spells) { return weather(site.pack, spells); };
  check_error(pass({{}, {.temperature = 268}}), ErrorCode::invalid_argument, "spell 2: temperature is 268");
  check_error(pass({{.duration = no_height}}), ErrorCode::invalid_argument, "spell 1: duration");
  check_error(pass({{.duration = 2000 * day}, {.duration = 2000 * day}}), ErrorCode::limit_exceeded,
              "the spells last");
  check_error(pass(std::vector<SnowWeather>(max_snow_spells + 1)), ErrorCode::limit_exceeded,
              "100001 spells");
  check_error(add_snow(site.pack, site.rules, 2), ErrorCode::limit_exceeded, "11 m deep");
  check_error(add_snow(site.pack, site.rules, no_height), ErrorCode::invalid_argument, "the depth to add");
  CHECK(site.pack == before);
}

TEST_CASE("after the wildest weather a pack survives its record, and a damaged record is refused") {
  for (const unsigned seed : chosen_seeds(40)) {
    Dice dice(seed);
    Site site("depth = 0.001\ndensity = 30");
    for (int i = 0; i < 200; ++i) {
      const double turnover = site.pack.turnover;
      site.pass({dice.one_of({0, 1e-9, 1, 3600, 40'000}), dice.one_of({-90, -20, 0, 3, 60}), dice(0, 110),
                 dice.one_of({0, 3, 100}), dice(20'000, 120'000), dice.one_of({0, 1500}),
                 dice.one_of({0, 200, 700}), dice.one_of({0, 1e-7, 1, 100}), dice.one_of({0, 0, 500})});
      if (dice.one_in(9)) must(add_snow(site.pack, site.rules, -dice(0, 1)));
      INFO("seed ", seed, ", spell ", i);
      REQUIRE(must(decode_snowpack(encode(site.pack))) == site.pack);
      REQUIRE(site.pack.turnover >= turnover);
    }
  }
  std::vector<std::byte> bytes = encode({});
  bytes.emplace_back();
  CHECK(must(decode_snowpack(bytes)) == Snowpack{});
  check_error(decode_snowpack(std::span(bytes).first(80)), ErrorCode::bad_message, "80 bytes");
  check_error(decode_snowpack(encode({.depth = no_height})), ErrorCode::bad_message, "depth");
  check_error(decode_snowpack(encode({.frozen = 50})), ErrorCode::bad_message, "cannot be 0 m of snow");
}

}  // namespace
}  // namespace dtc::test
