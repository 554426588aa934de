#include "tests/adapters/scenario/scenario_text.hpp"

namespace dtc::test {
namespace {

using scenario::Scenario;

/// The keys start on line 2, and the file `other` lies beside them.
Result<Scenario> read_with(std::string_view keys, std::string_view other = "") {
  const TemporaryFolder folder;
  folder.write("other", other);
  return scenario::read_scenario(folder.write("s.toml", "duration = 10\n" + std::string(keys)));
}

std::vector<SnowWeather> weather_of(std::string_view file, const std::string& more = "") {
  const Scenario read = must(read_with("[[snow_change]]\nweather = 'other'\n" + more, file));
  return std::get<std::vector<SnowWeather>>(read.snow.at(0).what);
}

TEST_CASE("faulty snow, weather or people are refused with their line") {
  const std::vector<std::pair<std::string, std::string_view>> cases{
      {"[snow]\ndensity = 200\n\ndept = 1",
       ":5: snow.dept is refused: there is no key 'dept'; the nearest is 'depth'"},
      {"snow = {roughness = 0, depth = 11}", ":2: snow.depth is refused: depth is 11"},
      {"[snow]\ndepth = '1'", ":3: snow.depth is refused: depth is \"1\", but must be a number"},
      {"[snow]\nseason = \"winter\\\"\\ndepth = 1\"", ":3: snow.season is refused"},
      {"[snow]\n'#depth' = 1", ":3: snow.#depth is no key"},
      {"[snow]\ndepth = 1\n[[snow.region]]\ndepth = 2",
       ":4: snow.region is refused: this region needs a box"},
      {"[[snow.region]]\nbox = [[0, 0], [1, 1]]\ndensity = 99", ":4: snow.region.density is refused"},
      {"snow = 0.3", ":2: snow must be a table"},
      {"[snow]\nfile = 'other'\ndepth = 1", ":4: snow.depth and 'file' exclude each other"},
      {"[snow]\nfile = 'other'", "other holds no rules"},
      {"[snow]\nfile = 'absent'", "absent: there is no such file"},
      {"[[snow_change]]\ntime = 1", ":2: snow_change needs just one of"},
      {"[[snow_change]]\nadd = 1\nsnow = {}", ":2: snow_change needs just one of"},
      {"[[snow_change]]\nadd = 1\ntime = 5\nuntil = 4", ":5: snow_change.until is 4"},
      {"[[snow_change]]\nsnow = {}\nuntil = 4", ":4: snow_change.until applies only"},
      {"[[snow_change]]\nadd = 1\nhours = [0, 1]", ":4: snow_change.hours applies only"},
      {"[[snow_change]]\nweather = {hours = 1, snowfal = 1}",
       "the nearest known key is 'snow_change.weather.snowfall'"},
      {"[[snow_change]]\nweather = {temperature = 270, hours = 1}",
       ":3: snow_change.weather.temperature is 270"},
      {"[[person]]\nat = [0, 0]\nposture = 'kneel'", "the nearest is 'kneeling'"},
      {"[[person]]\npath = [[0, 0], [1, 0]]\nspeed = 30", ":4: person.speed is 30"},
  };
  for (const auto& [keys, words] : cases) check_error(read_with(keys), ErrorCode::bad_file, words);
  check_error(read_with("snow.file = 'other'", "# Deep.\r\ndepth = 1\r\nplough = 'some'\r\n"),
              ErrorCode::bad_file, "other:3: plough is \"some\"");
}

TEST_CASE("a file of weather may have any of the usual units, and a partly cloudy sky by default") {
  const std::vector<SnowWeather> spells = weather_of(
      "Date;Duration (min);Temperature (°F);Snowfall (mm/d);Wind speed (km/h);Pressure (hPa);RH (%)\n"
      "1 May;30;14;48;36;870,5;110\n");
  REQUIRE(spells.size() == 1);
  CHECK(spells[0].duration == 1800);
  CHECK(spells[0].temperature == near(-10, 1e-9));
  CHECK(spells[0].snowfall == near(2, 1e-9));
  CHECK(spells[0].wind_speed == near(10, 1e-9));
  CHECK(spells[0].pressure == near(87'050, 1e-6));
  CHECK(spells[0].humidity == 110);
  CHECK(spells[0].longwave == near(0.85 * 271.9, 0.1));  // A black body's at -10 degrees.
}

TEST_CASE("a column's name may be written as one word") {
  CHECK(weather_of("AirTemperature (C),SnowFall (mm/h),WindSpeed (m/s)\n-5,0,7\n").at(0).wind_speed == 7);
}

TEST_CASE("the twelve bare columns of the FSM model are read, and may be cut to some hours") {
  constexpr std::string_view file =
      "2005 12 1 0   0.0 283.1 .000E+00 .000E+00 270.15 78.2 0.6 87480.\n"
      "2005 12 1 1  10.0 284.7 .500E-03 .100E-03 268.15 73.1 1.5 87430.\n"
      "2005 12 1 2   0.0 285.8 .000E+00 .000E+00 267.15 76.1 1.0 87390.\n";
  const std::vector<SnowWeather> spells = weather_of(file, "hours = [1, 2.5]");
  REQUIRE(spells.size() == 2);
  CHECK(spells[0].temperature == near(-5, 1e-9));
  CHECK(spells[0].snowfall == near(1.8, 1e-9));
  CHECK(spells[0].rain == near(0.36, 1e-9));
  CHECK(spells[0].humidity == near(73.1, 1e-9));
  CHECK(std::array{spells[0].shortwave, spells[0].longwave, spells[0].wind_speed, spells[0].pressure} ==
        std::array{10.0, 284.7, 1.5, 87'430.0});
  CHECK(std::array{spells[0].duration, spells[1].duration} == std::array{3600.0, 1800.0});
  check_error(read_with("[[snow_change]]\nweather = 'other'\nhours = [1, 4]", file), ErrorCode::bad_file,
              "within the file's 3 hours");
}

TEST_CASE("a faulty file of weather names its line") {
  const std::vector<std::pair<std::string_view, std::string_view>> cases{
      {"temperature (C),snowfall (mm/h)\n-5,0\n268,0\n",
       "other:3: 'temperature (C)' is 268, but must be from -90 to 60"},
      {"temperature,snowfall (mm/h)\n-5,0\n", "other:1: column 'temperature' needs a unit"},
      {"temperature (C),snow (cm)\n-5,0\n", "other:1: there is no column 'snowfall'"},
      {"temperature (C),snowfall (mm/h),rain (mm/h)\n-5,0,\n", "other:2: 'rain (mm/h)' has no value"},
      {"-5 0\n", "there is no header row"},
  };
  for (const auto& [file, words] : cases)
    check_error(read_with("[[snow_change]]\nweather = 'other'", file), ErrorCode::bad_file, words);
}

}  // namespace
}  // namespace dtc::test
