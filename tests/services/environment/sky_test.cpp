#include "services/environment/cloud_layers.hpp"
#include "services/environment/daylight.hpp"
#include "services/environment/ephemeris.hpp"
#include "tests/services/environment/open_air.hpp"
#include "tests/support/dice.hpp"

namespace dtc::test {
namespace {

using environment::luminance_of;

Vec3 toward(double azimuth, double elevation) {
  return with_z(Vec2{std::sin(radians(azimuth)), std::cos(radians(azimuth))} * std::cos(radians(elevation)),
                std::sin(radians(elevation)));
}

double degrees_between(const Vec3& a, const Vec3& b) {
  return std::atan2(length(cross(a, b)), dot(a, b)) / radians(1);
}

Sky sky_of(const GeoOrigin& geo_origin, std::string_view time, const Weather& weather = {}) {
  return must(sky_at(geo_origin, must(read_utc(time)), weather));
}

/// With the moon on the sun's vertical circle, so many degrees further round it.
Sky sky_with_sun_at(double elevation, const Weather& weather = {}, double elongation = 0) {
  const double moon = elevation + elongation;
  Sky sky{
      .sun = {.elevation = elevation,
              .direction = toward(0, elevation),
              .distance = environment::astronomical_unit},
      .moon = {.elevation = std::asin(std::sin(radians(moon))) / radians(1), .direction = toward(0, moon)}};
  environment::add_light(sky, weather);
  return sky;
}

TEST_CASE("the sun and moon are within 0.02 degrees of PyEphem's") {
  double worst_sun = 0;
  double worst_moon = 0;
  for (const TableRow& row : atmosphere_table("sun_moon.csv")) {
    INFO(row.cells.at("time_utc"));
    const Sky sky = sky_of({row["lat_deg"], row["lon_deg"]}, row.cells.at("time_utc"));
    const auto error = [&](const Luminary& ours, const std::string& name) {
      const Vec3 theirs = toward(row[name + "_az_deg"], row[name + "_el_deg"]);
      return std::max(degrees_between(ours.direction, theirs),
                      degrees_between(toward(ours.azimuth, ours.elevation), theirs));
    };
    CHECK(error(sky.sun, "sun") < 0.02);
    CHECK(error(sky.moon, "moon") < 0.02);
    CHECK(sky.moon_fraction == near(row["moon_illuminated_fraction"], 0.003));
    CHECK(sky.sun.distance == within_percent(row["sun_dist_au"] * 149'597'870'700, 0.01));
    CHECK(sky.moon.distance == within_percent(row["moon_topocentric_dist_km"] * 1000, 0.05));
    worst_sun = std::max(worst_sun, error(sky.sun, "sun"));
    worst_moon = std::max(worst_moon, error(sky.moon, "moon"));
  }
  MESSAGE("worst degrees: sun ", worst_sun, ", moon ", worst_moon);
}

TEST_CASE("illuminance is within 3 % of the two cases of USNO Circular 171") {
  const double noon = sky_of({-23.4, -135.8}, "1986-12-18T21:00:00Z").illuminance;
  const double sunset = sky_of({21.3, 39.5}, "1988-08-13T15:53:00Z").illuminance;
  CHECK(noon == within_percent(123'786, 3));
  CHECK(sunset == within_percent(697, 3));
  MESSAGE("lux: ", noon, " and ", sunset);
}

TEST_CASE("sunlight follows the circular's table, and is near the piecewise cubic") {
  for (const TableRow& row : atmosphere_table("sun_illuminance.csv")) {
    const double elevation = row["sun_el_deg"];
    INFO(elevation);
    const double lux = sky_with_sun_at(elevation).illuminance;
    CHECK(lux == within_percent(row["usno171_lux"] + 0.0005, 0.5));
    if (elevation >= -9) CHECK(lux == within_percent(row["piecewise_cubic_lux"], elevation >= 2 ? 12.5 : 30));
  }
}

TEST_CASE("moonlight follows the circular's table, by elevation and phase") {
  for (const TableRow& row : atmosphere_table("moon_illuminance.csv")) {
    const double elongation = 180 - row["phase_angle_deg"];
    const double elevation = row["moon_el_deg"];
    INFO(elevation, " degrees up, and ", elongation, " from the sun");
    // The sun is put out of the sky, but keeps its direction, which gives the phase.
    Sky sky = sky_with_sun_at(elevation - elongation, {}, elongation);
    sky.sun.elevation = -90;
    environment::add_light(sky, {});
    CHECK(sky.illuminance - 0.0005 == within_percent(row["usno171_lux"], 1));
  }
}

TEST_CASE("the three layers pass the flux that Shapiro's formulas give") {
  const Weather overcast{.low_cover = 1, .low_form = CloudForm::stratus};
  CHECK(environment::flux_through_layers({}, 0, 1) == near(0.786, 0.001));
  CHECK(environment::flux_through_layers({}, 0, 0.5) == near(0.753, 0.001));
  CHECK(environment::flux_through_layers(overcast, 0, 1) == near(0.349, 0.001));
  CHECK(environment::flux_through_layers(overcast, 0, 0.5) == near(0.281, 0.001));

  const Sky sky = sky_with_sun_at(90, overcast);
  CHECK(sky.illuminance == within_percent(123'786 * 0.349 / 0.786, 0.5));
  CHECK(sky.shortwave == within_percent(1361 * 0.349, 0.5));
  CHECK(sky.sun.illuminance == 0);
  CHECK(sky.diffuse == within_percent(sky.illuminance, 1e-9));
}

TEST_CASE("more cover in any layer gives less sunlight and more heat") {
  for (const auto cover : {&Weather::low_cover, &Weather::middle_cover, &Weather::high_cover}) {
    for (const double elevation : {5.0, 30.0, 80.0}) {
      Weather weather;
      Sky last = sky_with_sun_at(elevation);
      for (int tenths = 1; tenths <= 10; ++tenths) {
        weather.*cover = tenths / 10.0;
        const Sky sky = sky_with_sun_at(elevation, weather);
        INFO(tenths, " tenths, with the sun at ", elevation);
        CHECK(sky.illuminance <= last.illuminance);
        CHECK(sky.sun.illuminance < last.sun.illuminance);
        CHECK(sky.longwave > last.longwave);
        last = sky;
      }
      CHECK(last.illuminance < 0.9 * sky_with_sun_at(elevation).illuminance);
    }
  }
}

TEST_CASE("fog hides the sun, and a raining overcast is darker than a dry one") {
  const Sky fog = sky_with_sun_at(40, {.fog_height = 200, .fog_range = 100});
  CHECK(fog.sun.illuminance < 1);
  CHECK(fog.illuminance < sky_with_sun_at(40).illuminance);
  CHECK(sky_with_sun_at(40, {.rain = 5, .low_cover = 1}).illuminance <
        0.8 * sky_with_sun_at(40, {.low_cover = 1}).illuminance);
}

TEST_CASE("the light fades through dusk without a step") {
  double last = sky_with_sun_at(5).illuminance;
  for (int hundredths = 499; hundredths > -1500; --hundredths) {
    const double lux = sky_with_sun_at(hundredths / 100.0).illuminance;
    REQUIRE((lux < last && lux > 0.98 * last));
    last = lux;
  }
}

TEST_CASE("the sky is blue by day, red toward a setting sun, and grey when overcast") {
  const Sky day = sky_with_sun_at(60);
  CHECK(day.zenith[2] > 2 * day.zenith[0]);
  CHECK(luminance_of(day.horizon) > luminance_of(day.zenith));
  CHECK(day.sun.colour[2] > 0.9);
  const Sky sunset = sky_with_sun_at(1);
  CHECK(sunset.glow[0] > 5 * sunset.glow[2]);
  CHECK(sunset.sun.colour[2] < 0.2);
  const Sky overcast = sky_with_sun_at(60, {.low_cover = 1});
  CHECK(overcast.zenith[2] == within_percent(overcast.zenith[0], 10));
  CHECK(overcast.glow == Colour{});
}

TEST_CASE("at the poles the sun circles at the height of its declination") {
  for (const char* time : {"2000-06-21T00:00Z", "2000-06-21T07:00Z", "2000-06-21T15:00Z"}) {
    CHECK(sky_of({90, 0}, time).sun.elevation == near(23.44, 0.01));
    CHECK(sky_of({-90, 120}, time).sun.elevation == near(-23.44, 0.01));
  }
}

TEST_CASE("a world whose north is turned has its directions turned, but not its azimuths") {
  const Sky plain = sky_of({}, "2010-03-11T09:00Z");
  const Sky turned = sky_of({.north = 90}, "2010-03-11T09:00Z");
  CHECK(turned.sun.azimuth == plain.sun.azimuth);
  CHECK(turned.sun.direction.x == near(plain.sun.direction.y, 1e-12));
  CHECK(turned.sun.direction.y == near(-plain.sun.direction.x, 1e-12));
}

TEST_CASE("under any weather the direct and diffuse light add up, and the sky is no hotter than the air") {
  for (const unsigned seed : chosen_seeds(300)) {
    INFO("seed ", seed);
    Dice dice(seed);
    const auto cover = [&] { return dice.one_of({0, 0, 1, dice(0, 1)}); };
    const Weather weather{.temperature = dice(-100, 70),
                          .humidity = 100 * cover(),
                          .meteorological_range = dice.one_of({1, 3000, 23'000, 1e6}),
                          .rain = 500 * cover(),
                          .fog_height = dice.one_of({0, 0, 20, 5000}),
                          .low_cover = cover(),
                          .middle_cover = cover(),
                          .high_cover = cover()};
    const double time = dice.one_of({earliest_time, latest_time, dice(earliest_time, latest_time)});
    const Sky sky = must(sky_at({dice(-90, 90), dice(-180, 180)}, time, weather));
    // Refraction lifts a beam by up to 0.011 in its sine.
    const auto level = [](const Luminary& light, double lift) {
      return light.illuminance * std::max(light.direction.z + lift, 0.0);
    };
    CHECK(sky.illuminance * (1 + 1e-9) >=
          sky.diffuse + level(sky.sun, 0) + level(sky.moon, 0) - 1e-4 * sky.illuminance);
    CHECK(sky.illuminance <= (sky.diffuse + level(sky.sun, 0.011) + level(sky.moon, 0.011)) * (1 + 1e-9));
    CHECK((sky.shortwave >= 0 && sky.shortwave < 1200));
    CHECK((sky.longwave > 0 && sky.longwave < 5.671e-8 * std::pow(weather.temperature + 273.15, 4)));
    CHECK((luminance_of(sky.zenith) > 0 && luminance_of(sky.horizon) > 0 && luminance_of(sky.glow) >= 0));
  }
}

TEST_CASE("a sky names the value that is out of range") {
  check_error(sky_at({.latitude = 90.1}, 0), ErrorCode::invalid_argument, "latitude");
  check_error(sky_at({.longitude = no_height}, 0), ErrorCode::invalid_argument, "longitude");
  check_error(sky_at({.north = infinity}, 0), ErrorCode::invalid_argument, "north");
  check_error(sky_at({}, 0, {.low_cover = 8}), ErrorCode::invalid_argument, "low_cover");
  for (const double time : {earliest_time - 1, latest_time + 1, no_height}) {
    check_error(sky_at({}, time), ErrorCode::invalid_argument, "1900 to 2099");
    CHECK(utc_text(time).empty());
  }
}

TEST_CASE("a time reads the same in each of its spellings") {
  for (const char* text :
       {"2005-08-29T20:24:00Z", "2005-08-29 13:24-07:00", "2005-08-29t20:24z", "20050829T202400Z",
        " 2005-08-29 20:24\r\n", "2005-08-30T01:54+0530", "2005-08-29 22:24:00.000 +02"}) {
    INFO(text);
    CHECK(must(read_utc(text)) == 1'125'347'040);  // From GNU date.
  }
  CHECK(must(read_utc("1970-01-02")) == 86'400);
  CHECK(must(read_utc("1970-01-01T24:00")) == 86'400);
  CHECK(must(read_utc("1969-12-31T23:59:58,5Z")) == -1.5);
  CHECK(utc_text(1'125'347'040.9) == "2005-08-29T20:24:00Z");
  CHECK(utc_text(-0.5) == "1969-12-31T23:59:59Z");
  CHECK(utc_text(earliest_time) == "1900-01-01T00:00:00Z");
  CHECK(utc_text(latest_time) == "2099-12-31T23:59:59Z");
}

TEST_CASE("a time that cannot be read is quoted, with the part at fault") {
  const auto refused = [](const char* text, const char* why) {
    check_error(read_utc(text), ErrorCode::invalid_argument, std::string("'") + text + "' " + why);
  };
  for (const char* text : {"", "noon", "1900-02-29", "2005-13-01", "2005-8-29", "29/08/2005"}) {
    refused(text, "does not start with a date");
  }
  for (const char* text :
       {"2005-08-29T", "2005-08-29T24:01", "2005-08-29T12:60", "2005-08-29T12:00:", "2005-08-29T12:00:00."}) {
    refused(text, "has a time of day");
  }
  for (const char* text : {"2005-08-29T12:00 PST", "2005-08-29T12:00+25", "2005-08-29T12:00Z1"})
    refused(text, "ends in");
  for (const char* text : {"1899-12-31T23:59", "2100-01-01"}) refused(text, "is outside the years");
}

TEST_CASE("an opaque path glows as a black body in the infrared, and scatters more toward a low sun") {
  const Sky night = sky_with_sun_at(-60);
  const Weather warm{.temperature = 26.85};
  // Planck's law at 300 K, summed over 100,000 steps of each band.
  CHECK(environment::airlight(night, warm, Band::mid_ir, {1, 0, 0}) == within_percent(1.866, 0.05));
  CHECK(environment::airlight(night, warm, Band::far_ir, {1, 0, 0}) == within_percent(38.5, 0.05));
  const Sky sunset = sky_with_sun_at(2);
  CHECK(environment::airlight(sunset, warm, Band::visible, {0, 1, 0}) >
        2 * environment::airlight(sunset, warm, Band::visible, {0, -1, 0}));
  CHECK(environment::airlight(sky_with_sun_at(90), warm, Band::near_ir, {0, 0, 1}) >
        1e6 * environment::airlight(night, warm, Band::near_ir, {0, 0, 1}));
}

}  // namespace
}  // namespace dtc::test
