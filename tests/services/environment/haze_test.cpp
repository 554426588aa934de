#include "services/environment/haze.hpp"

#include "tests/services/environment/open_air.hpp"
#include "tests/support/dice.hpp"

namespace dtc::test {
namespace {

using environment::band_haze;
using environment::beer_haze;

double depth_of(const std::shared_ptr<const environment::Medium>& haze, const OpenAir& air, const Vec3& from,
                const Vec3& to, Band band = Band::visible) {
  return haze->depth(air, band, from, to);
}

/// The greatest difference in transmittance from a row of LOWTRAN's, over the four bands.
double error_from_lowtran(const TableRow& row) {
  const std::map<double, Aerosol> aerosols{
      {0, Aerosol::none},  {1, Aerosol::rural},         {2, Aerosol::rural},        {4, Aerosol::maritime},
      {5, Aerosol::urban}, {8, Aerosol::advection_fog}, {9, Aerosol::radiation_fog}};
  Weather weather{.temperature = row["temperature_K"] - 273.15,
                  .humidity = row["rh_percent"],
                  .pressure = row["pressure_hPa"] * 100,
                  .aerosol = aerosols.at(row["ihaze"]),
                  .rain = row["rain_mm_h"]};
  if (weather.aerosol != Aerosol::none) weather.meteorological_range = row["met_range_km"] * 1000;
  const OpenAir air(weather);
  const std::array columns{"t_0.4_0.7", "t_0.7_1.1", "t_3_5", "t_8_12"};
  double worst = 0;
  for (std::size_t i = 0; i < band_count; ++i) {
    const double ours =
        std::exp(-depth_of(band_haze(1), air, {}, {row["range_km"] * 1000, 0, 0}, all_bands[i]));
    REQUIRE(std::isfinite(ours));
    worst = std::max(worst, std::abs(ours - row[columns[i]]));
  }
  return worst;
}

TEST_CASE("band haze is within 0.05 of LOWTRAN 7 on 95 % of the rows of each atmosphere") {
  std::map<std::string, std::vector<double>> errors;
  for (const TableRow& row : atmosphere_table("lowtran7.csv")) {
    const bool is_physical = row["rain_mm_h"] == 0 || row["temperature_K"] > 273.15;
    if (is_physical) errors[row.cells.at("atmosphere")].push_back(error_from_lowtran(row));
  }
  if (errors.empty()) return;
  CHECK(errors["us_standard"].size() == 168);  // No constant was fitted to these.
  for (const auto& entry : errors) {
    const std::vector<double>& all = entry.second;
    const auto close =
        static_cast<double>(std::ranges::count_if(all, [](double error) { return error <= 0.05; }));
    MESSAGE(entry.first, ": ", close, " of ", all.size(), " rows, and at worst ", std::ranges::max(all));
    CHECK(close >= 0.95 * static_cast<double>(all.size()));
  }
}

TEST_CASE("Beer's haze leaves 2 % at the meteorological range, in every band and direction") {
  const OpenAir air({.meteorological_range = 5000});
  for (const Band band : all_bands) {
    CHECK(std::exp(-depth_of(beer_haze(1), air, {}, {3000, 4000, 0}, band)) == near(0.02, 1e-5));
    CHECK(std::exp(-depth_of(beer_haze(1), air, {0, 0, 2500}, {}, band)) == near(std::sqrt(0.02), 1e-5));
  }
  CHECK(depth_of(beer_haze(1), OpenAir({.aerosol = Aerosol::none}), {}, {1000, 0, 0}) == near(0.01159, 1e-9));
}

TEST_CASE("rain and snow add to either haze") {
  for (const auto& haze : {beer_haze(1), band_haze(1)}) {
    const auto depth = [&](const Weather& weather) {
      return depth_of(haze, OpenAir(weather), {}, {1000, 0, 0});
    };
    const double dry = depth({.humidity = 100});
    CHECK(depth({.humidity = 100, .rain = 10}) - dry == near(1.557, 0.001));  // 0.365 * 10^0.63
    CHECK(depth({.humidity = 100, .snowfall = 1}) > depth({.humidity = 100, .rain = 1}));
  }
}

TEST_CASE("rain saturates the air, and fog does not") {
  const auto depth = [](const Weather& weather) {
    return depth_of(band_haze(1), OpenAir(weather), {}, {1000, 0, 0}, Band::far_ir);
  };
  CHECK(depth({.humidity = 30, .rain = 5}) == depth({.humidity = 100, .rain = 5}));
  CHECK(depth({.humidity = 30, .fog_height = 50}) < depth({.humidity = 100, .fog_height = 50}) - 0.05);
}

TEST_CASE("a low fog dims only the part of a path that is below its top") {
  OpenAir clear({});
  OpenAir foggy({.fog_height = 30, .fog_range = 100});
  clear.ground_level = foggy.ground_level = 500;
  for (const auto& haze : {beer_haze(1), band_haze(1)}) {
    const auto added = [&](const Vec3& from, const Vec3& to) {
      return depth_of(haze, foggy, from, to) - depth_of(haze, clear, from, to);
    };
    CHECK(added({0, 0, 510}, {100, 0, 510}) == within_percent(3.912, 1));
    CHECK(added({0, 0, 500}, {400, 0, 800}) == within_percent(3.912 / 2, 1));  // 50 m of its 500.
    CHECK(added({0, 0, 400}, {0, 0, 500}) == within_percent(3.912, 1));        // A valley is full of it.
    CHECK(added({0, 0, 531}, {5000, 0, 531}) == 0);
    const HazeLook look = haze->look(foggy, {0, 0, 502});
    CHECK(look.fog_top == 530);
    CHECK(look.fog_extinction == near(0.03912, 1e-9));
    CHECK(look.extinction == within_percent(3.912 / 23'000, 0.01));
    CHECK(haze->look(clear, {}).fog_extinction == 0);
  }
}

TEST_CASE("an aerosol thins with height, and rain ends in the clouds") {
  const OpenAir clean({.aerosol = Aerosol::none});
  const OpenAir hazy({.meteorological_range = 2000});
  const auto aerosol = [&](const Vec3& from, const Vec3& to) {
    return depth_of(band_haze(1), hazy, from, to) - depth_of(band_haze(1), clean, from, to);
  };
  const double level = aerosol({}, {1200, 0, 0});
  CHECK(aerosol({0, 0, 1200}, {1200, 0, 1200}) == within_percent(level / std::numbers::e, 0.001));
  CHECK(aerosol({}, {0, 0, 50'000}) == within_percent(level, 0.001));
  CHECK(aerosol({0, 0, -1200}, {0, 0, 50'000}) == within_percent(2 * level, 0.001));
  CHECK(aerosol({}, {120'000, 0, 50'000}) == within_percent(level * 13 / 5, 0.001));
  CHECK(depth_of(band_haze(1), OpenAir({.rain = 50}), {0, 0, 5000}, {1000, 0, 5000}) < 0.05);
}

TEST_CASE("a path takes each cell's weather for the length that it spends there") {
  OpenAir air({.meteorological_range = 10'000}, {});
  air.set(eastern_half, {.meteorological_range = 1000});
  const double exact = 3.912 * (0.3 + 1.1);
  CHECK(depth_of(beer_haze(1), air, {-3000, 10, 0}, {1100, 10, 0}) == near(exact, 3.912e-3 * 4100 / 128));
  CHECK(depth_of(beer_haze(0), air, {-3000, 10, 0}, {1100, 10, 0}) == near(exact, 3.912e-3 * 4100 / 8));

  // A fine cell, with the same coarse cell on both sides of it.
  const Box3 patch{{-1000, 0, 0}, {-750, 250, 10}};
  must(air.database.refine(patch, 3));
  air.set(patch, {.meteorological_range = 250}, 3);
  CHECK(depth_of(beer_haze(1), air, {-2000, 10, 0}, {-1, 10, 0}) == within_percent(3.912 * (1 + 0.175), 3));
}

TEST_CASE("gases absorb the same however many cells a path crosses") {
  OpenAir striped({}, {});
  for (double x = 0; x < 20'000; x += 4000)
    striped.set({{x, 0, 0}, {x + 2000, 10, 10}}, {.humidity = 50.001});
  CHECK(depth_of(band_haze(1), striped, {0, 5, 0}, {20'000, 5, 0}, Band::mid_ir) ==
        within_percent(depth_of(band_haze(1), OpenAir({}), {}, {20'000, 0, 0}, Band::mid_ir), 0.01));
}

TEST_CASE("under any weather a depth is finite, the same both ways, and grows with the path") {
  for (const unsigned seed : chosen_seeds(300)) {
    INFO("seed ", seed);
    Dice dice(seed);
    const OpenAir air({.temperature = dice.one_of({-100, 15, 70}),
                       .humidity = dice.one_of({0, 60, 100}),
                       .pressure = dice.one_of({100, 120'000}),
                       .meteorological_range = dice.one_of({1, 9000, 1e6}),
                       .aerosol = static_cast<Aerosol>(seed % 6),
                       .rain = dice.one_of({0, 500}),
                       .snowfall = dice.one_of({0, 100}),
                       .fog_height = dice.one_of({0, 40, 5000})});
    const Vec3 from{dice(-1e5, 1e5), 0, dice.one_of({-5e5, 0, 40, 5e5})};
    const Vec3 to{dice(-1e5, 1e5), 0, from.z + dice.one_of({0, 1e-9, -300, 4e5})};
    const Band band = all_bands[seed / 6 % 4];
    for (const auto& haze : {beer_haze(1), band_haze(1)}) {
      const double depth = depth_of(haze, air, from, to, band);
      CHECK(std::isfinite(depth));
      CHECK(depth_of(haze, air, to, from, band) == within_percent(depth, 1e-6));
      CHECK(depth_of(haze, air, from, from + (to - from) * 0.5, band) <= depth * (1 + 1e-9));
      CHECK(depth_of(haze, air, from, from, band) == 0);
    }
  }
}

}  // namespace
}  // namespace dtc::test
