#include <dtc/environment.hpp>

#include "tests/adapters/scenario/play.hpp"

namespace dtc::test {
namespace {

/// The keys start on line 3, and the file `other` lies beside them.
Result<std::unique_ptr<Exercise>> staged(std::string_view keys, std::string_view other = "",
                                         const std::string& terrain = "builtin = 'flat'") {
  return staged_with("duration = 2\nterrain = {" + terrain + "}\n" + std::string(keys), other);
}

std::unique_ptr<Exercise> played(std::string_view keys, std::string_view other = "",
                                 const std::string& terrain = "builtin = 'flat'") {
  std::unique_ptr<Exercise> exercise = must(staged(keys, other, terrain));
  play(*exercise);
  return exercise;
}

Weather weather_at(const Exercise& exercise, Vec2 at = {}) {
  return must(exercise.environment()->weather(with_z(at, 2)));
}

Condition condition_of(const Core& core) {
  const Vec2 at;
  Condition condition;
  must(core.conditions({&at, 1}, {&condition, 1}));
  return condition;
}

constexpr std::string_view three_reports = R"(METAR EDDN 311150Z 27010KT 9999 FEW030 12/05 Q1015=
METAR EDDN 312350Z 18004KT 4000 RA OVC008 08/07 Q1009=
METAR EDDN 010050Z 09020KT 9999 SCT040 M02/M08 Q1021=
)";

TEST_CASE("faulty weather, smoke or flares are refused with their file and line") {
  struct Case {
    std::string_view keys, other, words;
  };
  const std::vector<Case> cases{
      {"[environment]\nhumidty = 3", "",
       "s.toml:4: unknown key 'environment.humidty'; the nearest known key is 'environment.humidity'"},
      {"[environment]\ntime_rate = 50000", "", "s.toml:4: environment.time_rate"},
      {"[environment]\nhumidity = 120", "", "s.toml:4: environment.humidity is refused: humidity is 120"},
      {"[environment]\naerosol = 'radiation_fog'", "",
       "s.toml:4: environment.aerosol is 'radiation_fog', which is no known aerosol; the nearest is "
       "'radiation-fog'"},
      {"[environment]\ntime = 'noon'", "", "s.toml:4: environment.time is refused"},
      {"[environment]\ntime = 12:00:00", "", "s.toml:4: environment.time is refused"},
      {"[environment]\nmodels = 'other'", "illumination\n\ncluods\n", "other:3: "},
      {"[environment]\nmodels = 'other'", "illumination\n\ncluods\n", "'cluods'"},
      {"[environment]\nmodels = 'other'", "\r\n", "other is empty"},
      {"[environment]\nmodels = 'absent'", "", "absent: there is no such file"},
      {"[environment]\nmetar = 'EDDN 311150Z 27X10KT 9999 12/05 Q1015'", "",
       "s.toml:4: environment.metar is refused"},
      {"[environment]\nmetar = 'EDDN 311150Z 27X10KT 9999 12/05 Q1015'", "", "27X10KT"},
      {"[environment]\nmetar = 'EDDN 311150Z AUTO 27010KT 9999 NCD ///// Q1015'\nrequire = ['temperature']",
       "", "temperature"},
      {"[environment]\nmetar_file = 'other'", "no weather here",
       "s.toml:4: environment.metar_file is refused"},
      {"[environment]\nmetar_file = 'other'\nstation = 'EDDM'", three_reports,
       "s.toml:5: environment.station is 'EDDM', of which there is no report"},
      {"[environment]\nmetar = ['EDDN 311150Z 27010KT CAVOK 12/05 Q1015', 'EDDM 311150Z 27010KT CAVOK 12/05 "
       "Q1015']",
       "", "environment.station is missing, and the reports are of 2 stations"},
      {"[environment]\nforecast = 'other'", "",
       "s.toml:4: environment.forecast is refused: the terrain has no place on the Earth"},
      {"[environment]\nforecast = 'a'\nmetar_file = 'other'", three_reports,
       "s.toml:4: environment.forecast is one too many"},
      {"[environment]\nrequire = ['wind']", "", "s.toml:4: environment.require applies only with"},
      {"[[weather_change]]\ntime = 3", "", "s.toml:4: weather_change.time is 3, after the duration"},
      {"[[weather_change]]\nradius = 3", "", "s.toml:3: weather_change.at is missing"},
      {"[[weather_change]]\nhours = 1e9", "", "s.toml:4: weather_change.hours is"},
      {"[[smoke]]\nat = [0, 0]\nsource = 'incense'", "",
       "s.toml:5: smoke.source is 'incense', which is no known source of smoke"},
      {"[[flare]]\nat = [0, 0]", "", "s.toml:3: flare.round is missing"},
      {"[[smoke_source]]\nname = 'a'\nburn_mass = -1", "", "s.toml:3: smoke_source is refused"},
      {"[environment]\n[[snow_change]]\nweather = {hours = 1}", "",
       "s.toml:5: snow_change.weather would act on the snow alone"},
  };
  for (const auto& [keys, other, words] : cases) {
    const std::string found = outcome(staged(keys, other));
    INFO(found, "\nshould hold\n", words);
    CHECK(found.find(words) != std::string::npos);
  }
}

TEST_CASE("a list chooses the models, and weather that it leaves without one is warned of") {
  const auto exercise = played("[environment]\nmodels = 'other'\nrain = 5", "illumination\r\nbeer-haze\r\n");
  CHECK(exercise->environment()->models().size() == 2);
  REQUIRE(exercise->warnings().size() == 1);
  CHECK(exercise->warnings()[0].ends_with(
      "s.toml:3: without the model 'uniform-weather', this weather is ignored"));
}

TEST_CASE("a scenario without weather has no environment") {
  CHECK(must(staged(""))->environment() == nullptr);
}

TEST_CASE("a change keeps the weather that it does not name, and may hold in one place") {
  const auto exercise =
      played(R"(environment = {temperature = 3, aerosol = 'advection-fog', wind_speed = 4, wind_from = 90}
weather_change = [{time = 1.5, wind_speed = 6}, {time = 1, wind_from = 180},
                  {time = 1, at = [20000, 0], radius = 3000, temperature = -9}])");
  const Weather here = weather_at(*exercise);
  CHECK(here.temperature == 3);
  CHECK(here.aerosol == Aerosol::advection_fog);
  CHECK(here.wind_east == near(0, 1e-5));
  CHECK(here.wind_north == near(6, 1e-5));
  CHECK(weather_at(*exercise, {20'500, 500}).temperature == -9);
}

TEST_CASE("the time of day runs at its rate, and skips hours") {
  const auto exercise = played(R"(environment = {time = 2005-08-29T13:00:00-07:00, time_rate = 60}
weather_change = [{time = 1, hours = 5}])");
  CHECK(utc_text(exercise->environment()->time() + 0.5) == "2005-08-30T01:02:00Z");
}

TEST_CASE("without a time it is midsummer noon, wherever the terrain is") {
  const auto exercise = played("[environment]", "", "builtin = 'flat', lonlat = [-122.2, 47.61]");
  CHECK(exercise->environment()->sky().sun.elevation == near(90 - 47.61 + 23.44, 0.1));
}

TEST_CASE("the weather follows a file of reports past the month's end, but for what is written") {
  const auto after = [](const std::string& hours) {
    return weather_at(
        *played("environment = {time = 2023-10-31T12:00:00Z, metar_file = 'other', pressure = 9e4}\n"
                "weather_change = [{time = 1, hours = " +
                    hours + "}]",
                three_reports));
  };
  CHECK(after("11").temperature == 12);
  CHECK(after("11").wind_east == near(5.144, 0.01));
  CHECK(after("12").rain > 0);
  const Weather last = after("13");
  CHECK(last.temperature == -2);
  CHECK(last.rain == 0);
  CHECK(last.pressure == 90'000);
}

TEST_CASE("a garbled report in a file is named with its line, and the last good weather stays") {
  std::string file(three_reports);
  file.replace(file.find("M02/M08"), 7, "M0Q/M08");
  const auto exercise = played(R"(environment = {time = 2023-10-31T12:00:00Z, metar_file = 'other'}
weather_change = [{hours = 20}])",
                               file);
  CHECK(weather_at(*exercise).temperature == 8);
  REQUIRE(exercise->warnings().size() == 1);
  CHECK(exercise->warnings()[0].find("other:3: ") != std::string::npos);
  CHECK(exercise->warnings()[0].find("M0Q/M08") != std::string::npos);
}

TEST_CASE("a forecast gives the weather and the time of day") {
  const auto file = outside_file("data/weather/gfs_20110110_f120_subset.grib2");
  if (!file) return;
  const auto exercise = played("environment.forecast = '" + file->string() + "'", "",
                               "builtin = 'flat', lonlat = [-122.5, 47.5]");
  // ecCodes gives 282.88 K and 98.5 % at that point of the grid.
  CHECK(weather_at(*exercise).temperature == near(9.73, 0.1));
  CHECK(weather_at(*exercise).humidity == near(98.5, 0.3));
  CHECK(utc_text(exercise->environment()->time()).starts_with("2011-01-15T"));
}

TEST_CASE("what [ground] fixes holds, and the weather does the rest") {
  const std::string frost =
      "weather_change = [{rain = 10, hours = 24}, {rain = 0, temperature = -15, hours = 72}]\n";
  const Condition free = condition_of(played(frost)->cores()[0]);
  CHECK(free.wetness > 0.5);
  CHECK(free.frost_depth > 0.1);
  const Condition held = condition_of(played(frost + "ground.wetness = 0.25")->cores()[0]);
  CHECK(held.wetness == 0.25);
  CHECK(held.frost_depth == free.frost_depth);
}

TEST_CASE("snowfall in the weather lays snow") {
  const auto exercise = played("weather_change = [{temperature = -8, snowfall = 2, hours = 10}]");
  const Winter winter = exercise->cores()[0].winter();
  CHECK(winter.depth * winter.density == within_percent(20, 10));
}

constexpr std::string_view screen = R"(
environment = {wind_speed = 3, wind_from = 270, stability = 'd'}
smoke_source = [{name = 'oil', burn_mass = 60, burn_time = 600, extinction = {visible = 7, far_ir = 0.02}}]
sight_line = [{time = 2, from = [40, -200], to = [40, 200]}, {time = 2, from = [-40, -200], to = [-40, 200]}]
)";

TEST_CASE("a peer's smoke hides what lies downwind from the eye, but not in the far infrared") {
  const auto exercise = played(
      std::string(screen) + "network.peers = 1\nsmoke = [{source = 'oil', at = [0, 0], age = 60, peer = 1}]");
  const auto& lines = exercise->answers().sight_lines;
  REQUIRE(lines.size() == 2);
  // A plume of 100 g/s in this wind has about 10 g/m2 across it there.
  CHECK(lines[0].bands.at(0).transmittance < 0.001);
  CHECK(lines[0].bands.at(3).air.smoke > 0.6);
  CHECK(lines[1].bands.at(0).air.smoke == near(1, 1e-3));
}

TEST_CASE("a flare lights the ground by the inverse square, until it is put out") {
  const auto light = [](const std::string& more) {
    const auto exercise = played(R"(environment.aerosol = 'none'
flare_round = [{name = 'lamp', intensity = 1e6, descent = 0, height = 200}]
flare = [{round = 'lamp', at = [0, 0], age = 10)" +
                                 more + "}]");
    const Vec3 at;
    AirSample sample;
    must(exercise->environment()->air({&at, 1}, {&sample, 1}));
    return sample.local_light;
  };
  CHECK(light("") == within_percent(25, 15));
  CHECK(light(", until = 0.5") == 0);
}

TEST_CASE("peers on a bad link end with the same weathered ground, and equal scenarios play equally") {
  constexpr std::string_view keys = R"(network = {peers = 2, loss = 0.3, latency = 0.1}
weather_change = [{time = 0.2, rain = 10, hours = 24}]
vehicle = [{model = 'truck', speed = 4, path = [[0, 0], [9, 0]], peer = 2}]
explosion = [{time = 1, at = [0, 20], tnt = 5, peer = 1}])";
  const auto exercise = played(keys);
  CHECK(condition_of(exercise->cores()[0]).wetness > 0.5);
  CHECK(condition_of(exercise->cores()[2]).wetness == condition_of(exercise->cores()[0]).wetness);
  CHECK(must(played(keys)->cores()[1].digest()) == must(exercise->cores()[0].digest()));
}

TEST_CASE("a vehicle waits for its time, and only one that can bog is stopped by the ground") {
  const auto exercise = played(R"(ground.wetness = 1
vehicle = [{model = 'truck', speed = 2, path = [[0, 0], [20, 0]], time = 0.5},
           {model = 'truck', speed = 2, path = [[0, 9], [20, 9]], can_bog = true},
           {model = 'm113', speed = 2, path = [[0, 18], [20, 18]], can_bog = true}])");
  const std::vector<scenario::Journey> journeys = exercise->journeys();
  CHECK(journeys.at(0).distance == near(3, 1e-9));
  CHECK(journeys.at(1).bogged.has_value());
  CHECK(journeys.at(1).distance < 3);
  CHECK(journeys.at(2).distance == near(4, 0.2));
}

}  // namespace
}  // namespace dtc::test
