#include <dtc/weather_feed.h>

#include <vector>

#include "tests/capi/c_host.hpp"
#include "tests/support/checks.hpp"

namespace dtc::test {
namespace {

TEST_CASE("in C, a feed's values are converted and brought into range") {
  // The vapour pressures at 10 and 20 degrees are 1,228 and 2,339 Pa.
  CHECK(dtc_humidity_from_dew_point(20, 10) == near(52.5, 0.3));
  // Koschmieder's 3.912 for a contrast of 2 %, and 2.996 for 5 %.
  CHECK(dtc_range_from_visibility(1000, 0, 0) == near(1305.9, 0.5));
  double humidity = 104;
  ok(dtc_within_range(DTC_DATUM_HUMIDITY, &humidity));
  CHECK(humidity == 100);
}

TEST_CASE("in C, a grid that is too large for one message reaches an environment in parts") {
  std::vector<float> values(std::size_t{200} * 200, 5);
  std::fill(values.begin() + 20'000, values.end(), 25);
  dtc_weather_message grid = by(dtc_default_weather_message);
  grid.kind = DTC_WEATHER_GRIDDED;
  grid.datum = DTC_DATUM_TEMPERATURE;
  grid.columns = grid.rows = 200;
  grid.layers = 1;
  grid.first = {-995, -995, 0};
  grid.step = {10, 10, 1};
  grid.values = values.data();
  grid.value_count = values.size();

  const CCore core;
  dtc_environment_settings settings = by(dtc_default_environment_settings);
  settings.grid = {{{-1000, -1000, 0}, {1000, 1000, 1000}}, 2, 2, 1};
  dtc_environment* air = nullptr;
  ok(dtc_connect_environment(core, &settings, &air));
  CHECK(dtc_send_weather(air, &grid, 1) != DTC_OK);
  const dtc_weather_messages_fn send = [](void* context, const dtc_weather_message* parts, size_t count) {
    return dtc_send_weather(static_cast<dtc_environment*>(context), parts, count);
  };
  ok(dtc_weather_in_parts(&grid, send, air, sizeof grid));
  for (const double north : {-500, 500}) {
    dtc_weather weather;
    ok(dtc_get_weather(air, {500, north, 2}, 0, &weather, sizeof weather));
    CHECK(weather.temperature == near(north < 0 ? 5 : 25, 1e-6));
  }
  dtc_destroy_environment(air);
}

}  // namespace
}  // namespace dtc::test
