#pragma once

// What the tests of the sky, haze and clouds share.

#include <map>
#include <sstream>
#include <vector>

#include "services/base/vector_math.hpp"
#include "services/environment/medium.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"

namespace dtc::test {

/// One line of a table, by the names of its columns.
struct TableRow {
  std::map<std::string, std::string> cells;
  double operator[](const std::string& column) const { return std::stod(cells.at(column)); }
};

/// A table of the outside data, with commas and no quotes. It is empty if the data are absent.
inline std::vector<TableRow> atmosphere_table(const std::string& name) {
  const auto path = outside_file("data/atmosphere/" + name);
  if (!path) return {};
  std::istringstream lines(read_file(*path));
  std::vector<TableRow> rows;
  std::string heading;
  lines >> heading >> std::ws;
  for (std::string line; std::getline(lines, line);) {
    std::istringstream names(heading);
    std::istringstream values(line);
    TableRow& row = rows.emplace_back();
    for (std::string column; std::getline(names, column, ',');) std::getline(values, row.cells[column], ',');
  }
  REQUIRE(!rows.empty());
  return rows;
}

/// An atmosphere to hand to a medium.
struct OpenAir {
  explicit OpenAir(const Weather& weather, const WeatherGrid& grid = {.columns = 1, .rows = 1})
      : database(grid) {
    database.set_everywhere(all_weather, weather);
  }

  void set(const Box3& region, const Weather& weather, std::uint32_t level = 0) {
    database.edit(region, level, all_weather, [&](const Box3& /*cell*/, Weather& cell) {
      cell = weather;
      return true;
    });
  }
  operator environment::Atmosphere() const { return {database, sky, ground_level, drift}; }

  environment::Database database;
  Sky sky;
  double ground_level = 0;
  Vec2 drift;
};

inline constexpr Box3 eastern_half{{0, -infinity, -infinity}, {infinity, infinity, infinity}};
inline constexpr std::array all_bands{Band::visible, Band::near_ir, Band::mid_ir, Band::far_ir};

}  // namespace dtc::test
