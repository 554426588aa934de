#include <map>

#include "tests/services/environment/fieldwork.hpp"
#include "tests/support/dice.hpp"

namespace dtc::test {
namespace {

constexpr DataMask temperature = mask_of(Datum::temperature);

/// Four by four cells of 100 m, from the origin.
EnvironmentSettings small(std::uint32_t layers = 1) {
  return {.grid = {{{0, 0, 0}, {400, 400, 400}}, 4, 4, layers}};
}

TEST_CASE("a fine value goes up as a mean, and a coarse one down as a copy") {
  for (const std::uint32_t layers : {1U, 4U}) {
    Fieldwork field(small(layers));
    const double children = layers == 1 ? 4 : 8;
    const Box3 corner{{1, 1, 1}, {2, 2, 2}};
    must(field.air.refine(corner, 2));
    CHECK(field.air.statistics().cells == 16 * layers + 2 * children);
    must(field.air.set_weather_cells(corner, 2, temperature, {.temperature = 47, .humidity = 1}));
    CHECK(field.weather({20, 20, 20}).temperature == 47);
    CHECK(field.weather({20, 20, 20}).humidity == 50);
    CHECK(field.weather({30, 20, 20}).temperature == 15);
    CHECK(field.weather({20, 20, 30}).temperature == (layers == 1 ? 47 : 15));
    CHECK(field.weather({20, 20, 20}, 1).temperature == 15 + 32 / children);
    CHECK(field.weather({20, 20, 20}, 0).temperature == 15 + 32 / children / children);

    must(field.air.coarsen(corner, 1));
    CHECK(field.air.statistics().cells == 16 * layers + children);
    CHECK(field.weather({20, 20, 20}).temperature == 15 + 32 / children);
    must(field.air.set_weather_cells(corner, 0, temperature, {.temperature = -3}));
    CHECK(field.weather({20, 20, 20}).temperature == -3);
    CHECK(field.weather({90, 90, 90}).temperature == -3);
    CHECK(field.weather({110, 90, 90}).temperature == 15);
  }
}

TEST_CASE("a parent has the choice that most of its children have") {
  Fieldwork field(small());
  must(field.air.refine(column({0, 0}, {100, 100}), 1));
  must(field.air.set_weather_cells(all_space, 0, mask_of(Datum::aerosol), {.aerosol = Aerosol::urban}));
  must(field.air.set_weather_cells(column({0, 0}, {50, 50}), 1, mask_of(Datum::aerosol),
                                   {.aerosol = Aerosol::none}));
  CHECK(field.weather({10, 10, 0}).aerosol == Aerosol::none);
  CHECK(field.weather({10, 10, 0}, 0).aerosol == Aerosol::urban);
}

TEST_CASE("a query outside the grid has the nearest cell") {
  Fieldwork field(small());
  const Box3 corner = column({399, 399}, {400, 400});
  must(field.air.refine(corner, 3));
  must(field.air.set_weather_cells(corner, 3, temperature, {.temperature = 30}));
  CHECK(field.weather({1e7, 1e300, -5}).temperature == 30);
  CHECK(field.weather({1e7, 380, 0}).temperature == 15);
  CHECK(field.air.changes(column({500, 500}, {600, 600}), field.air.revision() - 1) == temperature);
}

TEST_CASE("update flags say what changed where, and since when") {
  Fieldwork field(small());
  must(field.air.refine(column({0, 0}, {100, 100}), 1));
  const std::uint64_t start = field.air.revision();
  must(field.air.set_weather_cells(column({60, 60}, {70, 70}), 1, all_weather, {.temperature = 20}));
  const std::uint64_t middle = field.air.revision();
  must(field.air.set_weather_cells(column({310, 0}, {320, 10}), 0, all_weather, {.rain = 2}));
  CHECK(field.air.changes(all_space, start) == mask_of(Datum::temperature, Datum::rain));
  CHECK(field.air.changes(all_space, middle) == mask_of(Datum::rain));
  CHECK(field.air.changes(column({50, 50}, {300, 300}), start) == temperature);
  CHECK(field.air.changes(column({0, 0}, {50, 300}), start) == 0);

  const std::uint64_t end = field.air.revision();
  must(field.air.set_weather_cells(column({310, 0}, {320, 10}), 0, all_weather, {.rain = 2}));
  CHECK(field.air.revision() == end);
  must(field.air.coarsen(all_space, 0));
  CHECK(field.air.changes(column({0, 0}, {10, 10}), end) == temperature);
}

TEST_CASE("after random edits the database is a plain fine grid's equal, and misses no change") {
  for (const unsigned seed : chosen_seeds(5)) {
    CAPTURE(seed);
    Dice dice(seed);
    Fieldwork field(small());
    std::map<std::pair<int, int>, double> plain;  // By cells of 25 m.
    const auto each_cell = [](const auto& visit) {
      for (int i = 0; i < 256; ++i)
        visit(std::pair(i % 16, i / 16), Vec3{i % 16 * 25 + 12.0, (i >> 4) * 25 + 12.0, 0});
    };
    each_cell([&](auto cell, const Vec3&) { plain[cell] = 15; });
    for (int round = 0; round < 30; ++round) {
      const auto level = static_cast<std::uint32_t>(dice(0, 3));
      const int size = 4 >> level;
      const int x = static_cast<int>(dice(0, 16)) / size;
      const int y = static_cast<int>(dice(0, 16)) / size;
      const Box3 region =
          column({25.0 * size * x, 25.0 * size * y}, {25.0 * size * (x + 1), 25.0 * size * (y + 1)});
      const auto is_inside = [&](auto cell) { return cell.first / size == x && cell.second / size == y; };
      const auto before = plain;
      const std::uint64_t revision = field.air.revision();
      double value = std::round(dice(-40, 40));
      must(field.air.refine(region, level));
      if (dice.one_in(3)) {
        value = 0;
        each_cell(
            [&](auto cell, const Vec3&) { value += is_inside(cell) ? plain[cell] / (size * size) : 0; });
        must(field.air.coarsen(region, level));
      } else {
        must(field.air.set_weather_cells(region, level, temperature, {.temperature = value}));
      }
      each_cell([&](auto cell, const Vec3& at) {
        if (is_inside(cell)) plain[cell] = value;
        REQUIRE(field.weather(at).temperature == near(plain[cell], 1e-9));
        if (std::abs(plain[cell] - before.at(cell)) > 1e-9)
          REQUIRE(field.air.changes({at, at}, revision) == temperature);
      });
    }
  }
}

TEST_CASE("a station sets its own cell and those within its radius") {
  Fieldwork field(small(4));
  must(field.air.send(ObservedWeather{{.temperature = 3, .rain = 9}, temperature, {101, 150}, 120}));
  CHECK(field.weather({150, 150, 350}).temperature == 3);
  CHECK(field.weather({50, 250, 0}).temperature == 3);
  CHECK(field.weather({250, 150, 0}).temperature == 15);
  CHECK(field.weather({150, 150, 0}).rain == 0);
  must(field.air.send(ObservedWeather{{.temperature = 5}, temperature, {399, 399}, 0}));
  CHECK(field.weather({310, 310, 0}).temperature == 5);
}

TEST_CASE("a grid is interpolated in plan and in height, and leaves the cells beyond it") {
  Fieldwork field(small(4));
  // 1 degree for each 100 m east, 2 north and -4 up.
  must(field.air.send(GriddedWeather{
      Datum::temperature, {0, 0, 0}, {200, 400, 400}, 2, 2, 2, {0, 2, 8, 10, -16, -14, -8, -6}}));
  CHECK(field.weather({150, 250, 50}).temperature == near(1.5 + 5 - 2, 1e-9));
  CHECK(field.weather({250, 50, 350}).temperature == near(2 + 1 - 14, 1e-9));
  CHECK(field.weather({350, 50, 50}).temperature == 15);
}

TEST_CASE("bad weather is named, and the last good weather stays") {
  Fieldwork field(small());
  must(field.air.send(only(Datum::rain, 4)));
  const std::vector<WeatherMessage> batch{only(Datum::rain, 8), UniformWeather{{.humidity = 120}}};
  check_error(field.air.send(batch), ErrorCode::invalid_argument, "humidity is 120");
  check_error(field.air.send(GriddedWeather{.columns = 2, .values = {1}}), ErrorCode::invalid_argument,
              "has 1 values");
  check_error(field.air.send(GriddedWeather{.values = {std::nanf("")}}), ErrorCode::invalid_argument,
              "temperature");
  check_error(field.air.send(GriddedWeather{.columns = 1U << 31U, .rows = 1U << 31U}),
              ErrorCode::limit_exceeded, "in parts");
  check_error(field.air.send(ObservedWeather{.at = {infinity, 0}}), ErrorCode::invalid_argument,
              "station's place");
  check_error(field.air.refine(all_space, 8), ErrorCode::limit_exceeded, "300000 cells");
  check_error(field.air.refine(column({1, 0}, {0, 0}), 1), ErrorCode::invalid_argument, "minimum");
  check_error(connect_environment(field.core, {.grid = {.columns = 0}}), ErrorCode::invalid_argument,
              "columns");
  check_error(connect_environment(field.core, {.silt = {{"sandy-lome"}}}), ErrorCode::invalid_argument,
              "sandy-loam");
  CHECK(field.weather({}) == Weather{.rain = 4});
  CHECK(field.air.statistics().cells == 16);
}

TEST_CASE("the messages in force are limited, and uniform weather makes room") {
  Fieldwork field(small());
  std::vector<WeatherMessage> stations;
  for (std::size_t i = 0; i < max_weather_messages; ++i)
    stations.emplace_back(ObservedWeather{.at = {static_cast<double>(i), 0}, .radius = 0});
  must(field.air.send(stations));
  must(field.air.send(stations.front()));
  check_error(field.air.send(ObservedWeather{}), ErrorCode::limit_exceeded, "4096 messages");
  must(field.air.send(UniformWeather{}));
  must(field.air.send(ObservedWeather{}));
}

}  // namespace
}  // namespace dtc::test
