#include "adapters/scenario/units.hpp"

#include <array>
#include <cctype>

#include "services/base/gravity.hpp"

namespace dtc::scenario {
namespace {

struct Unit {
  Dimension dimension;
  std::string_view name;
  double size;
  double zero = 0;
};

constexpr double hour = 3600;
constexpr double inch = 0.0254;
constexpr double pound_force = 4.4482216152605;

using enum Dimension;
constexpr std::array units{
    Unit{ratio, "%", 0.01},
    Unit{ratio, "percent", 0.01},
    Unit{ratio, "pct", 0.01},
    Unit{length, "m", 1},
    Unit{length, "cm", 0.01},
    Unit{length, "mm", 0.001},
    Unit{length, "in", inch},
    Unit{length, "ft", 12 * inch},
    Unit{force, "N", 1},
    Unit{force, "kN", 1e3},
    Unit{force, "kgf", gravity},
    Unit{force, "lbf", pound_force},
    Unit{force, "lb", pound_force},
    Unit{pressure, "Pa", 1},
    Unit{pressure, "kPa", 1e3},
    Unit{pressure, "MPa", 1e6},
    Unit{pressure, "N/m2", 1},
    Unit{pressure, "kN/m2", 1e3},
    Unit{pressure, "bar", 1e5},
    Unit{pressure, "psi", pound_force / inch / inch},
    Unit{pressure, "hPa", 100},
    Unit{pressure, "mbar", 100},
    Unit{torque, "N m", 1},
    Unit{torque, "kN m", 1e3},
    Unit{torque, "lbf ft", pound_force * 12 * inch},
    Unit{Dimension::time, "s", 1},
    Unit{Dimension::time, "min", 60},
    Unit{Dimension::time, "h", hour},
    Unit{Dimension::time, "d", 24 * hour},
    Unit{temperature, "C", 1},
    Unit{temperature, "degC", 1},
    Unit{temperature, "K", 1, -273.15},
    Unit{temperature, "F", 1 / 1.8, -32 / 1.8},
    Unit{temperature, "degF", 1 / 1.8, -32 / 1.8},
    Unit{speed, "m/s", 1},
    Unit{speed, "km/h", 1000 / hour},
    Unit{speed, "kt", 1852 / hour},
    Unit{speed, "mph", 63'360 * inch / hour},
    Unit{irradiance, "W/m2", 1},
    Unit{precipitation, "mm/h", 1 / hour},
    Unit{precipitation, "mm/d", 1 / (24 * hour)},
    Unit{precipitation, "kg/m2/h", 1 / hour},
    Unit{precipitation, "kg/m2/s", 1},
};

std::string squeezed(std::string_view text) {
  std::string words = words_of(text);
  std::erase(words, ' ');
  return words;
}

}  // namespace

std::string words_of(std::string_view text) {
  std::string words;
  bool gap = false;
  for (const char letter : text) {
    // The last bytes of a superscript two and of the micro signs, in UTF-8 and in Windows' Latin.
    auto byte = static_cast<unsigned char>(letter == '\xB2' ? '2' : letter);
    if (letter == '\xB5' || letter == '\xBC') byte = 'u';
    if (std::isalnum(byte) == 0 && byte != '%') {
      gap = !words.empty();
      continue;
    }
    if (gap || (byte == '%' && !words.empty())) words += ' ';
    words += static_cast<char>(std::tolower(byte));
    gap = false;
  }
  return words;
}

std::optional<Scale> scale_of(Dimension dimension, std::string_view unit) {
  const std::string name = squeezed(unit);
  if (dimension == ratio && name.empty()) return Scale{};
  for (const Unit& known : units) {
    if (known.dimension == dimension && squeezed(known.name) == name) return Scale{known.size, known.zero};
  }
  return std::nullopt;
}

std::string known_units(Dimension dimension) {
  std::string list;
  for (const Unit& unit : units) {
    if (unit.dimension == dimension) list.append(list.empty() ? "" : ", ").append(unit.name);
  }
  return list;
}

}  // namespace dtc::scenario
