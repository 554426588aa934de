#include "adapters/cli/rig/units.hpp"

#include <array>
#include <cctype>

namespace dtc::cli::rig {
namespace {

struct Unit {
  Dimension dimension;
  std::string_view name;
  double size;
};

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
    Unit{force, "kgf", 9.80665},
    Unit{force, "lbf", pound_force},
    Unit{force, "lb", pound_force},
    Unit{pressure, "Pa", 1},
    Unit{pressure, "kPa", 1e3},
    Unit{pressure, "MPa", 1e6},
    Unit{pressure, "N/m2", 1},
    Unit{pressure, "kN/m2", 1e3},
    Unit{pressure, "bar", 1e5},
    Unit{pressure, "psi", pound_force / inch / inch},
    Unit{torque, "N m", 1},
    Unit{torque, "kN m", 1e3},
    Unit{torque, "lbf ft", pound_force * 12 * inch},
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

std::optional<double> size_of_unit(Dimension dimension, std::string_view unit) {
  const std::string name = squeezed(unit);
  if (dimension == ratio && name.empty()) return 1;
  for (const Unit& known : units) {
    if (known.dimension == dimension && squeezed(known.name) == name) return known.size;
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

}  // namespace dtc::cli::rig
