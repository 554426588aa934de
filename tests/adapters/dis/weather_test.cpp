#include <numbers>

#include <dtc/weather_feed.hpp>

#include "tests/adapters/dis/open_air.hpp"

namespace dtc::test {
namespace {

using dis::GriddedData;
using Coordinates = GriddedData::Coordinates;

constexpr double degree = std::numbers::pi / 180;

dis::GridValues component(Datum datum, std::vector<double> values) {
  return {.sample_type = static_cast<std::uint16_t>(0x4400 + static_cast<int>(datum)),
          .values = std::move(values)};
}

dis::GridAxis axis(double initial, double final, std::uint16_t points) {
  return {initial, final, points, 1, points};
}

/// The temperature is x / 100 + y / 10.
GriddedData slope() {
  return {.id = {{9, 9}},
          .field = 1,
          .axes = {axis(-400, 400, 2), axis(-400, 400, 2)},
          .components = {component(Datum::temperature, {-44, -36, 36, 44})}};
}

double temperature(const Environment& air, const Vec3& at) {
  return must(air.weather(at)).temperature;
}

/// 2.5 degrees east of its zone's meridian, at 60 north, where true north is 2.17 degrees left of y.
dis::GatewaySettings in_utm() {
  return {.placement = {.crs = "EPSG:32633", .origin = {639'405, 6'654'045}}, .carry_ground = true};
}

const double convergence = std::atan(std::tan(2.5 * degree) * std::sin(60 * degree));

}  // namespace

TEST_CASE("a grid is taken in by the gateway that computes, and reaches its replicas") {
  OpenAir open;
  Environment& leader = open.join({.send_weather = true});
  const Environment& replica = open.join({.send_weather = true});
  open.run(1);
  open.exercise.send(slope());
  open.run(2);
  CHECK(temperature(replica, {100, -300, 0}) == near(-29, 1e-4));
  CHECK(temperature(replica, {-300, 100, 0}) == near(7, 1e-4));
  CHECK(open.counts(0).grids == 1);
  CHECK(open.counts(1).grids == 0);
  CHECK(open.overheard<GriddedData>().empty());

  // A heartbeat is no news, and does not undo what came after it.
  must(leader.send(UniformWeather{{.temperature = 3}, mask_of(Datum::temperature)}));
  open.exercise.send(slope());
  open.run(0.2);
  CHECK(temperature(leader, {}) == 3);
}

TEST_CASE("a grid in parts holds only once it is whole, in any order") {
  OpenAir open;
  const Environment& air = open.join({}, on_the_equator(), {{{-400, -400, 0}, {400, 400, 400}}, 4, 4, 2});
  // Its irregular third axis points down: 300 m above the origin, and at it.
  GriddedData upper = slope();
  upper.total = 2;
  upper.coordinates = Coordinates::east_north_down;
  upper.axes.push_back({-300, 0, 2, 1, 1, 0, {0}, 10, -300});
  GriddedData lower = upper;
  lower.number = 2;
  lower.axes[2].first = 1;
  lower.axes[2].places = {30};
  lower.components[0] = {0x4400, dis::GridValues::Form::scaled, 0.5, -10, {80, 80, 80, 80}};
  for (int i = 0; i < 2; ++i) open.exercise.send(lower);
  open.run(0.2);
  CHECK(temperature(air, {100, 100, 300}) == Weather{}.temperature);
  open.exercise.send(upper);
  open.run(0.2);
  CHECK(temperature(air, {100, 100, 300}) == near(11, 1e-4));
  CHECK(temperature(air, {100, 100, 100}) == near(30 * 2 / 3.0 + 11 / 3.0, 1e-4));
}

TEST_CASE("a grid in latitude and longitude is placed, and its wind is turned") {
  OpenAir open;
  dis::EnvironmentLink link;
  link.samples.push_back({11, Datum::temperature, 1, -273.15});
  const Environment& air = open.join(link, in_utm(), {{{-1, -1, 0}, {1, 1, 1}}, 1, 1});
  GriddedData grid{.id = {{9, 9}},
                   .coordinates = Coordinates::lat_lon_height,
                   .axes = {axis(61, 59, 2), axis(17, 19, 2)},
                   .components = {{.sample_type = 11, .values = {283.15, 273.15, 303.15, 293.15}},
                                  component(Datum::wind_east, {3, 3, 3, 3})}};
  open.exercise.send(grid);
  grid.field = 2;
  grid.components = {component(Datum::wind_north, {10, 10, 10, 10})};
  open.exercise.send(grid);
  open.run(0.2);
  const Weather weather = must(air.weather({}));
  CHECK(weather.temperature == near(10, 0.02));
  CHECK(weather.wind_east == near(3 * std::cos(convergence) - 10 * std::sin(convergence), 0.002));
  CHECK(weather.wind_north == near(10 * std::cos(convergence) + 3 * std::sin(convergence), 0.002));
}

TEST_CASE("a grid that is unknown, unsound or elsewhere is counted, and the weather stays") {
  OpenAir open;
  const Environment& air = open.join();
  std::array<GriddedData, 6> grids;
  grids.fill(slope());
  grids[0].components[0].sample_type = 0;
  grids[1].components[0].values.pop_back();
  grids[2].axes[0].first = 1;
  grids[3].axes[0].final = -400;
  grids[4].orientation.psi = 1;
  grids[5].axes[0] = axis(5000, 6000, 2);
  for (const GriddedData& grid : grids) open.exercise.send(grid);
  open.run(0.2);
  CHECK(open.counts().unknown_processes == 1);
  CHECK(open.counts().refused == 4);
  CHECK(open.counts().elsewhere == 1);
  CHECK(must(air.weather({})) == Weather{});

  // One that covers some cells leaves the others.
  grids[5].axes[0] = axis(100, 300, 2);
  open.exercise.send(grids[5]);
  open.run(0.2);
  CHECK(temperature(air, {100, 100, 0}) == near(6, 1e-4));
  CHECK(temperature(air, {-100, 100, 0}) == Weather{}.temperature);
}

TEST_CASE("our weather goes out in true axes, is repeated, and does not come back") {
  OpenAir open;
  const dis::EnvironmentLink link{.send_weather = true, .weather_heartbeat = 3};
  Environment& ours = open.join(link, in_utm());
  dis::GatewaySettings apart = in_utm();
  ++apart.datum_id;
  const Environment& stranger = open.join(link, apart);
  must(ours.send(
      UniformWeather{{.wind_north = 10, .aerosol = Aerosol::urban}, wind_data | mask_of(Datum::aerosol)}));
  open.run(5);
  const Weather copy = must(stranger.weather({100, 100, 0}));
  CHECK(copy.wind_east == near(0, 0.002));
  CHECK(copy.wind_north == near(10, 0.002));
  CHECK(copy.aerosol == Aerosol::urban);
  const std::vector<GriddedData> sent = open.overheard<GriddedData>();
  REQUIRE(sent.size() == 4);
  for (const GriddedData& grid : sent) CHECK(grid.id.simulator == dis::Simulator{1, 1});
  CHECK(sent[0].axes.at(0).initial == near(60 - 300 / 111'400.0, 0.001));
  const dis::GridValues& east = sent[0].components.at(0);
  CHECK(east.values.at(0) * east.scale + east.offset == near(10 * std::sin(convergence), 0.002));
  CHECK(open.counts(0).grids == 0);
  CHECK(open.counts(1).grids == 2);
}

TEST_CASE("a large field crosses a lossy network in small PDUs, with heartbeats to fill the gaps") {
  OpenAir open({.loss = 0.2});
  const WeatherGrid cells{{{-4000, -4000, 0}, {4000, 4000, 900}}, 30, 25, 3};
  Environment& ours = open.join({.send_weather = true, .weather_heartbeat = 1}, on_the_equator(), cells);
  const Environment& stranger = open.join({}, on_another_ground(), cells);
  GriddedWeather field = centres_of(cells, Datum::humidity);
  for (std::size_t i = 0; i < field.values.size(); ++i)
    field.values[i] = static_cast<float>(i * 37 % 1000) / 10;
  must(ours.send(field));
  open.run(8);
  double worst = 0;
  for (std::size_t i = 0; i < field.values.size(); ++i)
    worst = std::max(worst, std::abs(must(stranger.weather(place_of(field, i))).humidity - field.values[i]));
  CHECK(worst < 0.5);
  for (const std::string& datagram : open.exercise.overheard())
    CHECK((datagram[2] != 42 || datagram.size() <= 1400));
}

}  // namespace dtc::test
