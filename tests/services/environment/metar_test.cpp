#include <sstream>

#include <dtc/metar.hpp>
#include <dtc/weather_feed.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"

namespace dtc::test {
namespace {

constexpr double knot = 0.514444;

Metar decoded(const std::string& groups) {
  return must(read_metar("EGLL 011220Z " + groups));
}

ObservedWeather observed(const std::string& groups) {
  return must(observed_weather(decoded(groups)));
}

void check_number(const std::optional<double>& value, const std::string& expected, double unit = 1) {
  REQUIRE(value.has_value() == !expected.empty());
  if (value) CHECK(*value / unit == near(std::stod(expected), 0.0051));  // The table has hundredths.
}

std::string sky_of(const Metar& report) {
  std::string text;
  for (const MetarCloud& cloud : report.clouds) {
    if (cloud.amount.empty()) continue;
    text.append(text.empty() ? "" : " ") += cloud.amount;
    if (cloud.base) text.append(":") += std::to_string(std::lround(*cloud.base / 0.3048));
    if (!cloud.type.empty()) text.append(":") += cloud.type;
  }
  return text;
}

std::vector<std::string> texts_of(const MetarFile& file) {
  std::vector<std::string> texts;
  texts.reserve(file.reports.size());
  for (const Metar& report : file.reports) texts.push_back(report.text);
  return texts;
}

}  // namespace

TEST_CASE("real reports decode as python-metar decodes them") {
  const auto table = outside_file("data/weather/metar_decoded.csv");
  if (!table) return;
  std::istringstream lines(read_file(*table));
  std::string line;
  std::getline(lines, line);
  int count = 0;
  for (; std::getline(lines, line); ++count) {
    CAPTURE(line);
    std::istringstream row(line);
    std::array<std::string, 11> cells;
    for (std::string& cell : cells) std::getline(row, cell, ',');
    const Metar report = must(read_metar(cells[0]));
    check_number(report.wind_from, cells[2]);
    check_number(report.wind_speed, cells[3]);
    check_number(report.gust, cells[4]);
    check_number(report.visibility, cells[5]);
    check_number(report.temperature, cells[6]);
    check_number(report.dew_point, cells[7]);
    // python-metar's inch of mercury is 33.86398 hPa, and the conventional one 33.86389.
    REQUIRE(report.pressure.has_value() == !cells[8].empty());
    if (report.pressure) CHECK(*report.pressure / 100 == near(std::stod(cells[8]), 0.01));
    std::string weather;
    for (const std::string& group : report.weather) weather.append(weather.empty() ? "" : " ") += group;
    CHECK(weather == cells[9]);
    CHECK(sky_of(report) == cells[10]);
    CHECK(static_cast<bool>(observed_weather(report)) == !report.nil);
  }
  CHECK(count == 24);
}

TEST_CASE("a report's heading, variation, trend and remarks are kept apart") {
  const Metar report =
      must(read_metar("SPECI COR LFPG 312359Z 27036G54KMH 240V300 1200 0800SE R27L/0900U BR "
                      "OVC002 M03/M04 Q0998 WS R27L TEMPO 0300 FZFG RMK QBB060="));
  CHECK(report.station == "LFPG");
  CHECK(report.special);
  CHECK(std::array{report.day, report.hour, report.minute} == std::array{31, 23, 59});
  CHECK(!report.time);
  CHECK(*report.wind_speed == near(10, 1e-9));
  CHECK(*report.gust == near(15, 1e-9));
  CHECK(report.veers_from == 240.0);
  CHECK(report.veers_to == 300.0);
  CHECK(report.visibility == 1200.0);
  CHECK(report.weather == std::vector<std::string>{"BR"});
  CHECK(report.temperature == -3.0);
  CHECK(report.trend == "TEMPO 0300 FZFG");
  CHECK(report.remarks == "QBB060");
}

TEST_CASE("visibility is read in each of its forms") {
  const std::vector<std::pair<std::string, double>> forms{
      {"M1/4SM", 402.336}, {"1/16SM", 100.584}, {"2 3/4SM", 4425.696}, {"11/2SM", 2414.016},
      {"P6SM", 9656.064},  {"15SM", 24140.16},  {"4000NDV", 4000},     {"0000", 0},
      {"45KM", 45'000},    {"P6000", 6000},     {"5000M", 5000}};
  for (const auto& [form, metres] : forms) CHECK(*decoded(form).visibility == near(metres, 1e-6));
}

TEST_CASE("a garbled group is named") {
  for (const std::string group :
       {"27O05KT", "37005KT", "27005KY", "270999KT", "1/0SM", "BKN02", "BKX020", "-RAX", "18/1X", "10/25",
        "Q1O13", "Q0013", "A9992", "400V020", "7", "1 BKN020", "+"}) {
    check_error(read_metar("EGLL 011220Z " + group), ErrorCode::bad_message,
                "EGLL has a garbled group, '" + group + "'");
  }
  check_error(read_metar("EGLL 011220Z 27005KT 09010KT"), ErrorCode::bad_message, "'09010KT'");
  check_error(read_metar("EGLL 321220Z CAVOK"), ErrorCode::bad_message, "garbled time, '321220Z'");
  check_error(read_metar("EG*L 011220Z CAVOK"), ErrorCode::bad_message, "garbled station, 'EG*L'");
}

TEST_CASE("what a report lacks is named") {
  check_error(read_metar("METAR 011220Z 27005KT"), ErrorCode::bad_message, "no station");
  check_error(read_metar("EGLL 27005KT CAVOK"), ErrorCode::bad_message, "EGLL has no time");
  check_error(read_metar(" \r\n"), ErrorCode::bad_message, "no METAR");
  check_error(read_metar("EGLL 011220Z CAVOK= EGKK 011220Z CAVOK="), ErrorCode::bad_message, "2 reports");
  check_error(observed_weather(decoded("NIL")), ErrorCode::bad_message, "NIL");
  check_error(
      observed_weather(decoded("/////KT 9999 12/ Q1010"), {}, {}, wind_data | mask_of(Datum::humidity)),
      ErrorCode::bad_message, "EGLL gives no humidity, wind_east, wind_north");
}

TEST_CASE("input past the limits is refused") {
  check_error(read_metar("EGLL 011220Z RMK " + std::string(max_metar_size, 'X')), ErrorCode::limit_exceeded,
              "4096");
  check_error(read_metars(std::string(max_metar_file_size + 1, ' ')), ErrorCode::limit_exceeded, "64 MiB");
  std::string garbled;
  for (int i = 0; i <= 100'000; ++i) garbled += "X=\n";
  check_error(read_metars(garbled), ErrorCode::limit_exceeded, "over 100000 reports are garbled");
}

TEST_CASE("the mask holds only what a report gave") {
  CHECK(observed("AUTO /////KT //// // ///////// 12/// Q////").data == mask_of(Datum::temperature));
  CHECK(observed("27010KT").data == wind_data);
  CHECK(observed("AUTO 4000 //").data == mask_of(Datum::meteorological_range, Datum::aerosol));
  CHECK(observed("AUTO 2SM RMK PWINO").data == mask_of(Datum::meteorological_range, Datum::aerosol));
  CHECK((observed("VRB20KT Q1000").data & wind_data) == 0);
  const DataMask covers = mask_of(Datum::low_cover, Datum::middle_cover, Datum::high_cover);
  CHECK((observed("OVC010").data & covers) == mask_of(Datum::low_cover));
  CHECK((observed("9999 BKN///").data & covers) == 0);
  CHECK((observed("CAVOK").data & covers) == covers);
}

TEST_CASE("wind is turned from true north into the world's axes") {
  const Weather westerly = observed("27010KT").weather;
  CHECK(westerly.wind_east == near(10 * knot, 1e-4));
  CHECK(westerly.wind_north == near(0, 1e-9));
  // True north is along +x, so true east is along -y.
  const Weather turned = must(observed_weather(decoded("27010KT"), {.north = 90})).weather;
  CHECK(turned.wind_east == near(0, 1e-9));
  CHECK(turned.wind_north == near(-10 * knot, 1e-4));
  CHECK(observed("VRB02KT").data == wind_data);
  CHECK(observed("VRB02KT").weather.wind_north == 0);
}

TEST_CASE("humidity and pressure are those at the station") {
  // Water's vapour pressure is 1,228 Pa at 10 degrees and 2,339 Pa at 20. The standard atmosphere has 89,875
  // Pa at 1,000 m.
  const ObservedWeather high = must(observed_weather(decoded("20/10 A2992"), {}, {{5, 6}, 700, 1000}));
  CHECK(high.weather.humidity == near(100 * 1228.0 / 2339, 0.2));
  CHECK(high.weather.pressure == near(89'875, 10));
  CHECK(high.at == Vec2{5, 6});
  CHECK(high.radius == 700);
  check_error(observed_weather(decoded("20/10"), {}, {.radius = -1}), ErrorCode::invalid_argument, "radius");
}

TEST_CASE("visibility becomes the range of the air, without what falls through it") {
  CHECK(observed("3000 HZ").weather.meteorological_range == within_percent(3000 * 3.912 / 2.996, 0.1));
  CHECK(observed("9999").weather.meteorological_range == 23'000);
  CHECK(observed("0000 FG").weather.meteorological_range < 2);
  // With LOWTRAN's extinction by rain, a contrast of 5 % is left at the visibility.
  const Weather wet = observed("2000 RA").weather;
  CHECK(std::exp(-2000 * (3.912 / wet.meteorological_range + 0.365e-3 * std::pow(wet.rain, 0.63))) ==
        near(0.05, 0.0001));
}

TEST_CASE("present weather sets rain, snow and fog") {
  // FMH-1: light rain is up to 2.5 mm/h, and heavy rain over 7.6.
  CHECK(observed("-RA").weather.rain == near(1.25, 1.2));
  CHECK(observed("SHRA").weather.rain == near(5.05, 2.5));
  CHECK(observed("+TSRA").weather.rain > 7.6);
  CHECK(observed("+SN").weather.snowfall > observed("-SN").weather.snowfall);
  CHECK(observed("SN").weather.rain == 0);
  CHECK(observed("RASN").weather.rain * observed("RASN").weather.snowfall > 0);
  CHECK(observed("FZRA M02/M02").weather.snowfall == 0);
  CHECK(observed("UP M05/M06").weather.snowfall > 0);
  for (const char* dry : {"9999 VCSH", "9999 BLSN", "9999 RERA", "9999 TEMPO RA", "9999 TS"})
    CHECK(observed(dry).weather.rain + observed(dry).weather.snowfall == 0);
  CHECK(observed("00000KT 0200 FG").weather.aerosol == Aerosol::radiation_fog);
  CHECK(observed("22012KT 0200 FG").weather.aerosol == Aerosol::advection_fog);
  CHECK(observed("9999 BCFG").weather.aerosol == Aerosol::rural);
  CHECK(observed("9999 MIFG").weather.fog_height == 2);
}

TEST_CASE("each layer takes its thickest cloud") {
  const Weather layered = observed("FEW008 BKN030 SCT100 FEW250").weather;
  CHECK(layered.low_cover == 0.75);
  CHECK(layered.low_base == near(914.4, 1e-9));
  CHECK(layered.middle_cover == 3.5 / 8);
  CHECK(layered.middle_base == near(3048, 1e-9));
  CHECK(layered.high_base == near(7620, 1e-9));
  CHECK(layered.low_form == CloudForm::stratocumulus);
  CHECK(observed("BKN030CB").weather.low_form == CloudForm::cumulus);
  CHECK(observed("RA OVC010").weather.low_form == CloudForm::nimbostratus);
  CHECK(observed("FG VV///").weather.low_cover == 1);
}

TEST_CASE("a file reads alike however it was saved") {
  const std::string clean =
      "2019/07/01 00:00\nKJFK 302351Z 18004KT 10SM CLR 24/12 A2992\n     RMK AO2 T02440122\n\n"
      "2019/07/01 00:20\nEGLL 010020Z 27005KT CAVOK\n15/09 Q1020=\nEGKK 010020Z NIL=\n";
  const MetarFile file = must(read_metars(clean));
  REQUIRE(file.reports.size() == 3);
  CHECK(file.garbled.empty());
  CHECK(file.reports[0].time == must(read_utc("2019-06-30T23:51Z")));
  CHECK(file.reports[0].temperature == 24.4);
  CHECK(file.reports[1].time == must(read_utc("2019-07-01T00:20Z")));
  CHECK(file.reports[1].pressure == 102'000.0);

  std::array<std::string, 6> variants{"\xEF\xBB\xBF", "", "", "\xFF\xFE", "\xFE\xFF", ""};
  for (const char c : clean) {
    variants[0] += c == '\n' ? "\r\n" : std::string(1, c);
    variants[1] += c == '\n' ? '\r' : c;
    variants[2] += c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c;
    variants[3] += {c, '\0'};
    variants[4] += {'\0', c};
    variants[5] += c == ' ' ? "\xC2\xA0" : std::string(1, c);
  }
  for (const std::string& variant : variants) {
    const MetarFile read = must(read_metars(variant));
    CHECK(texts_of(read) == texts_of(file));
    CHECK(read.reports[0].time == file.reports[0].time);
    CHECK(read.garbled.empty());
  }
}

TEST_CASE("bulletins and the lists of archives are read") {
  const std::vector<std::string> expected{"EGLL 011220Z CAVOK RMK A B", "EGKK 011220Z 9999"};
  const MetarFile bulletin =
      must(read_metars("\x01\r\r\n604 \r\r\nSPUK31 EGRR 011220 RRA\r\r\nSPECI\r\r\n"
                       "EGLL 011220Z CAVOK RMK A\n\n     B=\r\r\nEGKK 011220Z 9999=\r\r\n\x03"));
  CHECK(texts_of(bulletin) == expected);
  CHECK(bulletin.garbled.empty());
  CHECK(bulletin.reports[1].special);
  for (const char* list :
       {"# Query\n202003011220 EGLL 011220Z CAVOK RMK A B=\n202003011220 EGKK 011220Z 9999=",
        "station,valid,metar\nEGLL,2020-03-01 12:20,EGLL 011220Z CAVOK RMK A B\n"
        "EGKK,2020-03-01 12:20,EGKK 011220Z 9999\n"}) {
    const MetarFile file = must(read_metars(list));
    CHECK(texts_of(file) == expected);
    CHECK(file.garbled.empty());
    CHECK(file.reports[1].time == must(read_utc("2020-03-01T12:20Z")));
  }
}

TEST_CASE("a garbled report is named by its line, and the others are kept") {
  const MetarFile file =
      must(read_metars("KJFK 011151Z 10SM RMK AO2\r\nKLGA 0111S1Z 10SM\r\nKEWR 011151Z 10SM\r\n"
                       "  BKN0Z0\r\nKBOS 011154Z 2SM\r\n"));
  CHECK(texts_of(file) == std::vector<std::string>{"KJFK 011151Z 10SM RMK AO2", "KBOS 011154Z 2SM"});
  REQUIRE(file.garbled.size() == 2);
  CHECK(file.garbled[0].message == "line 2: the report of KLGA has a garbled time, '0111S1Z'");
  CHECK(file.garbled[1].message == "line 3: the report of KEWR has a garbled group, 'BKN0Z0'");
}

TEST_CASE("a large grid is sent in parts that hold each value once, in its place") {
  for (const WeatherGrid& cells : {WeatherGrid{.columns = 64, .rows = 64, .layers = 9},
                                   WeatherGrid{.columns = 1000, .rows = 3, .layers = 32}}) {
    GriddedWeather grid = centres_of(cells);
    const auto value_at = [](const Vec3& p) { return static_cast<float>(p.x + 3 * p.y + 7 * p.z); };
    for (std::size_t i = 0; i < grid.values.size(); ++i) grid.values[i] = value_at(place_of(grid, i));
    std::vector<WeatherMessage> messages;
    add_in_parts(grid, messages);
    std::size_t in_place = 0;
    for (const WeatherMessage& message : messages) {
      const auto& part = std::get<GriddedWeather>(message);
      CHECK(part.values.size() <= max_grid_values);
      for (std::size_t i = 0; i < part.values.size(); ++i)
        in_place += std::abs(part.values[i] - value_at(place_of(part, i))) < 0.1F ? 1 : 0;
    }
    CHECK(in_place == grid.values.size());
  }
}

}  // namespace dtc::test
