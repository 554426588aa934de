#pragma once

// What the commands' options share. It is inline because each source that includes CLI11 is slow to compile.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <functional>

#include <dtc/gdal/units.hpp>

#include "adapters/cli/commands.hpp"
#include "services/base/numerals.hpp"
#include "services/base/plain_text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::cli {

inline std::optional<double> to_number(std::string_view text) {
  return parse_number(trimmed(text));
}

/// An empty address or key, as from an unset variable, must not pass for none.
inline std::string to_text(const std::string& text) {
  if (text.empty()) throw std::invalid_argument("an option's value is empty");
  return text;
}

inline Vec2 to_place(std::string_view text) {
  const std::size_t comma = text.find(',');
  const std::optional<double> x = to_number(text.substr(0, comma));
  const std::optional<double> y =
      comma == std::string_view::npos ? std::nullopt : to_number(text.substr(comma + 1));
  if (x && y && std::isfinite(*x) && std::isfinite(*y)) return {*x, *y};
  throw std::invalid_argument("expected two numbers with a comma between, such as 10.5,-20");
}

inline Box2 to_area(std::string_view text) {
  const std::size_t middle = text.find(',', text.find(',') + 1);
  if (std::ranges::count(text, ',') == 3) {
    const Box2 area{to_place(text.substr(0, middle)), to_place(text.substr(middle + 1))};
    if (!is_empty(area)) return area;
  }
  throw std::invalid_argument("expected west, south, east and north, such as -10,-5,10,5");
}

inline double to_unit(std::string_view text) {
  if (const std::optional<double> metres = to_number(text)) {
    if (*metres > 0 && std::isfinite(*metres)) return *metres;
    throw std::invalid_argument("a unit's length in metres must be above zero");
  }
  const Result<double> metres = gdal::length_of_unit(text);
  if (!metres) throw std::invalid_argument(metres.error().message);
  return *metres;
}

inline double to_nodata(std::string_view text) {
  if (const std::optional<double> number = to_number(text)) return *number;
  throw std::invalid_argument("expected a number");
}

inline assimp::Up to_axis(std::string_view text) {
  if (text != "y" && text != "z") throw std::invalid_argument("expected y or z");
  return text == "y" ? assimp::Up::y : assimp::Up::z;
}

/// `convert` throws `std::invalid_argument` to refuse the text.
CLI::Option* add_option(CLI::App& command, const std::string& name, const std::string& kind, auto& value,
                        auto convert, const std::string& help) {
  const auto take = [&value, convert](const std::string& text) {
    try {
      value = convert(text);
    } catch (const std::invalid_argument& error) {
      throw CLI::ValidationError(text, error.what());
    }
  };
  return command.add_option(name)->description(help)->each(take)->type_name(kind);
}

inline int to_picture_width(std::string_view text) {
  const std::optional<double> pixels = to_number(text);
  if (pixels && *pixels >= 64 && *pixels <= 7680 && *pixels == std::floor(*pixels))
    return static_cast<int>(*pixels);
  throw std::invalid_argument("expected a whole number from 64 to 7680");
}

inline void add_output_options(CLI::App& command, RunRequest& request) {
  command.add_option("--out", request.out, "The folder to write to")->required()->type_name("DIR");
  add_option(command, "--picture-width", "PIXELS", request.picture_width, to_picture_width,
             "1600 by default; a smaller picture is drawn sooner");
}

inline void add_terrain_options(CLI::App& command, scenario::TerrainSource& source) {
  for (CLI::Option* option : {
           add_option(command, "--origin", "X,Y", source.origin, to_place,
                      "The scenario's (0, 0), in the terrain's own coordinates; its centre by default"),
           command.add_option("--crs", source.crs, "A raster's coordinate system, such as EPSG:4326"),
           command.add_option("--band", source.band, "A raster's band, by number or name"),
           add_option(command, "--vertical-unit", "UNIT", source.vertical_unit, to_unit,
                      "The unit of heights: a name such as ft, or its length in metres"),
           add_option(command, "--horizontal-unit", "UNIT", source.horizontal_unit, to_unit,
                      "The unit of x and y, where there is no coordinate system"),
           add_option(command, "--nodata", "NUMBER", source.nodata, to_nodata,
                      "The stored value that means a void"),
           add_option(command, "--up", "y|z", source.up, to_axis, "A mesh's vertical axis"),
       }) {
    option->group("Terrain options, which override the scenario's terrain.* keys");
  }
}

/// The options that reach a live exercise.
void add_live_options(CLI::App& command, TransportRequest& request);
/// Those, and the ones for taking part in it.
void add_join_options(CLI::App& command, JoinRequest& request);
/// Adds `exercise`, whose command that is parsed leaves its work in `chosen`.
void add_exercise(CLI::App& app, std::function<Status()>& chosen);

}  // namespace dtc::cli
